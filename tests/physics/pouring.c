/* Open vessels, against geometry and the formulas of weirs, jets and bottles. */
#include "support/fixture.h"
#include "support/lathe.h"

#include "core/random.h"
#include "runtime/effects/bottle/bottle.h"

#include <tarn/bottle_spill.h>

#define G 9.81
#define MAX_PARCELS 2048

static tarn_bottle_params open_vessel(tarn_vessel_shape shape, float radius, float height,
                                      float fill)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.shape = (int32_t)shape;
    params.radius = radius;
    params.height = height;
    params.fill = fill;
    params.open = 1;
    return params;
}

static void destroy_spill(void *spill)
{
    tarn_spill_destroy(spill);
}

static tarn_spill *new_spill(float floor_height, float splash)
{
    tarn_spill_params params = tarn_spill_defaults();
    params.floor_height = floor_height;
    params.spray = splash;
    tarn_spill *spill = tarn_spill_create(fixture.context, &params, NULL);
    require(spill);
    return until_test_ends(spill, destroy_spill);
}

/* Turned toward +x about `pivot` of its own frame, which is then at `place`. */
static void hold(tarn_bottle *bottle, vec3s pivot, vec3s place, double degrees)
{
    float matrix[16];
    mat4s turned = glms_rotate_z(glms_translate_make(place), -to_radians((float)degrees));
    matrix_store(glms_translate(turned, glms_vec3_negate(pivot)), matrix);
    assert_ok(tarn_bottle_move(bottle, matrix));
}

static double eased(double share)
{
    return 0.5 - 0.5 * cos(PI * fmin(share, 1));
}

static tarn_parcel contents_of(const tarn_bottle *bottle)
{
    tarn_parcel contents = tarn_parcel_defaults();
    assert_ok(tarn_bottle_get_contents(bottle, &contents));
    return contents;
}

static double fill_of(const tarn_bottle *bottle)
{
    return contents_of(bottle).volume / tarn_bottle_get_stats(bottle).capacity;
}

static double spilled(const tarn_spill *spill)
{
    tarn_spill_stats stats = tarn_spill_get_stats(spill);
    return stats.falling + stats.puddled + stats.landed;
}

static void tip(tarn_bottle *bottle, double from, double to, double seconds, double wait, double dt)
{
    for (int i = 0; i * dt < seconds + wait; i++) {
        hold(bottle, point3(0, 0.08f, 0), point3(0, 1, 0),
             from + (to - from) * fmin(i * dt / seconds, 1));
        assert_ok(tarn_bottle_step(bottle, dt));
    }
}

/* The share of a tilted cylinder that lies below its lip, by strips across the floor. */
static double cylinder_keeps(double radius, double height, double degrees)
{
    double sum = 0;
    for (int i = 0; i < 2000; i++) {
        double x = radius * ((i + 0.5) / 1000 - 1);
        sum += 2 * sqrt(radius * radius - x * x) * radius / 1000 *
               fmax(height - (radius - x) * tan(degrees * PI / 180), 0);
    }
    return sum / (PI * radius * radius * height);
}

/* Three degrees a second, and at each mark three seconds for the head over the lip to run off. */
TEST(a_cylinder_tipped_slowly_keeps_what_geometry_says)
{
    static const double SIZES[][3] = {
        {0.04, 0.16, 1.0 / 60}, {0.05, 0.08, 1.0 / 20}, {0.02, 0.15, 1.0 / 240}};
    for (int k = 0; k < COUNT_OF(SIZES); k++) {
        const double *size = SIZES[k];
        tarn_bottle_params params =
            open_vessel(TARN_VESSEL_CYLINDER, (float)size[0], (float)size[1], 1);
        tarn_bottle *cup = new_bottle(&params);
        double worst = 0;
        for (int degrees = 12; degrees <= 84; degrees += 12) {
            tip(cup, degrees - 12, degrees, 4, 3, size[2]);
            worst = fmax(worst, fabs(fill_of(cup) - cylinder_keeps(size[0], size[1], degrees)));
        }
        assert_below(worst, 0.003);
        tip(cup, 84, 120, 2, 2, size[2]);
        assert_true(fill_of(cup) == 0);
    }
}

TEST(a_modelled_cup_pours_likewise_and_a_closed_one_does_not)
{
    test_model *tumbler = new_model(2000);
    model_add_lathe(tumbler, &TUMBLER_PROFILE, 48);
    model_add_handle(tumbler, -0.04f, 0.05f, 0.025f);
    tarn_bottle_params params = open_vessel(TARN_VESSEL_CYLINDER, 0.04f, 0.1f, 0.9f);
    tarn_bottle *cup = new_bottle(&params);
    assert_ok(set_model(cup, tumbler));
    tarn_bottle_stats inside = tarn_bottle_get_stats(cup);
    double height = inside.max[1] - inside.min[1];
    tip(cup, 0, 50, 6, 4, 1.0 / 60);
    assert_near(fill_of(cup), cylinder_keeps(sqrt(inside.capacity / (PI * height)), height, 50),
                0.006);

    test_model *capped = new_model(2000);
    model_add_lathe(capped, &BOTTLE_PROFILE, 32);
    assert_ok(set_model(cup, capped));
    tip(cup, 50, 170, 2, 12, 1.0 / 60);
    assert_below(fill_of(cup), 1e-3);

    params.open = 0;
    tarn_bottle *closed = new_bottle(&params);
    tip(closed, 0, 180, 1, 1, 1.0 / 60);
    assert_near(fill_of(closed), 0.9, 1e-6);
}

/* Poleni: Q = 2/3 Cd b sqrt(2 g) h^1.5. The model adds 4 mm to the head. */
TEST(a_straight_lip_passes_the_flow_of_a_weir)
{
    for (int i = 0; i < 3; i++) {
        tarn_bottle_params params =
            open_vessel(TARN_VESSEL_BOX, 2, 4, 0.5f + 0.03f * (float)(1 << i));
        tarn_bottle *tank = new_bottle(&params);
        hold(tank, point3(2, 4, 0), GLMS_VEC3_ZERO, 45);
        grid plane = read_bottle(tank, TARN_BOTTLE_PLANE);
        double head = plane.values[3] - 2 * plane.values[0] - 4 * plane.values[1];
        assert_ok(tarn_bottle_step(tank, 1e-3));
        tarn_parcel out = tarn_parcel_defaults();
        assert_ok(tarn_bottle_take_outflow(tank, &out));
        assert_near(out.volume / 1e-3 / (2.0 / 3 * 0.62 * 4 * sqrt(2 * G) * pow(head, 1.5)), 1,
                    0.005 + 1.5 * 0.004 / head);
        assert_below(glms_vec3_norm(vector_load(out.position)), head);
        assert_above(out.velocity[0], 0.5 * sqrt(G * head));
        assert_ok(tarn_bottle_take_outflow(tank, &out));
        assert_true(out.volume == 0);
    }
}

/* Clanet and Searby (2004): it takes 3 V / (A sqrt(g d)). */
TEST(an_upturned_bottle_glugs_and_empties_in_the_measured_time)
{
    tarn_bottle_params params = open_vessel(TARN_VESSEL_WINE, 0.036f, 0.27f, 0.95f);
    tarn_bottle *bottle = new_bottle(&params);
    hold(bottle, GLMS_VEC3_ZERO, GLMS_VEC3_ZERO, 175);
    double diameter = 2 * TARN_BOTTLE_NECK * params.radius;
    double expected = 3 * contents_of(bottle).volume / (PI / 4 * pow(diameter, 2.5) * sqrt(G));
    int steps = 0;
    int glugs = 0;
    double flows[3] = {0};
    for (; fill_of(bottle) > 1e-3 && steps < 2000; steps++) {
        tarn_parcel out = tarn_parcel_defaults();
        assert_ok(tarn_bottle_step(bottle, 1.0 / 60));
        assert_ok(tarn_bottle_take_outflow(bottle, &out));
        memmove(flows, flows + 1, sizeof(double[2]));
        flows[2] = out.volume;
        glugs += flows[1] > flows[0] && flows[1] >= flows[2];
    }
    assert_near(steps / 60.0 / expected, 1, 0.06);
    assert_between(glugs / expected, 3, 7);
}

/* On its side, a flask's neck is above the bottom of its bulb. */
TEST(a_bulb_keeps_what_lies_below_its_throat)
{
    tarn_bottle_params params = open_vessel(TARN_VESSEL_FLASK, 0.05f, 0.15f, 0.6f);
    tarn_bottle *flask = new_bottle(&params);
    tip(flask, 0, 110, 5, 8, 1.0 / 60);
    /* The wall crests on the curve of radius 0.35 that joins the bulb to the neck. */
    double along = sqrt(1.35 * 1.35 - 0.67 * 0.67);
    double depth = 1 + along * cos(110 * PI / 180) - 0.67 * sin(110 * PI / 180) + 0.35;
    double cap = PI * depth * depth * (1 - depth / 3) * pow(params.radius, 3);
    assert_near(contents_of(flask).volume / cap, 1, 0.15);
}

/* The jug sweeps across the bowl and past it, so liquid lands in it, on its rim and beside it, and
 * the bowl brims over. */
TEST(jug_bowl_and_spill_add_up_in_every_step_of_any_length)
{
    static const double STEPS[] = {1.0 / 60, 1.0 / 500, 1.0 / 24, 0.1, 1};
    double caught[COUNT_OF(STEPS)];
    for (int k = 0; k < COUNT_OF(STEPS); k++) {
        tarn_bottle_params jug = open_vessel(TARN_VESSEL_CYLINDER, 0.04f, 0.16f, 0.8f);
        tarn_bottle_params bowl = open_vessel(TARN_VESSEL_BOWL, 0.07f, 0.04f, 0.1f);
        tarn_bottle *both[] = {new_bottle(&jug), new_bottle(&bowl)};
        tarn_spill *spill = new_spill(-0.003f, 1);
        double total = contents_of(both[0]).volume + contents_of(both[1]).volume;
        double worst = 0;
        for (int i = 0; i * STEPS[k] < 12; i++) {
            double time = i * STEPS[k];
            hold(both[0], point3(0.04f, 0.16f, 0),
                 point3(-0.12f + 0.1f * (float)eased(time / 4), 0.25f, 0), 100 * eased(time / 7));
            assert_ok(tarn_bottle_step(both[0], STEPS[k]));
            assert_ok(tarn_bottle_step(both[1], STEPS[k]));
            assert_ok(tarn_spill_step(spill, both, 2, STEPS[k]));
            worst = fmax(worst, fabs(contents_of(both[0]).volume + contents_of(both[1]).volume +
                                     spilled(spill) - total));
        }
        assert_below(worst / total, 2e-6);
        assert_true(fill_of(both[0]) == 0);
        assert_between(caught[k] = fill_of(both[1]), 0.9, 1.0001);
        assert_near(caught[k], caught[0], 0.05);
        assert_above(tarn_spill_get_stats(spill).puddled / total, 0.3);
        assert_below(tarn_spill_get_stats(spill).falling / total, 1e-3);
    }
}

/* Keeps a tipped cup flowing at that rate. Returns the parcels in the air. */
static int steady_jet(tarn_parcel parcels[MAX_PARCELS], double flow, float viscosity)
{
    tarn_bottle_params params = open_vessel(TARN_VESSEL_CYLINDER, 0.01f, 0.03f, 0.4f);
    params.viscosity = viscosity;
    tarn_bottle *cup = new_bottle(&params);
    tarn_spill *spill = new_spill(-0.8f, 0);
    tarn_parcel added = contents_of(cup);
    added.volume = (float)(flow / 120);
    hold(cup, point3(0.01f, 0.03f, 0), GLMS_VEC3_ZERO, 60);
    for (int i = 0; i < 600; i++) {
        assert_ok(tarn_bottle_fill(cup, &added));
        assert_ok(tarn_bottle_step(cup, 1.0 / 120));
        assert_ok(tarn_spill_step(spill, &cup, 1, 1.0 / 120));
    }
    parcels[0] = tarn_parcel_defaults();
    return tarn_spill_read_falling(spill, parcels, MAX_PARCELS);
}

static double volume_between(const tarn_parcel *parcels, int count, double low, double high,
                             double *mean)
{
    double volume = 0;
    int found = 0;
    for (int i = 0; i < count; i++) {
        bool is_in = parcels[i].position[1] > low && parcels[i].position[1] <= high;
        volume += is_in ? parcels[i].volume : 0;
        found += is_in;
    }
    *mean = volume / found;
    return volume;
}

/* Between two depths there is the flow times the time of the fall. Rayleigh's drops have 1.89 times
 * the radius of the jet where it breaks. */
TEST(a_jet_thins_as_it_falls_and_breaks_into_drops_unless_it_is_viscous)
{
    tarn_parcel *parcels = scratch(MAX_PARCELS, sizeof *parcels);
    const double flow = 5e-6;
    int count = steady_jet(parcels, flow, 1e-6f);
    double node;
    double drop;
    double top = 0;
    for (int i = 0; i < count; i++)
        top = fmax(top, parcels[i].position[1]);
    assert_near(volume_between(parcels, count, top - 0.045, top - 0.01, &node) /
                    (flow * (sqrt(0.09 / G) - sqrt(0.02 / G))),
                1, 0.06);
    assert_near(volume_between(parcels, count, -0.75, -0.3, &drop) /
                    (flow * (sqrt(1.5 / G) - sqrt(0.6 / G))),
                1, 0.12);
    assert_near(node / (flow * 1e-3), 1, 0.01);
    double length = 0;
    for (int i = 0; i < count; i++)
        length = parcels[i].volume < 1.01 * node ? fmax(length, -parcels[i].position[1]) : length;
    assert_between(length, 0.04, 0.15);
    assert_near(cbrt(0.75 / PI * drop) / sqrt(flow / (PI * sqrt(2 * G * length))), 1.89, 0.15);

    count = steady_jet(parcels, 1e-6, 1e-3f);
    volume_between(parcels, count, -0.75, -0.3, &drop);
    assert_near(drop / (1e-6 * 1e-3), 1, 0.05);
}

/* Optical depths add, so half of each of two filters is their geometric mean. */
TEST(a_host_fills_and_drains_a_bottle_and_colours_mix_by_beers_law)
{
    tarn_bottle_params params = open_vessel(TARN_VESSEL_CYLINDER, 0.04f, 0.1f, 0.25f);
    params.open = 0;
    memcpy(params.body_color, (const float[]){1, 1, 0.3f}, sizeof params.body_color);
    tarn_bottle *bottle = new_bottle(&params);
    tarn_parcel blue = contents_of(bottle);
    memcpy(blue.color, (const float[]){0.3f, 1, 1}, sizeof blue.color);
    blue.viscosity = 1e-2f;
    assert_ok(tarn_bottle_fill(bottle, &blue));
    tarn_parcel mixed = contents_of(bottle);
    assert_near(fill_of(bottle), 0.5, 1e-6);
    for (int i = 0; i < 3; i += 2)
        assert_near(pow((mixed.color[i] + 0.055) / 1.055, 2.4), pow(0.355 / 1.055, 1.2), 1e-4);
    assert_near(mixed.color[1], 1, 1e-5);
    assert_near(mixed.viscosity, 1e-4, 1e-7);

    params.fizz = 0.5f;
    assert_ok(tarn_bottle_set_params(bottle, &params));
    assert_near(fill_of(bottle), 0.5, 1e-6);
    assert_true(contents_of(bottle).color[0] == mixed.color[0]);
    blue.volume = 1;
    assert_ok(tarn_bottle_fill(bottle, &blue));
    assert_near(fill_of(bottle), 1, 1e-6);
    assert_refused(tarn_bottle_drain(bottle, NAN, NULL), "volume");
    assert_refused(tarn_bottle_fill(bottle, NULL), "NULL");
    blue.volume = -1;
    assert_refused(tarn_bottle_fill(bottle, &blue), "volume");
    assert_ok(tarn_bottle_drain(bottle, INFINITY, &mixed));
    assert_near(mixed.volume / tarn_bottle_get_stats(bottle).capacity, 1, 1e-6);
    assert_true(fill_of(bottle) == 0);
    tarn_bottle_reset(bottle);
    assert_near(fill_of(bottle), 0.25, 1e-6);
    assert_near(contents_of(bottle).color[0], 1, 1e-5);
}

/* Thrown about among each other, of every shape, size and viscosity. */
TEST(random_vessels_lose_nothing_and_all_comes_to_rest)
{
    enum {
        COUNT = 14 /* more than there are jets */
    };
    for (int seed = 0; seed < (fixture.full ? 40 : 2); seed++) {
        random_stream random = random_start(seed, 7);
        float size = 0.04f * powf(4, random_between(&random, -1, 1.5f));
        tarn_bottle *all[COUNT];
        tarn_spill *spill = new_spill(-8 * size, 3);
        double total = 0;
        for (int i = 0; i < COUNT; i++) {
            tarn_bottle_params params = open_vessel((tarn_vessel_shape)(i % 8), size, 3 * size,
                                                    random_between(&random, 0, 1));
            params.viscosity = powf(10, random_between(&random, -7, -3));
            all[i] = new_bottle(&params);
            total += contents_of(all[i]).volume;
        }
        double dt = powf(10, random_between(&random, -2, -1));
        for (int step = 0;
             step * dt < 120 && (step * dt < 4 || tarn_spill_activity(spill) == TARN_AWAKE);
             step++) {
            double time = step * dt;
            for (int i = 0; i < COUNT; i++) {
                double swing = sin(PI * fmin(time, 3) / 3);
                vec3s place = point3((float)(i % 4 + swing * sin(5 * time + i)), (float)i / 2,
                                     (float)(i % 2) / 2);
                hold(all[i], point3(0, size, 0), glms_vec3_scale(place, 3 * size),
                     170 * swing * cos(i));
                assert_ok(tarn_bottle_step(all[i], dt));
            }
            assert_ok(tarn_spill_step(spill, all, COUNT, dt));
        }
        double sum = spilled(spill);
        for (int i = 0; i < COUNT; i++)
            sum += contents_of(all[i]).volume;
        assert_near(sum / total, 1, 1e-5);
        assert_above(spilled(spill) / total, 0.05);
        assert_int_equal(tarn_spill_activity(spill), TARN_ASLEEP);
        end_test(NULL);
    }
}

/* Threads and wafers, scaled and mirrored, with gravity of any strength and direction. */
TEST(vessels_of_extreme_sizes_keep_their_account)
{
    for (int seed = 0; seed < (fixture.full ? 300 : 16); seed++) {
        random_stream random = random_start(seed, 8);
        float radius = powf(10, random_between(&random, -3, 2));
        float height = powf(10, random_between(&random, -3, 2));
        float scale = powf(10, random_between(&random, -4, 3) * (float)(seed % 3 == 0));
        tarn_bottle_params params =
            open_vessel((tarn_vessel_shape)(seed % 8), radius, height, seed % 5 ? 0.8f : 1);
        for (int axis = 0; axis < 3 && seed % 4 == 0; axis++)
            params.gravity[axis] = random_between(&random, -1000, 1000) * (float)(seed % 16 > 0);
        params.glass_thickness = powf(10, random_between(&random, -5, 1));
        params.viscosity = seed % 2 ? 0 : powf(10, random_between(&random, -7, 2));
        tarn_bottle *bottle = new_bottle(&params);
        tarn_spill *spill = new_spill(-2 * scale * fminf(radius + height, 100), 10);
        double total = 0;
        for (int i = 0; i < 40; i++) {
            float matrix[16];
            matrix_store(glms_scale(glms_rotate_make(0.08f * (float)i, point3(1, 0.2f, 1)),
                                    point3(seed % 2 ? -scale : scale, scale, scale)),
                         matrix);
            assert_ok(tarn_bottle_move(bottle, matrix));
            total = i == 0 ? contents_of(bottle).volume : total;
            assert_ok(tarn_bottle_step(bottle, 0.04));
            assert_ok(tarn_spill_step(spill, &bottle, 1, 0.04));
        }
        assert_near((contents_of(bottle).volume + spilled(spill)) / total, 1, 1e-5);
        tarn_spill_stats stats = tarn_spill_get_stats(spill);
        tarn_parcel *parcels = scratch(MAX_PARCELS, sizeof *parcels);
        parcels[0] = tarn_parcel_defaults();
        int count = tarn_spill_read_falling(spill, parcels, MAX_PARCELS);
        assert_int_equal(count, min_int(stats.parcel_count, MAX_PARCELS));
        for (int i = 0; i < count; i++)
            require(is_finite(parcels[i].position[0] + parcels[i].velocity[1]));
        end_test(NULL);
    }
}

#define JUG_OVER_WATER                                                                            \
    "[bottle]\nopen = yes\nfill = 0.8\nbody_color = #f02040\n"                                    \
    "[pose a]\nposition = 0.3 0.3 -0.3\n[pose b]\nat = 1\nposition = 0.3 0.3 -0.3\nrotation = 0 " \
    "0 -120\n"                                                                                    \
    "[water]\ngrid = 32 32\ndepth = 0.05\ncaustics = no\n"

TEST(what_is_poured_into_a_pond_raises_it_and_dyes_it)
{
    struct world *world = new_world(JUG_OVER_WATER "model = shallow\nsize = 0.8 0.8\n");
    double poured = contents_of(world_object(world, &BOTTLE_SECTION)).volume;
    run_world(world, 2.5);
    assert_near(grid_sum(read_water(world_water(world), TARN_WATER_HEIGHT)) * 0.025 * 0.025 /
                    poured,
                1, 1e-3);
    grid dye = read_water(world_water(world), TARN_WATER_DYE);
    assert_above(grid_sum(grid_channel(dye, 0)) / grid_sum(grid_channel(dye, 1)), 10);

    world = new_world(JUG_OVER_WATER
                      "model = ripples\n"
                      "[fluid]\ngrid = 32 32\ndye_grid = 32 32\nwidth = 0.8\nstir = 0\n");
    run_world(world, 1.3);
    dye = read_fluid(world_fluid(world), TARN_FLUID_DYE);
    assert_above(grid_sum(grid_channel(dye, 0)) / grid_sum(grid_channel(dye, 1)), 10);
}

static float pool_past_15_cm(void *user, const float position[3], int *takes_liquid)
{
    (void)user;
    *takes_liquid = position[0] > 0.15f;
    return 0;
}

TEST(a_puddle_runs_into_the_water_that_it_reaches)
{
    tarn_bottle_params params = open_vessel(TARN_VESSEL_CYLINDER, 0.04f, 0.1f, 0.9f);
    tarn_bottle *cup = new_bottle(&params);
    tarn_spill *spill = new_spill(0, 0);
    tarn_spill_set_ground(spill, pool_past_15_cm, NULL);
    double poured = contents_of(cup).volume;
    for (int i = 0; i < 300; i++) {
        hold(cup, point3(0.04f, 0.1f, 0), point3(0.04f, 0.03f, 0), 110 * eased(i / 180.0));
        assert_ok(tarn_bottle_step(cup, 1.0 / 60));
        assert_ok(tarn_spill_step(spill, &cup, 1, 1.0 / 60));
    }
    tarn_spill_stats stats = tarn_spill_get_stats(spill);
    assert_near((stats.puddled + stats.landed + stats.falling + contents_of(cup).volume) / poured,
                1, 1e-4);
    assert_between(stats.puddled / poured, 0.05, 0.12); /* a disc about 7 cm in radius */
    assert_above(stats.landed / poured, 0.87);
}

GL_TEST_MAIN(GL_TEST(a_cylinder_tipped_slowly_keeps_what_geometry_says),
             GL_TEST(a_modelled_cup_pours_likewise_and_a_closed_one_does_not),
             GL_TEST(a_straight_lip_passes_the_flow_of_a_weir),
             GL_TEST(an_upturned_bottle_glugs_and_empties_in_the_measured_time),
             GL_TEST(a_bulb_keeps_what_lies_below_its_throat),
             GL_TEST(jug_bowl_and_spill_add_up_in_every_step_of_any_length),
             GL_TEST(a_jet_thins_as_it_falls_and_breaks_into_drops_unless_it_is_viscous),
             GL_TEST(a_host_fills_and_drains_a_bottle_and_colours_mix_by_beers_law),
             GL_TEST(random_vessels_lose_nothing_and_all_comes_to_rest),
             GL_TEST(vessels_of_extreme_sizes_keep_their_account),
             GL_TEST(a_puddle_runs_into_the_water_that_it_reaches),
             GL_TEST(what_is_poured_into_a_pond_raises_it_and_dyes_it))
