/* The hollow that a bottle finds in a model, and what bottles share. */
#include "core/random.h"
#include "geometry/mesh/hollow.h"
#include "geometry/mesh/volume.h"
#include "support/fixture.h"
#include "support/lathe.h"

#define SIDES 24

static test_model *lathed(const lathe_profile *profile)
{
    test_model *model = new_model(2000);
    model_add_lathe(model, profile, SIDES);
    return model;
}

static tarn_bottle *bottle_of(const test_model *model)
{
    tarn_bottle *bottle = new_bottle(NULL);
    assert_ok(set_model(bottle, model));
    return bottle;
}

static double half_full_level(const test_model *model)
{
    return read_bottle(bottle_of(model), TARN_BOTTLE_PLANE).values[3];
}

static double capacity_of(const test_model *model)
{
    return tarn_bottle_get_stats(bottle_of(model)).capacity;
}

TEST(a_mouth_a_pinhole_or_a_handle_leaves_the_level_of_the_closed_bottle)
{
    double level = lathe_volume(&BOTTLE_PROFILE, SIDES) / 2 /
                   lathe_volume(&(lathe_profile){2, {{0.04f, 0}, {0.04f, 1}}}, SIDES);
    assert_near(half_full_level(lathed(&BOTTLE_PROFILE)), level, 1e-6);
    lathe_profile open = BOTTLE_PROFILE;
    open.count--;
    assert_near(half_full_level(lathed(&open)), level, 1e-6);
    open.rows[0][0] = 0.0003f;
    test_model *model = lathed(&open);
    assert_near(half_full_level(model), level, 1e-6);
    model_add_handle(model, 0.037f, 0.07f, 0.03f);
    assert_near(half_full_level(model), level, 1e-6);

    vec3s min;
    vec3s max;
    tarn_bottle *jug = bottle_of(model);
    tarn_bottle_get_bounds(jug, min.raw, max.raw);
    assert_near(max.x, 0.037 + 0.036 + tarn_bottle_defaults().glass_thickness, 1e-6);
    assert_near(tarn_bottle_get_stats(jug).max[0], 0.04, 1e-6);
}

TEST(a_tumbler_holds_liquid_in_its_hollow_and_not_in_its_wall_or_a_modelled_liquid)
{
    assert_near(half_full_level(lathed(&TUMBLER_PROFILE)), 0.055, 1e-4);
    /* The liquid stands clear of the wall, touches it, and sinks into it. */
    for (int i = 0; i < 3; i++) {
        float radius = 0.0355f + 0.0005f * (float)i;
        float bottom = 0.046f - radius;
        test_model *model = lathed(&TUMBLER_PROFILE);
        model_add_lathe(
            model,
            &(lathe_profile){4, {{0, bottom}, {radius, bottom}, {radius, 0.06f}, {0, 0.06f}}},
            SIDES);
        assert_near(half_full_level(model), 0.055, 1e-4);
    }
    test_model *model = lathed(&TUMBLER_PROFILE);
    model_add_lathe(model, &(lathe_profile){2, {{0.036f, 0.06f}, {0, 0.06f}}}, SIDES);
    assert_near(half_full_level(model), 0.055, 1e-4);
}

TEST(a_liquid_made_from_the_glasss_own_faces_is_left_out)
{
    const lathe_profile glass = {7,
                                 {{0, 0},
                                  {0.04f, 0},
                                  {0.04f, 0.1f},
                                  {0.036f, 0.1f},
                                  {0.036f, 0.06f},
                                  {0.036f, 0.01f},
                                  {0, 0.01f}}};
    test_model *model = lathed(&glass);
    model_add_lathe(model,
                    &(lathe_profile){4, {{0, 0.06f}, {0.036f, 0.06f}, {0.036f, 0.01f}, {0, 0.01f}}},
                    SIDES);
    assert_near(half_full_level(model), 0.055, 1e-4);
}

TEST(a_stem_stays_dry_and_a_sealed_or_corked_double_wall_holds_its_inside)
{
    tarn_bottle_stats wine = tarn_bottle_get_stats(bottle_of(lathed(&WINE_GLASS_PROFILE)));
    assert_near(wine.min[1], 0.082, 0.002);
    assert_near(
        wine.capacity /
            lathe_volume(&(lathe_profile){3, {{0.005f, 0.08f}, {0.04f, 0.1f}, {0.04f, 0.16f}}},
                         SIDES),
        1, 0.005);

    const lathe_profile inner = {4, {{0, 0.02f}, {0.03f, 0.02f}, {0.03f, 0.12f}, {0, 0.12f}}};
    test_model *sealed = lathed(&inner);
    model_transform(sealed, 0, glms_scale_make(point3(-1, 1, 1)));
    model_add_lathe(sealed, &BOTTLE_PROFILE, SIDES);
    assert_near(capacity_of(sealed) / lathe_volume(&inner, SIDES), 1, 1e-5);

    test_model *corked = lathed(&TUMBLER_PROFILE);
    model_add_lathe(corked,
                    &(lathe_profile){4, {{0, 0.09f}, {0.037f, 0.09f}, {0.037f, 0.11f}, {0, 0.11f}}},
                    SIDES);
    assert_near(half_full_level(corked), 0.05, 1e-4);
}

TEST(a_tank_of_five_panes_and_a_cup_of_loose_triangles_hold_liquid)
{
    test_model *tank = new_model(60);
    model_add_box(tank, point3(-0.11f, -0.01f, -0.06f), point3(0.11f, 0, 0.06f));
    for (int i = 0; i < 2; i++) {
        float side = (float)i;
        model_add_box(tank, point3(0.21f * side - 0.11f, 0, -0.06f),
                      point3(0.21f * side - 0.1f, 0.1f, 0.06f));
        model_add_box(tank, point3(-0.1f, 0, 0.11f * side - 0.06f),
                      point3(0.1f, 0.1f, 0.11f * side - 0.05f));
    }
    assert_near(capacity_of(tank), 0.002, 4e-6);

    test_model *soup = lathed(&TUMBLER_PROFILE);
    random_stream random = random_start(3, 0);
    for (int i = 0; i < 9 * soup->count; i++)
        soup->triangles[i / 9][i / 3 % 3].raw[i % 3] += random_between(&random, -1e-4f, 1e-4f);
    assert_near(half_full_level(soup), 0.055, 2e-4);
}

TEST(a_closed_surface_keeps_its_dents_its_chambers_and_its_obstacles)
{
    const lathe_profile dented = {5,
                                  {{0, 0}, {0.04f, 0}, {0.04f, 0.1f}, {0.03f, 0.1f}, {0, 0.07f}}};
    test_model *model = lathed(&dented);
    double volume = lathe_volume(&dented, SIDES);
    assert_near(capacity_of(model) / volume, 1, 1e-5);
    model_add_box(model, point3(0.05f, 0, 0), point3(0.1f, 0.1f, 0.05f));
    assert_near(capacity_of(model) / (volume + 2.5e-4), 1, 1e-5);
    model_add_box(model, point3(0.01f, 0.01f, -0.01f), point3(-0.01f, 0.03f, 0.01f));
    assert_near(capacity_of(model) / (volume + 2.5e-4 - 8e-6), 1, 1e-5);
}

TEST(a_model_that_holds_nothing_is_refused_and_the_vessel_stays)
{
    tarn_bottle *bottle = new_bottle(NULL);
    float capacity = tarn_bottle_get_stats(bottle).capacity;
    const lathe_profile shapes[] = {
        {2, {{0.04f, 0}, {0.04f, 0.1f}}}, {2, {{0, 0}, {0.04f, 0}}}, {2, {{0, 0}, {0, 1}}}};
    for (int i = 0; i < COUNT_OF(shapes); i++)
        assert_refused(set_model(bottle, lathed(&shapes[i])), "holds no liquid");
    assert_near(tarn_bottle_get_stats(bottle).capacity, capacity, 0);
}

/* A unit tall, from the middle of its floor to its rim. */
static lathe_profile random_inside(random_stream *random)
{
    lathe_profile inside = {(int)random_between(random, 3, 10), {{0, 0}}};
    float width = random_between(random, 0.2f, 0.8f);
    for (int i = 1; i < inside.count; i++) {
        inside.rows[i][0] = width * random_between(random, 0.45f, 1);
        inside.rows[i][1] = (float)(i - 1) / (float)(inside.count - 2);
    }
    return inside;
}

/* Up the outside of a wall, and down the inside. */
static lathe_profile with_outer_wall(const lathe_profile *inside, float wall, float base)
{
    lathe_profile both = {.count = 2 * inside->count};
    for (int i = 0; i < inside->count; i++) {
        both.rows[i][0] = i > 0 ? inside->rows[i][0] + wall : 0;
        both.rows[i][1] = i > 1 ? inside->rows[i][1] : -base;
        memcpy(both.rows[both.count - 1 - i], inside->rows[i], sizeof both.rows[i]);
    }
    /* The outside runs straight down from the floor. */
    memmove(both.rows[2], both.rows[1], (size_t)(both.count++ - 1) * sizeof both.rows[0]);
    both.rows[2][1] = 0;
    return both;
}

/* Flips, rotates, repeats and collapses triangles. */
static void scramble_faces(test_model *model, random_stream *random)
{
    float flipped = random_between(random, -0.5f, 1.5f);
    for (int i = 0, count = model->count; i < count; i++) {
        vec3s *corners = model->triangles[i];
        for (int turns = (int)random_between(random, 0, 3); turns > 0; turns--) {
            SWAP(vec3s, corners[0], corners[1]);
            SWAP(vec3s, corners[1], corners[2]);
        }
        if (random_between(random, 0, 1) < flipped)
            SWAP(vec3s, corners[0], corners[1]);
        int extra = (int)random_between(random, 0, 40);
        if (extra < 3)
            model_add(model, corners[extra], corners[1], corners[extra % 2 ? 2 : 2 - extra]);
    }
}

/* Returns the volume that it holds. */
static double build_random_vessel(test_model *model, random_stream *random)
{
    lathe_profile inside = random_inside(random);
    int sides = (int)random_between(random, 5, 40);
    float wall = expf(random_between(random, logf(0.002f), logf(0.06f)));
    float base = random_between(random, wall, 0.2f);
    lathe_profile whole =
        random_between(random, 0, 1) < 0.6f ? with_outer_wall(&inside, wall, base) : inside;
    if (random_between(random, 0, 1) < 0.4f) {
        whole.rows[0][0] = random_between(random, 0.001f, 0.03f);
        whole.rows[whole.count - 1][0] = fmaxf(whole.rows[whole.count - 1][0], 0.004f);
    }
    model_add_lathe(model, &whole, sides);
    /* A missing triangle in the floor. */
    if (sides > 20 && random_between(random, 0, 1) < 0.5f)
        memset(model->triangles[1 + 2 * (int)random_between(random, 0, 20)], 0,
               sizeof model->triangles[0]);
    scramble_faces(model, random);

    float scale = expf(random_between(random, logf(0.01f), logf(300)));
    mat4s matrix = glms_rotate_x(glms_scale_make(glms_vec3_fill(scale)),
                                 (float)PI / 2 * floorf(random_between(random, 0, 4)));
    matrix = glms_translate_x(glms_rotate_y(matrix, random_between(random, 0, 7)), 2);
    model_transform(model, 0, matrix);
    return lathe_volume(&inside, sides) * pow(scale, 3);
}

TEST(random_vessels_hold_the_volume_of_their_profiles)
{
    double worst = 0;
    for (int seed = 0; seed < (fixture.full ? 1500 : 60); seed++) {
        random_stream random = random_start(seed, 0);
        test_model *model = new_model(3000);
        double volume = build_random_vessel(model, &random);
        hollow found;
        volume_tree tree = {0};
        bool ok = !tarn_hollow_find(model_arrays(model), &found, NULL) &&
                  tarn_volume_build(&tree, &found.surface.mesh,
                                    aabb_centre(tarn_mesh_bounds(&found.surface.mesh)));
        double error = ok ? fabs(tree.capacity / volume - 1) : 1;
        tarn_volume_free(&tree);
        tarn_hollow_free(&found);
        if (error > 0.01)
            print_message("seed %d is off by %.1f%%\n", seed, 100 * error);
        worst = fmax(worst, error);
    }
    print_message("worst volume: %.2f%%\n", 100 * worst);
    assert_below(worst, 0.01);
}

TEST(bottles_of_one_shape_share_it_until_the_last_one_goes)
{
    const test_model *model = lathed(&TUMBLER_PROFILE);
    tarn_bottle *first = tarn_bottle_create(fixture.context, NULL, NULL);
    assert_ok(set_model(first, model));
    uint64_t one = tarn_context_memory(fixture.context);
    tarn_bottle *second = bottle_of(model);
    new_bottle(NULL);
    assert_below((double)(tarn_context_memory(fixture.context) - one), 2 * 2048);

    float capacity = tarn_bottle_get_stats(first).capacity;
    tarn_bottle_destroy(first);
    assert_ok(tarn_bottle_step(second, 0.1));
    assert_near(tarn_bottle_get_stats(second).capacity, capacity, 0);
    assert_ok(tarn_bottle_set_mesh(second, NULL, 0, NULL, 0));
    assert_below((double)tarn_context_memory(fixture.context), 0.6 * (double)one);
}

GL_TEST_MAIN(GL_TEST(a_mouth_a_pinhole_or_a_handle_leaves_the_level_of_the_closed_bottle),
             GL_TEST(a_tumbler_holds_liquid_in_its_hollow_and_not_in_its_wall_or_a_modelled_liquid),
             GL_TEST(a_liquid_made_from_the_glasss_own_faces_is_left_out),
             GL_TEST(a_stem_stays_dry_and_a_sealed_or_corked_double_wall_holds_its_inside),
             GL_TEST(a_tank_of_five_panes_and_a_cup_of_loose_triangles_hold_liquid),
             GL_TEST(a_closed_surface_keeps_its_dents_its_chambers_and_its_obstacles),
             GL_TEST(a_model_that_holds_nothing_is_refused_and_the_vessel_stays),
             GL_TEST(random_vessels_hold_the_volume_of_their_profiles),
             GL_TEST(bottles_of_one_shape_share_it_until_the_last_one_goes))
