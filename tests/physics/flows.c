/* Flows with exact or published answers. */
#include "support/fixture.h"
#include "support/plot.h"

/* Returns the measured rate of decay over the exact one. */
static double taylor_green(tarn_advection advection, int cells, double stiffness, double dt,
                           const char *name)
{
    const double k = 2 * PI;
    const double amplitude = 0.1;
    tarn_fluid_params params = plain_fluid(cells, cells);
    params.left = params.right = params.bottom = params.top = TARN_EDGE_PERIODIC;
    params.advection = (int32_t)advection;
    params.viscosity = (float)(stiffness / dt / cells / cells);
    tarn_fluid *fluid = new_fluid(&params);
    for (int axis = 0; axis < 2; axis++) {
        grid faces = grid_make(cells + 1 - axis, cells + axis, 1);
        EACH_CELL (faces, x, y)
            *at(faces, x, y) =
                amplitude * (axis ? sin(k * (x + 0.5) / cells) * cos(k * y / cells)
                                  : -cos(k * x / cells) * sin(k * (y + 0.5) / cells));
        write_fluid(fluid, axis ? TARN_FLUID_V : TARN_FLUID_U, faces);
    }

    enum {
        SAMPLES = 8
    };
    double rate = 2 * params.viscosity * k * k;
    int steps = max_int((int)((fixture.full ? 2 : 0.2) / (rate * dt * SAMPLES)), 1);
    plot figure = {name,
                   "Taylor-Green vortex",
                   "2 ν k² t",
                   "speed / initial speed",
                   "exp(-2 ν k² t)",
                   {0, 2},
                   {0, 1},
                   {grid_make(2, SAMPLES + 1, 1)},
                   {grid_make(2, SAMPLES + 1, 1)}};
    double start = grid_rms(read_fluid(fluid, TARN_FLUID_VELOCITY));
    double left = 1;
    for (int i = 0; i <= SAMPLES; i++) {
        run_fluid(fluid, i > 0 ? steps : 0, dt);
        left = grid_rms(read_fluid(fluid, TARN_FLUID_VELOCITY)) / start;
        set_point(figure.lines[0], i, rate * dt * steps * i, left);
        set_point(figure.dots[0], i, rate * dt * steps * i, exp(-rate * dt * steps * i));
    }
    if (name)
        write_plot(&figure);
    double ratio = -log(left) / (rate * dt * steps * SAMPLES);
    print_message("Taylor-Green, %d cells, stiffness %g: the rate is off by %.2f%%\n", cells,
                  stiffness, 100 * (ratio - 1));
    return ratio;
}

TEST(a_taylor_green_vortex_decays_at_the_exact_rate)
{
    assert_near(taylor_green(TARN_ADVECTION_MACCORMACK, 64, 0.4, 0.01, NULL), 1, 0.008);
    assert_near(taylor_green(TARN_ADVECTION_MACCORMACK, 512, 50, 0.001, "taylor-green"), 1, 0.011);
    assert_near(taylor_green(TARN_ADVECTION_FLOW_MAP, 64, 0.4, 0.01, NULL), 1, 0.008);
    if (fixture.full)
        assert_near(taylor_green(TARN_ADVECTION_FLOW_MAP, 512, 50, 0.001, NULL), 1, 0.011);
}

/* A uniform inflow must become the parabola. Returns the largest error over the peak. */
static double poiseuille(double stiffness, int steps, const char *name)
{
    enum {
        ROWS = 25,
        COLUMNS = 99
    };
    const double dt = 0.02;
    tarn_fluid_params params = plain_fluid(COLUMNS, ROWS);
    params.width = (float)COLUMNS / ROWS;
    params.left = TARN_EDGE_INFLOW;
    params.left_velocity[0] = 1;
    params.right = TARN_EDGE_OUTFLOW;
    params.bottom = params.top = TARN_EDGE_WALL;
    params.viscosity = (float)(stiffness / dt / ROWS / ROWS);
    tarn_fluid *fluid = new_fluid(&params);
    run_fluid(fluid, steps, dt);

    grid u = read_fluid(fluid, TARN_FLUID_U);
    grid errors = grid_make(1, ROWS, 1);
    plot figure = {name,
                   "Poiseuille flow",
                   "y / height",
                   "u / mean speed",
                   "the exact parabola",
                   {0, 1},
                   {0, 1.6},
                   {grid_make(2, ROWS, 1)},
                   {grid_make(2, ROWS, 1)}};
    for (int y = 0; y < ROWS; y++) {
        double place = (y + 0.5) / ROWS;
        *at(errors, 0, y) = (*at(u, 75, y) - 6 * place * (1 - place)) / 1.5;
        set_point(figure.lines[0], y, place, *at(u, 75, y));
        set_point(figure.dots[0], y, place, 6 * place * (1 - place));
    }
    if (name)
        write_plot(&figure);

    /* The pressure falls by 12 nu U / H² a metre. */
    grid pressure = read_fluid(fluid, TARN_FLUID_PRESSURE);
    assert_near((*at(pressure, 60, 12) - *at(pressure, 85, 12)) / (12 * params.viscosity), 1, 0.01);
    print_message("Poiseuille, stiffness %g: largest error %.2f%%\n", stiffness,
                  100 * grid_largest(errors));
    return grid_largest(errors);
}

TEST(channel_flow_becomes_poiseuilles_parabola_from_thin_to_thick)
{
    assert_below(poiseuille(1, 200, NULL), 0.004);
    assert_below(poiseuille(50, 60, "poiseuille"), 0.004);
    assert_below(poiseuille(2000, 200, NULL), 0.004);
}

TEST(walls_made_of_obstacles_hold_the_fluid_as_edges_do)
{
    struct world *running = new_world(
        "[fluid]\ngrid = 96 32\nwidth = 3\nviscosity = 1\nvorticity = 0\nvelocity_fade = 0\n"
        "left = inflow\nleft_velocity = 1 0\nright = outflow\n"
        "[obstacle low]\nposition = 1.5 0\nsize = 4 0.25\n[obstacle high]\nposition = 1.5 1\nsize "
        "= 4 0.25\n");
    run_world(running, 1);
    grid u = read_fluid(world_fluid(running), TARN_FLUID_U);
    for (int y = 4; y < 28; y++)
        assert_near(*at(u, 70, y), 6 * (y - 3.5) / 24 * (1 - (y - 3.5) / 24), 0.005);
}

/* Schäfer and Turek (1996), case 2D-2. The quick form has 10 cells across the cylinder. */
static double strouhal_number(const char *advection, const char *name)
{
    int scale = fixture.full ? 2 : 1;
    struct world *running =
        new_world("[scene]\nstep = 1/%d\n[fluid]\ngrid = %d %d\nwidth = 2.2\nviscosity = "
                  "0.001\nvorticity = 0\nvelocity_fade = 0\nadvection = %s\n"
                  "left = inflow\nleft_velocity = 1.5 0\ninflow_profile = parabolic\nright = "
                  "outflow\nbottom = wall\ntop = wall\n"
                  "[obstacle cylinder]\nposition = 0.2 0.2\nradius = 0.05\n"
                  "[splat nudge]\nat = 0.2\nposition = 0.3 0.2\nvelocity = 0 1\namount = 0\n",
                  200 * scale, 220 * scale, 41 * scale, advection);
    assert_ok(tarn_fluid_set_probes(world_fluid(running), (const float[]){0.45f, 0.2f}, 1));
    run_world(running, fixture.full ? 6 : 1.6);

    int steps = (int)world_steps_in(running, fixture.full ? 2 : 1.1);
    plot figure = {name,
                   "Cylinder in a channel, Re 100",
                   "seconds",
                   "v behind the cylinder, m/s",
                   "crossings at St = 0.30",
                   {0, 2},
                   {-1.2, 1.2},
                   {grid_make(2, steps, 1)},
                   {grid_make(2, 0, 1)}};
    double crossings[2] = {0}; /* the first and the last, going up */
    int count = 0;
    float before = 0;
    for (int i = 0; i < steps; i++) {
        float velocity[2];
        run_world(running, running->step);
        require(tarn_fluid_read_probes(world_fluid(running), velocity, 1) == 1);
        if (before < 0 && velocity[1] >= 0)
            crossings[count++ > 0] =
                ((double)i - velocity[1] / (velocity[1] - before)) * running->step;
        before = velocity[1];
        set_point(figure.lines[0], i, i * running->step, before);
    }
    figure.dots[0] = grid_make(2, count, 1);
    for (int i = 0; i < count; i++)
        set_point(figure.dots[0], i, crossings[0] + i / 3.0, 0);
    if (name)
        write_plot(&figure);

    double strouhal = 0.1 * (count - 1) / (crossings[1] - crossings[0]);
    print_message("cylinder, %s: Strouhal number %.4f\n", advection, strouhal);
    return strouhal;
}

TEST(a_cylinder_sheds_vortices_at_the_published_rate)
{
    assert_near(strouhal_number("maccormack", "cylinder"), 0.30, fixture.full ? 0.009 : 0.022);
    assert_near(strouhal_number("flow_map", NULL), 0.30, fixture.full ? 0.009 : 0.022);
}

GL_TEST_MAIN(GL_TEST(a_taylor_green_vortex_decays_at_the_exact_rate),
             GL_TEST(channel_flow_becomes_poiseuilles_parabola_from_thin_to_thick),
             GL_TEST(walls_made_of_obstacles_hold_the_fluid_as_edges_do),
             GL_TEST(a_cylinder_sheds_vortices_at_the_published_rate))
