/* Particle liquid's picture: its surface, what is seen through it, its whitewater and its light. */
#include "support/target.h"

#define SIDE 48
#define NO_BACKGROUND (-1)
#define TOP_LAYER 100 /* particles */
#define POOL "[sph]\ntank = 0.4 0.4 0.4\nspacing = 0.04\nturbidity = 0\nhighlight = 0\n"
#define HALF_FULL "[block]\nmax = 0.4 0.2 0.4\n"

/* Of the middle of the pool's floor, from `eye`; it is 0.6 m wide. */
static tarn_view view_from(target *frame, vec3s eye, vec3s up)
{
    tarn_view view = view_of(frame);
    matrix_store(glms_lookat(eye, point3(0.2f, 0, 0.2f), up), view.view);
    matrix_store(glms_ortho(-0.3f, 0.3f, -0.3f, 0.3f, 0, 1), view.projection);
    return view;
}

/* From above, before a background of that brightness or with NO_BACKGROUND, into a target that
 * starts at that depth. */
static grid drawn(tarn_sph *sph, float brightness, float depth)
{
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_from(frame, point3(0.2f, 1, 0.2f), GLMS_ZUP);
    tarn_sph_inputs inputs = tarn_sph_inputs_defaults();
    if (brightness >= 0)
        inputs.background = new_texture(grid_random(2, 2, 4, brightness, brightness, 0));
    clear_target(frame, (const float[4]){0}, depth);
    assert_ok(tarn_sph_draw(sph, &inputs, &view));
    return read_target(frame);
}

static grid light_through(tarn_sph *sph, tarn_status (*draw)(tarn_sph *, const tarn_view *))
{
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_from(frame, point3(0.2f, 1, 0.2f), GLMS_ZUP);
    clear_target(frame, (const float[]){1, 1, 1, 0}, 1);
    assert_ok(draw(sph, &view));
    return read_target(frame);
}

TEST(a_flat_pool_is_drawn_smooth_at_its_depth_and_absorbs_by_its_thickness)
{
    tarn_sph *sph = world_sph(new_world(POOL "absorption = 5 2 0\n" HALF_FULL));
    grid pixels = drawn(sph, 1, 0.83f);
    for (int x = 18; x < 30; x++) {
        assert_near(at(pixels, x, 24)[0], exp(-5 * 0.2), 0.02);
        assert_near(at(pixels, x, 24)[1], exp(-2 * 0.2), 0.02);
    }
    assert_below(at(pixels, 6, 24)[3], 0);
    assert_above(at(pixels, 9, 24)[3], 0.9);
    assert_below(grid_largest(drawn(sph, 1, 0.77f)), 0);
    assert_near(at(drawn(sph, NO_BACKGROUND, 1), 24, 24)[3], 1 - exp(-5 * 0.2), 0.02);

    grid shadow = light_through(sph, tarn_sph_draw_shadow);
    assert_near(at(shadow, 24, 24)[0] / at(shadow, 24, 24)[2], exp(-5 * 0.2), 0.02);
    assert_near(at(shadow, 1, 1)[0], 1, 0);
}

/* The background's red is its own height in the picture, so it says where each ray came down. */
TEST(the_floor_is_seen_where_snell_puts_it)
{
    tarn_sph *sph = world_sph(
        new_world(POOL "absorption = 0 0 0\nsky_strength = 0\nsun_strength = 0\n" HALF_FULL));
    const double incidence = PI / 5;
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_from(
        frame, point3(0.2f, 0.6f * cosf((float)incidence), 0.2f + 0.6f * sinf((float)incidence)),
        GLMS_YUP);
    grid ramp = grid_random(SIDE, SIDE, 4, 1, 1, 0);
    EACH_CELL (ramp, x, y)
        at(ramp, x, y)[0] = (y + 0.5) / SIDE;
    tarn_sph_inputs inputs = tarn_sph_inputs_defaults();
    inputs.background = new_texture(ramp);
    clear_target(frame, (const float[4]){0}, 1);
    assert_ok(tarn_sph_draw(sph, &inputs, &view));
    const double *pixel = at(read_target(frame), 24, 32);
    double shift =
        0.2 * (tan(incidence) - tan(asin(sin(incidence) / 1.333))) * cos(incidence) / 0.6;
    assert_near((32.5 / SIDE - pixel[0] / pixel[1]) / shift, 1, 0.2);
}

TEST(a_mound_of_liquid_focuses_light_and_keeps_it)
{
    tarn_sph *sph = world_sph(new_world(POOL "absorption = 0 0 0\n"));
    vec3s *points = scratch(1000, sizeof *points);
    size_t count = 0;
    for (int i = 0; i < 1000; i++) {
        const int place[] = {i % 10, i / 10 % 10, i / 100};
        vec3s point = glms_vec3_scale(
            glms_vec3_adds(point3((float)place[0], (float)place[1], (float)place[2]), 0.5f), 0.04f);
        if (glms_vec3_distance(point, point3(0.2f, 0.04f, 0.2f)) < 0.19f)
            points[count++] = point;
    }
    assert_ok(tarn_sph_write(sph, TARN_SPH_POSITION, points->raw, 3 * count));
    grid light = light_through(sph, tarn_sph_draw_caustics);
    double middle = 0;
    double total = 0;
    EACH_CELL (light, x, y) {
        total += at(light, x, y)[1] / (SIDE * SIDE);
        middle +=
            (abs(2 * x + 1 - SIDE) < 12 && abs(2 * y + 1 - SIDE) < 12) * at(light, x, y)[1] / 144;
    }
    assert_above(middle, 1.4);
    assert_between(total, 0.92, 1.01);
    assert_near(at(light, 1, 1)[0], 1, 0);
}

/* Thin foam is threads and holes, and thick foam nearly covers the liquid. */
TEST(foam_is_lace_that_fills_in_as_it_thickens)
{
    tarn_sph *sph = world_sph(new_world(POOL HALF_FULL));
    int count = tarn_sph_shape(sph, TARN_SPH_FOAM).rows;
    double means[3] = {0};
    double contrasts[3];
    for (int i = 0; i < 3; i++) {
        grid foam = grid_random(1, count, 1, 0, 0, 0);
        for (int k = count - TOP_LAYER; k < count; k++)
            foam.values[k] = i * (0.15 + 0.15 * i);
        assert_ok(tarn_sph_write(sph, TARN_SPH_FOAM, grid_to_floats(foam), (size_t)count));
        assert_below(grid_distance(read_sph(sph, TARN_SPH_FOAM), foam), 2e-5);
        grid pixels = drawn(sph, 0, 1);
        double least = INFINITY;
        double most = 0;
        for (int k = 0; k < 24 * 24; k++) {
            double value = at(pixels, 12 + k % 24, 12 + k / 24)[1];
            means[i] += value / (24 * 24);
            least = fmin(least, value);
            most = fmax(most, value);
        }
        contrasts[i] = most - least;
    }
    assert_below(means[0] + contrasts[0], 0.05);
    assert_between(means[1] / means[2], 0.15, 0.4);
    assert_above(contrasts[1] / means[1], 0.8);
}

/* Two faces each reflect 4% at normal incidence, and the ray meets two panes. */
TEST(an_empty_glass_tank_hides_what_its_panes_reflect)
{
    tarn_sph *sph = world_sph(new_world(POOL "glass_thickness = 0.02\n"));
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_from(frame, point3(0.2f, 0, 0.7f), GLMS_YUP);
    clear_target(frame, (const float[4]){0}, 1);
    assert_ok(tarn_sph_draw(sph, NULL, &view));
    grid pixels = read_target(frame);
    assert_near(at(pixels, 24, 36)[3], 1 - pow(1 - 0.08 / 1.04, 2), 0.005);
    assert_above(at(pixels, 7, 36)[3], 0.8);
    assert_below(at(pixels, 3, 36)[3] + at(pixels, 24, 12)[3], 0);
}

GL_TEST_MAIN(GL_TEST(a_flat_pool_is_drawn_smooth_at_its_depth_and_absorbs_by_its_thickness),
             GL_TEST(the_floor_is_seen_where_snell_puts_it),
             GL_TEST(a_mound_of_liquid_focuses_light_and_keeps_it),
             GL_TEST(foam_is_lace_that_fills_in_as_it_thickens),
             GL_TEST(an_empty_glass_tank_hides_what_its_panes_reflect))
