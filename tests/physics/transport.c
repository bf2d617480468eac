/* What happens to dye and to energy over many steps. */
#include "bench/cases.h"
#include "support/fixture.h"
#include "support/plot.h"

static double total_dye(tarn_fluid *fluid)
{
    return grid_sum(grid_channel(read_fluid(fluid, TARN_FLUID_DYE), 3));
}

/* Zalesak (1979). The rigid rotation is put back before each step's dye stage. */
static double slotted_disk_error(tarn_advection advection, int cells, int steps)
{
    tarn_fluid_params params = plain_fluid(16, 16); /* bilinear interpolation of it is exact */
    params.dye_grid[0] = params.dye_grid[1] = cells;
    params.advection = (int32_t)advection;
    params.conserve_dye = advection != TARN_ADVECTION_LINEAR;
    tarn_fluid *fluid = new_fluid(&params);
    grid disk = grid_make(cells, cells, 4);
    EACH_CELL (disk, x, y)
        at(disk, x, y)[3] = slotted_disk_covers((x + 0.5) / cells, (y + 0.5) / cells);
    write_fluid(fluid, TARN_FLUID_DYE, disk);
    grid spin = grid_make(17, 17, 2);
    EACH_CELL (spin, x, y) {
        at(spin, x, y)[0] = 0.5 - (y + 0.5) / 16;
        at(spin, x, y)[1] = (x + 0.5) / 16 - 0.5;
    }
    GLuint rotation = new_texture(spin);

    for (int i = 0; i < 4 * steps; i++) {
        if (i % 4 == TARN_FLUID_STAGE_DYE)
            assert_ok(tarn_fluid_replace(fluid, TARN_FLUID_VELOCITY, rotation));
        assert_ok(tarn_fluid_step_stage(fluid, (tarn_fluid_stage)(i % 4), 2 * PI / steps));
    }
    grid turned = read_fluid(fluid, TARN_FLUID_DYE);
    double error = 0;
    for (size_t i = 0; i < grid_count(disk); i++)
        error += fabs(turned.values[i] - disk.values[i]);
    assert_below(grid_largest(turned), 1);
    return error / grid_sum(disk);
}

TEST(the_slotted_disk_comes_back_with_under_half_the_error_of_linear_advection)
{
    int cells = fixture.full ? 256 : 128;
    double linear = slotted_disk_error(TARN_ADVECTION_LINEAR, cells, 2 * cells);
    double maccormack = slotted_disk_error(TARN_ADVECTION_MACCORMACK, cells, 2 * cells);
    print_message("slotted disk, %d cells: L1 error %.3f, and %.3f with linear advection\n", cells,
                  maccormack, linear);
    assert_below(maccormack, linear / 2);
    assert_below(maccormack, fixture.full ? 0.21 : 0.33);
    double mapped = slotted_disk_error(TARN_ADVECTION_FLOW_MAP, cells, 2 * cells);
    print_message("and %.3f with flow maps\n", mapped);
    assert_below(mapped, fixture.full ? 0.09 : 0.135);
}

TEST(hard_stirring_keeps_the_total_dye)
{
    plot figure = {"dye",      "Total dye under hard stirring (orange: conserve_dye off)",
                   "seconds",  "total / initial",
                   "exact",    {0, 5},
                   {0.6, 1.4}, {{0}},
                   {{0}}};
    double worst[2] = {0};
    for (int off = 0; off <= fixture.full; off++) {
        struct world *running =
            new_world("[fluid]\n%sdye_fade = 0\nvelocity_fade = 0\nconserve_dye = %d\nstir "
                      "= 6\nstir_interval = 0.15\nstir_radius = 0.08\nstir_dye = 0\n"
                      "[splat blob]\nradius = 0.12\nvelocity = 5 2\n",
                      fixture.full ? "" : "grid = 64 32\n", !off);
        run_world(running, running->step);
        double start = total_dye(world_fluid(running));
        figure.lines[off] = grid_make(2, 20, 1);
        for (int i = 0; i < 20; i++) {
            run_world(running, 0.25);
            double share = total_dye(world_fluid(running)) / start;
            worst[off] = fabs(share - 1) <= worst[off] ? worst[off] : fabs(share - 1);
            set_point(figure.lines[off], i, 0.25 * (i + 1), share);
        }
        assert_above(grid_largest(read_fluid(world_fluid(running), TARN_FLUID_VELOCITY)), 2);
        print_message("hard stirring, conserve_dye %s: the total strays by %.3g%%\n",
                      off ? "off" : "on", 100 * worst[off]);
    }
    figure.dots[0] = grid_from_floats((const float[]){0, 1, 1, 1, 2, 1, 3, 1, 4, 1, 5, 1}, 2, 6, 1);
    write_plot(&figure);
    assert_below(worst[0], 2e-6);
}

TEST(dye_that_rides_flow_maps_is_conserved_among_obstacles)
{
    struct world *running = new_world(
        "[fluid]\ngrid = 64 32\ndye_grid = 192 96\nadvection = flow_map\ndye_fade = 0\nstir = 4\n"
        "stir_interval = 0.15\nstir_radius = 0.08\nstir_dye = 0\n[splat blob]\nradius = 0.12\n"
        "velocity = 5 2\n[obstacle paddle]\nposition = 0.3 0.5\nsize = 0.3 0.05\nspin_degrees = "
        "90\n");
    run_world(running, running->step);
    double start = total_dye(world_fluid(running));
    for (int i = 0; i < 20; i++) {
        run_world(running, 7 / 60.0);
        assert_near(total_dye(world_fluid(running)) / start, 1, 2e-6);
        assert_below(grid_largest(read_fluid(world_fluid(running), TARN_FLUID_DYE)), 1);
    }
}

/* With the default fading and confinement; and with neither, when only the grid takes energy away.
 */
TEST(long_stirring_of_one_spot_stays_bounded_and_then_dies_down)
{
    double seconds = fixture.full ? 600 : 10;
    for (int plain = 0; plain < 2; plain++) {
        struct world *running =
            new_world("[scene]\nstep = 1/%d\n[fluid]\ngrid = %s\ndye_grid = 32 16\n%s[emitter "
                      "jet]\nuntil = %g\nposition = 0.5 0.45\nvelocity = 40 5\n",
                      fixture.full ? 60 : 30, fixture.full ? "256 128" : "48 24",
                      plain ? "vorticity = 0\nvelocity_fade = 0\n" : "", seconds);
        double fastest = 0;
        for (int i = 0; i < 20; i++) {
            run_world(running, seconds / 20);
            double speed = grid_largest(read_fluid(world_fluid(running), TARN_FLUID_VELOCITY));
            assert_below(speed, 5);
            fastest = fmax(fastest, speed);
        }
        double stirred = grid_rms(read_fluid(world_fluid(running), TARN_FLUID_VELOCITY));
        run_world(running, fixture.full ? 60 : 20);
        double after = grid_rms(read_fluid(world_fluid(running), TARN_FLUID_VELOCITY));
        print_message("stirring for %g s, fading %s: fastest %.2f m/s; rms speed %.2g, and %.2g "
                      "after the rest\n",
                      seconds, plain ? "off" : "on", fastest, stirred, after);
        assert_below(after, stirred * (plain ? 1 : 0.01));
    }
}

static void splat_violently(tarn_advection advection)
{
    tarn_fluid_params params = plain_fluid(48, 32);
    params.advection = (int32_t)advection;
    params.vorticity = 100;
    tarn_fluid *fluid = new_fluid(&params);
    tarn_splat splat = tarn_splat_defaults();
    splat.position[0] = splat.position[1] = 0.3f;
    splat.velocity[0] = 1e6f;
    assert_refused(tarn_fluid_splat(fluid, &splat), "splat.velocity");
    splat.velocity[0] = 1000;
    assert_ok(tarn_fluid_splat(fluid, &splat));
    run_fluid(fluid, 60, 1 / 60.0);
    assert_below(grid_largest(read_fluid(fluid, TARN_FLUID_VELOCITY)), 20);
    assert_below(grid_largest(read_fluid(fluid, TARN_FLUID_DYE)), 1);
}

TEST(a_violent_splat_is_refused_or_survived)
{
    splat_violently(TARN_ADVECTION_MACCORMACK);
    splat_violently(TARN_ADVECTION_FLOW_MAP);
}

/* The disc drives a jet out of a corner as the gap closes, which is as fast in a thin fluid. */
TEST(a_squeezed_fluid_keeps_to_the_obstacles_pace_however_thick)
{
    static const struct {
        const char *keys;
        double speed, most; /* of its fastest part, and the fluid's over that */
    } SQUEEZERS[] = {{"position = 1.7 0.7\nvelocity = 0.2 0.2", 0.283, 4.2},
                     {"position = 0.5 0.5\nsize = 0.1 2\nvelocity = 0.3 0\nuntil = 1", 0.3, 1.1},
                     {"size = 1.2 0.05\nspin_degrees = 45", 0.471, 1.8},
                     {"size = 0.1 2\nswing = 0.1 0", 0.314, 1.1}};
    static const char *const FLUIDS[] = {"viscosity = 0", "viscosity = 100",
                                         "viscosity = 0.1\nadvection = flow_map"};
    for (int i = 0; i < 3 * COUNT_OF(SQUEEZERS); i++) {
        struct world *running = new_world("[scene]\nstep = 1/30\n[fluid]\ngrid = 64 32\ndye_grid = "
                                          "2 2\n%s\n[obstacle squeezer]\n%s\n",
                                          FLUIDS[i % 3], SQUEEZERS[i / 3].keys);
        double fastest = 0;
        for (int step = 0; step < 50; step++) {
            run_world(running, running->step);
            double speed = grid_largest(read_fluid(world_fluid(running), TARN_FLUID_VELOCITY));
            fastest = speed <= fastest ? fastest : speed;
        }
        assert_below(fastest / SQUEEZERS[i / 3].speed, SQUEEZERS[i / 3].most);
    }
}

TEST(still_fluid_stays_exactly_still)
{
    struct world *running =
        new_world("[fluid]\ngrid = 45 31\nviscosity = 0.01\ndye_fade = 0\nbottom = "
                  "wall\n[obstacle rock]\n[splat dab]\nposition = 0.4 0.4\nradius = 0.2\n");
    run_world(running, running->step);
    grid before = read_fluid(world_fluid(running), TARN_FLUID_DYE);
    run_world(running, 0.5);
    assert_above(grid_sum(before), 1);
    assert_below(grid_largest(read_fluid(world_fluid(running), TARN_FLUID_VELOCITY)), 0);
    assert_below(grid_largest(read_fluid(world_fluid(running), TARN_FLUID_PRESSURE)), 0);
    assert_below(grid_distance(read_fluid(world_fluid(running), TARN_FLUID_DYE), before), 0);
}

TEST(no_dye_crosses_a_thin_wall_at_any_angle)
{
    static const int ANGLES[] = {90, 45, 68};
    for (int i = 0; i < 2 * COUNT_OF(ANGLES); i++) {
        struct world *running = new_world(
            "[fluid]\ngrid = 48 32\ndye_grid = %s\ndye_diffusion = %g\nadvection = %s\nstir = "
            "8\nstir_interval = 0.1\nstir_radius = 0.15\nstir_dye = 0\n"
            "[obstacle wall]\nsize = 4 0.0001\nrotation_degrees = %d\n[splat "
            "dab]\nposition = 0.6 0.9\nradius = 0.2\nvelocity = 9 -4\n",
            i % 3 == 1 ? "48 32" : "130 75", i == 2 ? 0.005 : 0, i < 3 ? "maccormack" : "flow_map",
            ANGLES[i % 3]);
        run_world(running, 1);
        grid dye = read_fluid(world_fluid(running), TARN_FLUID_DYE);
        double angle = ANGLES[i % 3] * PI / 180;
        double beside = 0;
        EACH_CELL (dye, x, y) {
            double past = ((x + 0.5) / dye.columns - 0.5) * 2 * sin(angle) -
                          ((y + 0.5) / dye.rows - 0.5) * 4 / 3 * cos(angle);
            if (past > 0.03)
                assert_below(at(dye, x, y)[3], 0);
            beside += past > -0.1 ? at(dye, x, y)[3] : 0;
        }
        assert_above(beside, 3);
    }
}

/* The dye's path crosses 150 cells of open fluid, with a solid beside it or across it. */
TEST(a_long_backtrace_passes_a_solid_and_stops_at_one)
{
    for (int is_blocked = 0; is_blocked < 2; is_blocked++) {
        tarn_fluid_params params = plain_fluid(256, 32);
        params.conserve_dye = 0;
        tarn_fluid *fluid = new_fluid(&params);
        tarn_obstacle post = tarn_obstacle_defaults();
        post.radius = 2.0f / 256;
        post.position[0] = 60.0f / 256;
        post.position[1] = (is_blocked ? 16.0f : 28.0f) / 256;
        assert_ok(tarn_fluid_set_obstacles(fluid, &post, 1));
        grid dye = grid_make(256, 32, 4);
        grid speeds = grid_make(257, 32, 1);
        EACH_CELL (speeds, x, y) {
            at(dye, x, y)[3] = min_int(x, 255);
            *at(speeds, x, y) = 150.0 / 256;
        }
        write_fluid(fluid, TARN_FLUID_DYE, dye);
        for (int stage = 0; stage < TARN_FLUID_STAGE_DYE; stage++)
            assert_ok(tarn_fluid_step_stage(fluid, (tarn_fluid_stage)stage, 1));
        write_fluid(fluid, TARN_FLUID_U, speeds);
        assert_ok(tarn_fluid_step_stage(fluid, TARN_FLUID_STAGE_DYE, 1));
        assert_near(at(read_fluid(fluid, TARN_FLUID_DYE), 200, 16)[3], is_blocked ? 62 : 50, 0.01);
    }
}

/* A step of this fading is less than a half float can hold. */
TEST(half_float_dye_fades_at_the_set_rate_whatever_the_step)
{
    for (int i = 0; i < 4; i++) {
        tarn_fluid_params params = plain_fluid(16, 8);
        params.half_dye = 1;
        params.dye_fade = 0.1f;
        params.conserve_dye = i % 2;
        params.dye_diffusion = i == 0 ? 1e-4f : 0;
        tarn_fluid *fluid = new_fluid(&params);
        write_fluid(fluid, TARN_FLUID_DYE, grid_random(16, 8, 4, 0.1f, 2, i));
        double start = grid_sum(read_fluid(fluid, TARN_FLUID_DYE));
        int rate = i / 2 ? 240 : 60;
        run_fluid(fluid, 2 * rate, 1.0 / rate);
        assert_near(grid_sum(read_fluid(fluid, TARN_FLUID_DYE)) / start / exp(-0.2), 1, 0.002);
    }
}

GL_TEST_MAIN(GL_TEST(the_slotted_disk_comes_back_with_under_half_the_error_of_linear_advection),
             GL_TEST(hard_stirring_keeps_the_total_dye),
             GL_TEST(dye_that_rides_flow_maps_is_conserved_among_obstacles),
             GL_TEST(long_stirring_of_one_spot_stays_bounded_and_then_dies_down),
             GL_TEST(a_violent_splat_is_refused_or_survived),
             GL_TEST(a_squeezed_fluid_keeps_to_the_obstacles_pace_however_thick),
             GL_TEST(still_fluid_stays_exactly_still),
             GL_TEST(no_dye_crosses_a_thin_wall_at_any_angle),
             GL_TEST(a_long_backtrace_passes_a_solid_and_stops_at_one),
             GL_TEST(half_float_dye_fades_at_the_set_rate_whatever_the_step))
