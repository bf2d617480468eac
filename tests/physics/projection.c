/* How much divergence multigrid leaves from a cold start. */
#include "support/fixture.h"

typedef enum source {
    NOISE,
    SMOOTH,
    SPLAT,
    SOURCE_COUNT
} source;

static void load_source(tarn_fluid *fluid, const tarn_fluid_params *params, source kind)
{
    tarn_fluid_reset(fluid);
    for (int axis = 0; axis < 2; axis++) {
        grid faces =
            grid_random(params->grid[0] + 1 - axis, params->grid[1] + axis, 1, -1, 1, axis);
        EACH_CELL (faces, x, y) {
            const double at_face[] = {(x + 0.5 * axis) / params->grid[0],
                                      (y + 0.5 - 0.5 * axis) / params->grid[1]};
            if (kind == SMOOTH)
                *at(faces, x, y) = sin(PI * at_face[axis]) * cos(PI * at_face[1 - axis]);
            if (kind == SPLAT)
                *at(faces, x, y) = exp(-pow(hypot(at_face[0] - 0.4, at_face[1] - 0.55) / 0.1, 2));
        }
        write_fluid(fluid, axis ? TARN_FLUID_V : TARN_FLUID_U, faces);
    }
}

/* The largest share of the divergence, in L2, that projection leaves of any source. The step is too
 * short to advect anything. */
static double share_left(tarn_fluid *fluid, const tarn_fluid_params *params, const char *name)
{
    double worst = 0;
    for (int kind = 0; kind < SOURCE_COUNT; kind++) {
        load_source(fluid, params, (source)kind);
        double before = 0;
        for (int part = TARN_FLUID_STAGE_ADVECT; part <= TARN_FLUID_STAGE_DYE; part++) {
            if (part == TARN_FLUID_STAGE_PROJECT)
                before = grid_rms(read_fluid(fluid, TARN_FLUID_DIVERGENCE));
            assert_ok(tarn_fluid_step_stage(fluid, (tarn_fluid_stage)part, 1e-9));
        }
        double left = grid_rms(read_fluid(fluid, TARN_FLUID_DIVERGENCE)) / before;
        worst = left <= worst ? worst : left;
    }
    print_message("%s, %dx%d, %d cycles: %.2g of the divergence is left\n", name, params->grid[0],
                  params->grid[1], params->iterations, worst);
    return worst;
}

static tarn_fluid_params cold_params(int columns, int rows, int cycles)
{
    tarn_fluid_params params = plain_fluid(columns, rows);
    params.dye_grid[0] = params.dye_grid[1] = 2;
    params.iterations = cycles;
    return params;
}

TEST(six_cycles_leave_under_four_ten_thousandths)
{
    int largest = fixture.full ? 1024 : 512;
    const int sizes[][2] = {{64, 64}, {250, 150}, {largest, largest}, {129, 65}, {301, 7}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        tarn_fluid_params params = cold_params(sizes[i][0], sizes[i][1], 6);
        assert_below(share_left(new_fluid(&params), &params, "closed"), 4e-4);
    }
}

TEST(open_and_periodic_edges_converge_as_well_on_odd_grids)
{
    tarn_fluid_params params = cold_params(131, 77, 6);
    params.right = TARN_EDGE_OUTFLOW;
    assert_below(share_left(new_fluid(&params), &params, "outflow"), 5e-5);
    params.bottom = params.top = TARN_EDGE_PERIODIC;
    params.left = params.right = TARN_EDGE_PERIODIC;
    assert_below(share_left(new_fluid(&params), &params, "periodic"), 1e-4);
}

static tarn_obstacle thin_wall(float x, float y, float length, float degrees)
{
    tarn_obstacle wall = tarn_obstacle_defaults();
    wall.shape = TARN_OBSTACLE_BOX;
    wall.position[0] = x;
    wall.position[1] = y;
    wall.size[0] = length;
    wall.size[1] = 1e-4f;
    wall.rotation_degrees = degrees;
    return wall;
}

TEST(ten_cycles_converge_among_thin_walls_and_sealed_pockets)
{
    tarn_obstacle disc = tarn_obstacle_defaults();
    disc.position[0] = disc.position[1] = 0.3f;
    const struct {
        const char *name;
        int count;
        tarn_obstacle obstacles[6];
    } cases[] = {
        {"disc", 1, {disc}},
        {"wall with a gap", 1, {thin_wall(0.47f, 0.45f, 0.9f, 90)}},
        {"sealed halves", 1, {thin_wall(0.43f, 0.5f, 2, 70)}},
        {"sealed pocket",
         5,
         {disc, thin_wall(0.6f, 0.41f, 0.32f, 0), thin_wall(0.6f, 0.71f, 0.32f, 0),
          thin_wall(0.45f, 0.56f, 0.32f, 90), thin_wall(0.75f, 0.56f, 0.32f, 90)}},
        {"maze",
         5,
         {thin_wall(0.17f, 0.42f, 0.86f, 90), thin_wall(0.34f, 0.58f, 0.86f, 90),
          thin_wall(0.52f, 0.42f, 0.86f, 90), thin_wall(0.67f, 0.58f, 0.86f, 90),
          thin_wall(0.85f, 0.42f, 0.86f, 90)}},
    };
    double worst = 0;
    for (int cells = 125; cells <= (fixture.full ? 1000 : 250); cells *= 2) {
        tarn_fluid_params params = cold_params(cells, cells, 10);
        tarn_fluid *fluid = new_fluid(&params);
        for (int i = 0; i < COUNT_OF(cases); i++) {
            assert_ok(tarn_fluid_set_obstacles(fluid, cases[i].obstacles, cases[i].count));
            double left = share_left(fluid, &params, cases[i].name);
            worst = left <= worst ? worst : left;
        }
    }
    assert_below(worst, fixture.full ? 1e-4 : 1e-5);
}

GL_TEST_MAIN(GL_TEST(six_cycles_leave_under_four_ten_thousandths),
             GL_TEST(open_and_periodic_edges_converge_as_well_on_odd_grids),
             GL_TEST(ten_cycles_converge_among_thin_walls_and_sealed_pockets))
