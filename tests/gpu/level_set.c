/* Particle liquid in the traced style, against the optics of slabs and balls. */
#include "gpu/environments.h"

#define SIDE 49 /* odd, so that one pixel looks straight ahead */
#define SPACING 0.025f
#define TRACED                                                                              \
    "[sph]\nstyle = traced\ntank = 0.4 0.4 0.4\nspacing = 0.025\nturbidity = 0\nfoam = 0\n" \
    "highlight = 0\nripple_strength = 0\nmax_particles = 5000\n"

/* Along -z, at the middle of the tank; the view is 0.6 m wide. */
static grid seen_from_front(tarn_sph *sph)
{
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    matrix_store(glms_lookat(point3(0.2f, 0.2f, 1), glms_vec3_fill(0.2f), GLMS_YUP), view.view);
    matrix_store(glms_ortho(-0.3f, 0.3f, -0.3f, 0.3f, 0, 2), view.projection);
    clear_target(frame, (const float[4]){0}, 1);
    assert_ok(tarn_sph_draw(sph, NULL, &view));
    return read_target(frame);
}

/* Each of a sheet's faces reflects 2%, and that is of the same white world. */
TEST(a_ray_passes_sheet_after_sheet_and_is_absorbed_only_inside_them)
{
    light_with(ramp_along_x);
    tarn_sph *sph = world_sph(new_world(TRACED "absorption = 6 2 0\n"
                                               "[block a]\nmin = 0 0 0.05\nmax = 0.4 0.3 0.15\n"
                                               "[block b]\nmin = 0 0 0.25\nmax = 0.2 0.3 0.325\n"));
    grid pixels = seen_from_front(sph);
    const double *one = at(pixels, 33, 20);
    const double *both = at(pixels, 15, 20);
    assert_near(one[2], 1, 0.01);
    assert_near(both[2], 1, 0.01);
    assert_near(-log(one[0]) / 6, 0.1, 0.5 * SPACING);
    assert_near(-log(both[0] / one[0]) / 6, 0.075, 0.5 * SPACING);
    assert_below(at(pixels, 24, 35)[3] + at(pixels, 5, 20)[3], 0);
}

/* A ball turns a ray that meets it at an angle i by 2 (i - r), toward its axis. */
TEST(a_ball_of_particles_is_a_lens_of_their_volume)
{
    light_with(ramp_along_x);
    tarn_sph *sph = world_sph(new_world(TRACED "absorption = 0 0 0\n"));
    vec3s *points = scratch(4096, sizeof *points);
    size_t count = 0;
    for (int i = 0; i < 4096; i++) {
        const int place[] = {i % 16, i / 16 % 16, i / 256};
        vec3s point = glms_vec3_scale(
            glms_vec3_adds(point3((float)place[0], (float)place[1], (float)place[2]), 0.5f),
            SPACING);
        if (glms_vec3_distance(point, glms_vec3_fill(0.2f)) < 0.15f)
            points[count++] = point;
    }
    assert_ok(tarn_sph_write(sph, TARN_SPH_POSITION, points->raw, 3 * count));
    grid pixels = seen_from_front(sph);
    double pixel = 0.6 / SIDE;
    double radius = pixel * sqrt(grid_sum(grid_channel(pixels, 3)) / PI);
    assert_near(radius, SPACING * cbrt(0.75 / PI * (double)count), 0.3 * SPACING);

    double seen = 0;
    double expected = 0;
    for (int x = 1; x < 9; x++) {
        double sine = x * pixel / radius;
        seen += (at(pixels, 24 - x, 24)[1] - at(pixels, 24 + x, 24)[1]) / 2;
        expected += 0.96 * 0.8 * sin(2 * (asin(sine) - asin(sine / 1.333)));
    }
    assert_near(seen / expected, 1, 0.08);
}

TEST(a_lone_particle_and_liquid_outside_the_tank_are_drops_that_invert_the_world)
{
    light_with(ramp_along_x);
    tarn_sph *sph = world_sph(new_world("[sph]\nstyle = traced\nwalls = none\nfoam = 0\n"
                                        "tank = 0.3 0.3 0.3\nspacing = 0.15\nhighlight = 0\n"));
    const float points[] = {0.2f, 0.2f, 0.2f, -0.02f, 0.35f, 0.2f};
    assert_ok(tarn_sph_write(sph, TARN_SPH_POSITION, points, 6));
    grid pixels = seen_from_front(sph);
    /* Three quarters of what is behind a drop shows through its middle. */
    assert_near(at(pixels, 24, 24)[3], 0.25, 0.01);
    assert_near(at(pixels, 6, 36)[3], 0.25, 0.01);
    assert_below(at(pixels, 24, 33)[3], 0);
    assert_above(at(pixels, 23, 24)[1] / at(pixels, 25, 24)[1], 1.1);
}

TEST(beads_cover_more_of_wetter_glass)
{
    tarn_sph *sph = world_sph(new_world(TRACED "glass_thickness = 0.01\n"));
    tarn_sph_params params = tarn_sph_defaults();
    assert_ok(tarn_sph_get_params(sph, &params));
    double covers[3];
    for (int i = 0; i < 3; i++) {
        params.condensation = 0.5f * (float)i;
        assert_ok(tarn_sph_set_params(sph, &params));
        covers[i] = grid_sum(grid_channel(seen_from_front(sph), 3));
    }
    assert_between(covers[1] - covers[0], 41, 51);
    assert_between(covers[2] - covers[1], 17, 24);
}

/* Sets the foam of the particles that are left of `x`. */
static void set_foam(tarn_sph *sph, double x, float foam)
{
    grid position = read_sph(sph, TARN_SPH_POSITION);
    float *foams = scratch((size_t)position.rows, sizeof *foams);
    for (int i = 0; i < position.rows; i++)
        foams[i] = at(position, 0, i)[0] < x ? foam : 0;
    assert_ok(tarn_sph_write(sph, TARN_SPH_FOAM, foams, (size_t)position.rows));
}

TEST(bubbles_lighten_dark_liquid_only_where_it_has_foam)
{
    light_with(ramp_along_x);
    tarn_sph *sph =
        world_sph(new_world("[sph]\nstyle = traced\ntank = 0.4 0.4 0.4\nspacing = 0.025\n"
                            "turbidity = 0\nfoam_time = 0.01\nabsorption = 5 5 5\n"
                            "max_particles = 5000\n[block]\nmax = 0.4 0.3 0.4\n"));
    grid clear = seen_from_front(sph);
    set_foam(sph, 0.15, 1);
    grid foamy = seen_from_front(sph);
    assert_above(at(foamy, 13, 20)[1] / at(clear, 13, 20)[1], 1.15);
    assert_near(at(foamy, 36, 20)[1], at(clear, 36, 20)[1], 1e-3);
}

/* Of a strip 0.3 m wide and 2.4 m long, from its left end. */
static grid seen_from_above(tarn_sph *sph)
{
    target *frame = new_target(192, 8, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    matrix_store(glms_lookat(point3(0, 1, 0.15f), point3(0, 0, 0.15f), point3(0, 0, -1)),
                 view.view);
    matrix_store(glms_ortho(0, 2.4f, -0.05f, 0.05f, 0, 2), view.projection);
    clear_target(frame, (const float[4]){0}, 1);
    assert_ok(tarn_sph_draw(sph, NULL, &view));
    return read_target(frame);
}

static double largest_change(grid before, grid after, int first, int end)
{
    double largest = 0;
    for (int x = first; x < end; x++)
        largest = fmax(largest, fabs(at(after, x, 4)[1] - at(before, x, 4)[1]));
    return largest;
}

TEST(still_liquid_has_rings_near_foam_and_nowhere_else)
{
    light_with(ramp_along_x);
    tarn_sph *sph =
        world_sph(new_world("[sph]\nstyle = traced\ntank = 2.4 0.2 0.3\nspacing = 0.025\n"
                            "foam = 0\nhighlight = 0\nmax_particles = 5000\n"
                            "[block]\nmax = 2.4 0.1 0.3\n"));
    grid still = seen_from_above(sph);
    set_foam(sph, 0.8, 0.09f);
    grid ringed = seen_from_above(sph);
    assert_above(largest_change(still, ringed, 8, 64), 0.01);
    assert_below(largest_change(still, ringed, 154, 192), 0);
}

TEST(the_voxels_are_in_the_memory_estimate)
{
    double unexplained[2];
    tarn_sph_params params = tarn_sph_defaults();
    params.style = TARN_SPH_TRACED;
    params.max_particles = 100;
    params.backend = (int32_t)tarn_context_backend(fixture.context);
    for (int i = 0; i < 2; i++) {
        params.spacing = i ? 0.05f : 0.2f;
        uint64_t before = tarn_context_memory(fixture.context);
        seen_from_front(new_sph(&params));
        unexplained[i] = (double)(tarn_context_memory(fixture.context) - before) -
                         (double)tarn_sph_estimate_memory(&params);
    }
    /* What is left is the picture's, whose size the estimate cannot know. */
    assert_near(unexplained[1], unexplained[0], 0);
}

GL_TEST_MAIN(GL_TEST(a_ray_passes_sheet_after_sheet_and_is_absorbed_only_inside_them),
             GL_TEST(a_ball_of_particles_is_a_lens_of_their_volume),
             GL_TEST(a_lone_particle_and_liquid_outside_the_tank_are_drops_that_invert_the_world),
             GL_TEST(beads_cover_more_of_wetter_glass),
             GL_TEST(bubbles_lighten_dark_liquid_only_where_it_has_foam),
             GL_TEST(still_liquid_has_rings_near_foam_and_nowhere_else),
             GL_TEST(the_voxels_are_in_the_memory_estimate))
