/* Flow maps: how long vortices and filaments last, and that nothing is gained or jumps. */
#include "bench/cases.h"
#include "core/random.h"
#include "support/fixture.h"

#include <limits.h>

#define STEP (1 / 60.0)

typedef double (*flow)(double x, double y, int axis);

static tarn_fluid_params mapped_fluid(int columns, int rows, float width)
{
    tarn_fluid_params params = plain_fluid(columns, rows);
    params.advection = TARN_ADVECTION_FLOW_MAP;
    params.width = width;
    return params;
}

/* The first step is too short to move anything, and only projects. */
static tarn_fluid *start_flow(const tarn_fluid_params *params, flow velocity)
{
    tarn_fluid *fluid = new_fluid(params);
    double cell = (double)params->width / params->grid[0];
    for (int axis = 0; axis < 2; axis++) {
        grid faces = grid_make(params->grid[0] + 1 - axis, params->grid[1] + axis, 1);
        EACH_CELL (faces, x, y)
            *at(faces, x, y) =
                velocity((x + 0.5 * axis) * cell, (y + 0.5 - 0.5 * axis) * cell, axis);
        write_fluid(fluid, axis ? TARN_FLUID_V : TARN_FLUID_U, faces);
    }
    run_fluid(fluid, 3, 1e-6);
    write_fluid(fluid, TARN_FLUID_PRESSURE, grid_make(params->grid[0], params->grid[1], 1));
    return fluid;
}

/* At the corners that are on no wall, times the cell size. */
static grid curl_of(tarn_fluid *fluid, bool wraps)
{
    grid u = read_fluid(fluid, TARN_FLUID_U);
    grid v = read_fluid(fluid, TARN_FLUID_V);
    grid curl = grid_make(v.columns - !wraps, u.rows - !wraps, 1);
    EACH_CELL (curl, x, y)
        *at(curl, x, y) = *at(v, (x + 1) % v.columns, y + 1) - *at(v, x, y + 1) -
                          *at(u, x + 1, (y + 1) % u.rows) + *at(u, x + 1, y);
    return curl;
}

static double energy_of(tarn_fluid *fluid)
{
    grid u = read_fluid(fluid, TARN_FLUID_U);
    grid v = read_fluid(fluid, TARN_FLUID_V);
    double sum = 0;
    for (int y = 0; y < u.rows; y++) {
        for (int x = 0; x < v.columns; x++)
            sum += pow(*at(u, x, y), 2) + pow(*at(v, x, y), 2);
    }
    return sum;
}

/* Seconds until they merge, or `most`. */
static int leapfrog_lifetime(tarn_advection advection, int most)
{
    int rows = fixture.full ? 256 : 112;
    int rate = fixture.full ? 60 : 24;
    int width = fixture.full ? LEAPFROG_WIDTH : 1;
    tarn_fluid_params params = mapped_fluid(width * rows, rows, (float)width);
    params.advection = (int32_t)advection;
    params.dye_grid[0] = params.dye_grid[1] = 2;
    tarn_fluid *fluid = start_flow(&params, leapfrog_velocity);
    double start = energy_of(fluid);
    int apart = 0;
    for (int second = 1; apart < most && second <= apart + LEAPFROG_PATIENCE; second++) {
        run_fluid(fluid, rate, 1.0 / rate);
        grid curl = curl_of(fluid, false);
        if (leapfrog_count_vortices(grid_to_floats(curl), curl.columns, curl.rows) > 1)
            apart = second;
    }
    print_message("leapfrog, %d rows, advection %d: apart for %d s, with %.3f of the energy\n",
                  rows, advection, apart, energy_of(fluid) / start);
    return apart;
}

/* The quick form has a shorter channel, larger cells and longer steps. */
TEST(leapfrogging_vortices_stay_apart)
{
    int enough = fixture.full ? 180 : 30;
    assert_above(leapfrog_lifetime(TARN_ADVECTION_FLOW_MAP, enough), enough);
    assert_below(leapfrog_lifetime(TARN_ADVECTION_MACCORMACK, enough), fixture.full ? 40 : 15);
}

/* One of the leapfrogging vortices, on cells of the same size. */
static double drifting_vortex(double x, double y, int axis)
{
    double across = x - 0.125;
    double up = y - 0.125;
    double squared = across * across + up * up + 1e-12;
    double spin = 0.005 * (1 - exp(-squared / 4e-4)) / squared * exp(-pow(squared / 0.009, 2));
    return axis ? 0.013 + spin * across : 0.03 - spin * up;
}

/* Where the enstrophy is along an axis, as an angle round the periodic domain. */
static double phase_of(grid curl, int axis)
{
    double sums[2] = {0};
    EACH_CELL (curl, x, y) {
        double angle = 2 * PI * (axis ? y : x) / 64;
        sums[0] += pow(*at(curl, x, y), 2) * cos(angle);
        sums[1] += pow(*at(curl, x, y), 2) * sin(angle);
    }
    return atan2(sums[1], sums[0]);
}

/* The share of the enstrophy that is left after 8 s. The vortex must have gone with the stream. */
static double enstrophy_left(tarn_advection advection)
{
    tarn_fluid_params params = mapped_fluid(64, 64, 0.25f);
    params.advection = (int32_t)advection;
    params.left = params.right = params.bottom = params.top = TARN_EDGE_PERIODIC;
    tarn_fluid *fluid = start_flow(&params, drifting_vortex);
    grid start = curl_of(fluid, true);
    run_fluid(fluid, 500, STEP);
    grid end = curl_of(fluid, true);
    for (int axis = 0; axis < 2; axis++) {
        double cells = 64 / (2 * PI) * (phase_of(end, axis) - phase_of(start, axis));
        double drift = (axis ? 0.013 : 0.03) * 500 * STEP * 64 / 0.25;
        assert_near(remainder(cells - drift, 64), 0, 1);
    }
    return pow(grid_rms(end) / grid_rms(start), 2);
}

TEST(a_drifting_vortex_keeps_its_core)
{
    assert_near(enstrophy_left(TARN_ADVECTION_FLOW_MAP), 0.991, 0.006);
    assert_below(enstrophy_left(TARN_ADVECTION_MACCORMACK), 0.79);
}

static void add_random_splats(tarn_fluid *fluid, int seed, float speed, float amount)
{
    random_stream random = random_start(seed, 0);
    for (int i = 0; i < 12; i++) {
        tarn_splat splat = tarn_splat_defaults();
        splat.amount = amount;
        splat.radius = random_between(&random, 0.05f, 0.15f);
        for (int axis = 0; axis < 2; axis++) {
            splat.position[axis] = random_between(&random, 0.1f, 0.9f);
            splat.velocity[axis] = random_between(&random, -speed, speed);
        }
        assert_ok(tarn_fluid_splat(fluid, &splat));
    }
}

/* Slow and fast, between walls and with none. */
TEST(an_ideal_flow_gains_no_energy)
{
    int seconds = fixture.full ? 600 : 4;
    int cells = fixture.full ? 128 : 32;
    for (int seed = 0; seed < 4; seed += fixture.full ? 3 : 1) {
        tarn_fluid_params params = mapped_fluid(cells, cells, 1);
        params.dye_grid[0] = params.dye_grid[1] = 2;
        if (seed % 2)
            params.left = params.right = params.bottom = params.top = TARN_EDGE_PERIODIC;
        tarn_fluid *fluid = new_fluid(&params);
        add_random_splats(fluid, seed, seed / 2 ? 3 : 0.4f, 0);
        run_fluid(fluid, 1, STEP);
        double start = energy_of(fluid);
        double least = start;
        for (int look = 0; look < 20; look++) {
            run_fluid(fluid, 3 * seconds, STEP);
            double energy = energy_of(fluid);
            assert_below(energy / least, 1.0001);
            least = fmin(least, energy);
        }
        print_message("ideal flow %d: %.3f of the energy is left after %d s\n", seed, least / start,
                      seconds);
        /* The fast flow crosses several cells in a step, and over minutes loses most of its energy.
         */
        assert_above(least / start, fixture.full && seed / 2 ? 0.18 : 0.9);
    }
}

static double rms_change(grid before, grid after)
{
    grid change = grid_make(after.columns, after.rows, after.channels);
    for (size_t i = 0; i < grid_count(change); i++)
        change.values[i] = after.values[i] - before.values[i];
    return grid_rms(change);
}

/* Each step changes the dye and the velocity about as much as the one before. */
TEST(nothing_jumps_when_a_cycle_ends)
{
    tarn_fluid_params params = mapped_fluid(48, 48, 1);
    params.dye_grid[0] = params.dye_grid[1] = 96;
    tarn_fluid *fluid = new_fluid(&params);
    add_random_splats(fluid, 1, 1, 1);
    run_fluid(fluid, 10, STEP);
    grid fields[2];
    double changes[2] = {0};
    for (int step = 0; step < 40; step++) {
        run_fluid(fluid, 1, STEP);
        for (int field = TARN_FLUID_DYE; field <= TARN_FLUID_VELOCITY; field++) {
            grid now = read_fluid(fluid, (tarn_fluid_field)field);
            double change = step > 0 ? rms_change(fields[field], now) : 0;
            if (step > 1)
                assert_near(change / changes[field], 1, 0.09);
            fields[field] = now;
            changes[field] = change;
        }
    }
}

static double sharpness(grid dye)
{
    double sum = 0;
    EACH_CELL (dye, x, y) {
        double here = at(dye, x, y)[3];
        sum += pow(at(dye, max_int(x - 1, 0), y)[3] - here, 2) +
               pow(at(dye, x, max_int(y - 1, 0))[3] - here, 2);
    }
    return sum;
}

/* A pair of vortices draws its dye out into a thread, which is soon as thin as a texel. */
TEST(a_stretched_thread_does_not_pale_when_a_cycle_ends)
{
    tarn_fluid_params params = mapped_fluid(64, 32, 2);
    params.dye_grid[0] = 256;
    params.dye_grid[1] = 128;
    tarn_fluid *fluid = new_fluid(&params);
    tarn_splat splat = tarn_splat_defaults();
    splat.position[0] = splat.position[1] = 0.5f;
    splat.radius = 0.12f;
    splat.velocity[0] = 2;
    assert_ok(tarn_fluid_splat(fluid, &splat));
    run_fluid(fluid, 40, STEP);
    double before = sharpness(read_fluid(fluid, TARN_FLUID_DYE));
    double worst = 1;
    for (int step = 0; step < 64; step++) {
        run_fluid(fluid, 1, STEP);
        double now = sharpness(read_fluid(fluid, TARN_FLUID_DYE));
        worst = fmin(worst, now / before);
        before = now;
    }
    assert_above(worst, 0.94);
}

/* A cycle's first step has one pass more, for the curl that it starts from. */
TEST(every_step_runs_about_as_many_passes)
{
    tarn_fluid_params params = mapped_fluid(48, 48, 1);
    params.sleep = 0;
    tarn_fluid *fluid = new_fluid(&params);
    add_random_splats(fluid, 1, 1, 1);
    run_fluid(fluid, 2, STEP);
    int least = INT_MAX;
    int most = 0;
    for (int step = 0; step < 20; step++) {
        gpu_timing timings[64];
        assert_ok(tarn_gpu_profile_start(fixture.context));
        run_fluid(fluid, 1, STEP);
        int passes = 0;
        for (int i = tarn_gpu_profile_stop(fixture.context, timings, COUNT_OF(timings)); i > 0; i--)
            passes += timings[i - 1].calls;
        least = min_int(least, passes);
        most = max_int(most, passes);
    }
    assert_above(least, 20);
    assert_int_equal(most - least, 1);
}

TEST(the_four_stages_make_the_same_step)
{
    tarn_fluid_params params = mapped_fluid(48, 48, 1);
    params.sleep = 0;
    tarn_fluid *whole = new_fluid(&params);
    tarn_fluid *staged = new_fluid(&params);
    add_random_splats(whole, 1, 1, 1);
    add_random_splats(staged, 1, 1, 1);
    run_fluid(whole, 20, STEP);
    for (int i = 0; i < 4 * 20; i++)
        assert_ok(tarn_fluid_step_stage(staged, (tarn_fluid_stage)(i % 4), STEP));
    for (tarn_fluid_field field = TARN_FLUID_DYE; field <= TARN_FLUID_VELOCITY; field++) {
        assert_above(grid_rms(read_fluid(whole, field)), 0.01);
        assert_below(rms_change(read_fluid(whole, field), read_fluid(staged, field)), 0);
    }
}

static double uniform_drift(double x, double y, int axis)
{
    (void)x;
    (void)y;
    return axis ? 0.11 : 0.23;
}

/* The peak of a line of dye, two texels wide, that has drifted for five seconds. */
static double filament_peak(tarn_advection advection)
{
    tarn_fluid_params params = mapped_fluid(16, 16, 1);
    params.advection = (int32_t)advection;
    params.left = params.right = params.bottom = params.top = TARN_EDGE_PERIODIC;
    params.dye_grid[0] = params.dye_grid[1] = 64;
    tarn_fluid *fluid = start_flow(&params, uniform_drift);
    grid dye = grid_make(64, 64, 4);
    EACH_CELL (dye, x, y)
        at(dye, x, y)[3] = x / 2 == 5;
    write_fluid(fluid, TARN_FLUID_DYE, dye);
    run_fluid(fluid, 300, STEP);
    assert_near(grid_sum(read_fluid(fluid, TARN_FLUID_DYE)) / grid_sum(dye), 1, 1e-5);
    return grid_largest(read_fluid(fluid, TARN_FLUID_DYE));
}

TEST(a_filament_stays_thin)
{
    assert_above(filament_peak(TARN_ADVECTION_FLOW_MAP), 0.85);
    assert_below(filament_peak(TARN_ADVECTION_MACCORMACK), 0.3);
}

/* In a slow, smooth flow both methods are accurate, so they must agree on all else that happens. */
static tarn_fluid *eventful_run(tarn_advection advection, int half_dye)
{
    tarn_fluid_params params = mapped_fluid(64, 64, 1);
    params.advection = (int32_t)advection;
    params.half_dye = half_dye;
    params.conserve_dye = !half_dye;
    params.dye_fade = 0.8f;
    params.velocity_fade = 0.5f;
    params.buoyancy = 0.1f;
    tarn_fluid *fluid = new_fluid(&params);
    for (int step = 0; step < 45; step++) {
        if (step % 13 == 0)
            add_random_splats(fluid, step, 0.1f, 0.3f);
        for (int stage = 0; stage <= TARN_FLUID_STAGE_DYE; stage++) {
            if (step == 31 && stage == TARN_FLUID_STAGE_PROJECT) {
                params.grid[0] = params.grid[1] = params.dye_grid[0] = 72;
                assert_ok(tarn_fluid_set_params(fluid, &params));
            }
            if (step == 20 && stage == TARN_FLUID_STAGE_FORCES)
                write_fluid(fluid, TARN_FLUID_DYE, read_fluid(fluid, TARN_FLUID_DYE));
            assert_ok(tarn_fluid_step_stage(fluid, (tarn_fluid_stage)stage, STEP));
        }
    }
    return fluid;
}

TEST(splats_forces_fading_and_resizing_act_as_they_do_without_maps)
{
    for (int half_dye = 0; half_dye < 2; half_dye++) {
        tarn_fluid *plain = eventful_run(TARN_ADVECTION_MACCORMACK, half_dye);
        tarn_fluid *mapped = eventful_run(TARN_ADVECTION_FLOW_MAP, half_dye);
        for (int field = TARN_FLUID_DYE; field <= TARN_FLUID_VELOCITY; field++) {
            grid expected = read_fluid(plain, (tarn_fluid_field)field);
            assert_below(grid_distance(read_fluid(mapped, (tarn_fluid_field)field), expected) /
                             grid_largest(expected),
                         0.01);
        }
    }
}

GL_TEST_MAIN(GL_TEST(leapfrogging_vortices_stay_apart), GL_TEST(a_drifting_vortex_keeps_its_core),
             GL_TEST(an_ideal_flow_gains_no_energy), GL_TEST(nothing_jumps_when_a_cycle_ends),
             GL_TEST(a_stretched_thread_does_not_pale_when_a_cycle_ends),
             GL_TEST(every_step_runs_about_as_many_passes),
             GL_TEST(the_four_stages_make_the_same_step), GL_TEST(a_filament_stays_thin),
             GL_TEST(splats_forces_fading_and_resizing_act_as_they_do_without_maps))
