/* The lid-driven cavity: u up the middle, and v across it, at steady state. */
#include "support/fixture.h"
#include "support/plot.h"

#define STATIONS 15

/* Ghia, Ghia and Shin (1982), Re 100. */
static const double GHIA_U[STATIONS][2] = {
    {0.0547, -0.03717}, {0.0625, -0.04192}, {0.0703, -0.04775}, {0.1016, -0.06434},
    {0.1719, -0.10150}, {0.2813, -0.15662}, {0.4531, -0.21090}, {0.5000, -0.20581},
    {0.6172, -0.13641}, {0.7344, 0.00332},  {0.8516, 0.23151},  {0.9531, 0.68717},
    {0.9609, 0.73722},  {0.9688, 0.78871},  {0.9766, 0.84123}};
static const double GHIA_V[STATIONS][2] = {
    {0.0625, 0.09233},  {0.0703, 0.10091},  {0.0781, 0.10890},  {0.0938, 0.12317},
    {0.1563, 0.16077},  {0.2266, 0.17507},  {0.2344, 0.17527},  {0.5000, 0.05454},
    {0.8047, -0.24533}, {0.8594, -0.22445}, {0.9063, -0.16914}, {0.9453, -0.10313},
    {0.9531, -0.08864}, {0.9609, -0.07391}, {0.9688, -0.05906}};

/* Botella and Peyret (1998), Re 1000. */
static const double BOTELLA_U[STATIONS][2] = {
    {0.0547, -0.1812881}, {0.0625, -0.2023300}, {0.0703, -0.2228955}, {0.1016, -0.3004561},
    {0.1719, -0.3885691}, {0.2813, -0.2803696}, {0.4531, -0.1081999}, {0.5000, -0.0620561},
    {0.6172, 0.0570178},  {0.7344, 0.1886747},  {0.8516, 0.3372212},  {0.9531, 0.4723329},
    {0.9609, 0.5169277},  {0.9688, 0.5808359},  {0.9766, 0.6644227}};
static const double BOTELLA_V[STATIONS][2] = {
    {0.0625, 0.2807056},  {0.0703, 0.2962703},  {0.0781, 0.3099097},  {0.0938, 0.3330442},
    {0.1563, 0.3769189},  {0.2266, 0.3339924},  {0.2344, 0.3253592},  {0.5000, 0.0257995},
    {0.8047, -0.3202137}, {0.8594, -0.4264545}, {0.9063, -0.5264392}, {0.9453, -0.4103754},
    {0.9531, -0.3553213}, {0.9609, -0.2936869}, {0.9688, -0.2279225}};

typedef struct cavity {
    int reynolds, cells;
    double dt, seconds;
    const double (*reference[2])[2];
    const char *source;
} cavity;

static double profile_at(grid faces, int axis, double position)
{
    int cells = axis ? faces.columns : faces.rows;
    return axis ? grid_bilinear(faces, position * cells - 0.5, cells / 2.0)
                : grid_bilinear(faces, cells / 2.0, position * cells - 0.5);
}

static double largest_error(cavity setup, tarn_advection advection)
{
    tarn_fluid_params params = plain_fluid(setup.cells, setup.cells);
    params.left = params.right = params.bottom = params.top = TARN_EDGE_WALL;
    params.top_velocity[0] = 1;
    params.advection = (int32_t)advection;
    params.viscosity = 1 / (float)setup.reynolds;
    tarn_fluid *fluid = new_fluid(&params);
    run_fluid(fluid, (int)lround(setup.seconds / setup.dt), setup.dt);

    char name[32];
    char title[64];
    snprintf(name, sizeof name, "cavity-%d", setup.reynolds);
    snprintf(title, sizeof title, "Lid-driven cavity, Re %d", setup.reynolds);
    plot figure = {name,
                   title,
                   "y for u (blue), x for v (orange)",
                   "velocity / lid speed",
                   setup.source,
                   {0, 1},
                   {-0.6, 1},
                   {{0}},
                   {{0}}};
    grid errors = grid_make(STATIONS, 2, 1);
    for (int axis = 0; axis < 2; axis++) {
        grid faces = read_fluid(fluid, axis ? TARN_FLUID_V : TARN_FLUID_U);
        figure.lines[axis] = grid_make(2, setup.cells, 1);
        figure.dots[axis] = grid_make(2, STATIONS, 1);
        for (int i = 0; i < setup.cells; i++)
            set_point(figure.lines[axis], i, (i + 0.5) / setup.cells,
                      profile_at(faces, axis, (i + 0.5) / setup.cells));
        for (int i = 0; i < STATIONS; i++) {
            const double *station = setup.reference[axis][i];
            set_point(figure.dots[axis], i, station[0], station[1]);
            *at(errors, i, axis) = profile_at(faces, axis, station[0]) - station[1];
        }
    }
    if (advection == TARN_ADVECTION_MACCORMACK)
        write_plot(&figure);
    print_message("cavity, Re %d, %d cells, step %g, advection %d: largest error %.4f\n",
                  setup.reynolds, setup.cells, setup.dt, advection, grid_largest(errors));
    return grid_largest(errors);
}

TEST(the_cavity_at_re_100_matches_ghia)
{
    cavity setup = {100,
                    fixture.full ? 128 : 32,
                    fixture.full ? 1 / 120.0 : 1 / 30.0,
                    fixture.full ? 20 : 12,
                    {GHIA_U, GHIA_V},
                    "Ghia, Ghia and Shin 1982"};
    assert_below(largest_error(setup, TARN_ADVECTION_MACCORMACK), fixture.full ? 0.012 : 0.01);
    assert_below(largest_error(setup, TARN_ADVECTION_FLOW_MAP), fixture.full ? 0.012 : 0.01);
}

/* The quick form has far fewer cells across its thin boundary layers. */
TEST(the_cavity_at_re_1000_matches_botella)
{
    cavity setup = {1000,
                    fixture.full ? 128 : 48,
                    fixture.full ? 1 / 120.0 : 1 / 40.0,
                    fixture.full ? 60 : 30,
                    {BOTELLA_U, BOTELLA_V},
                    "Botella and Peyret 1998"};
    assert_below(largest_error(setup, TARN_ADVECTION_MACCORMACK), fixture.full ? 0.014 : 0.088);
    assert_below(largest_error(setup, TARN_ADVECTION_FLOW_MAP), fixture.full ? 0.014 : 0.088);
}

GL_TEST_MAIN(GL_TEST(the_cavity_at_re_100_matches_ghia),
             GL_TEST(the_cavity_at_re_1000_matches_botella))
