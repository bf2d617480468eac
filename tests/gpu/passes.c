/* Each pass of the fluid against the CPU, on grids that are odd and not square. */
#include "effects/fluid/solver/dye.h"
#include "effects/fluid/solver/project.h"
#include "effects/fluid/solver/velocity.h"
#include "gpu/reference.h"
#include "support/fixture.h"

#define DT 0.02
#define ROUNDING 2e-5

static const int SIZES[][4] = {{37, 22, 75, 41}, {9, 31, 9, 31}}; /* the grid, and the dye's */

typedef struct trial {
    tarn_fluid *fluid;
    flow flow;
    grid dye;
} trial;

/* The error allowed to advection. A GPU rounds bilinear weights to 8 bits; llvmpipe does not. */
static double advection_limit(void)
{
    return strstr(tarn_context_renderer(fixture.context), "llvmpipe") ? 2e-6 : 4e-3;
}

static tarn_fluid_params params_for(int size)
{
    tarn_fluid_params params = plain_fluid(SIZES[size][0], SIZES[size][1]);
    memcpy(params.dye_grid, &SIZES[size][2], sizeof params.dye_grid);
    params.width = 0.03f * (float)params.grid[0];
    params.conserve_dye = 0;
    return params;
}

/* Smooth, with some noise, and fast enough to cross cells in a step. */
static trial start(const tarn_fluid_params *params)
{
    trial subject = {new_fluid(params),
                     {.cell_size = params->width / (float)params->grid[0]},
                     grid_random(params->dye_grid[0], params->dye_grid[1], 4, 0.4f, 0.6f, 3)};
    for (int axis = 0; axis < 2; axis++) {
        subject.flow.along[axis] =
            grid_random(params->grid[0] + 1 - axis, params->grid[1] + axis, 1, -0.05f, 0.05f, axis);
        EACH_CELL (subject.flow.along[axis], x, y)
            *at(subject.flow.along[axis], x, y) += 2.5 * sin(0.11 * x + axis) *
                                                   cos(0.09 * y - 2 * axis) *
                                                   sin(PI * (axis ? y : x) / params->grid[axis]);
    }
    reference_close(&subject.flow);
    write_fluid(subject.fluid, TARN_FLUID_U, subject.flow.along[0]);
    write_fluid(subject.fluid, TARN_FLUID_V, subject.flow.along[1]);
    write_fluid(subject.fluid, TARN_FLUID_DYE, subject.dye);
    return subject;
}

static void run_pass(const trial *subject, void (*pass)(tarn_fluid *))
{
    subject->fluid->domain.dt = (float)DT;
    tarn_sources_gather(&subject->fluid->sources, &subject->fluid->setup.params, DT);
    tarn_context_begin(fixture.context);
    pass(subject->fluid);
    tarn_context_end(fixture.context);
}

static double flow_error(const trial *subject, flow expected)
{
    reference_close(&expected);
    return grid_distance(read_fluid(subject->fluid, TARN_FLUID_U), expected.along[0]) +
           grid_distance(read_fluid(subject->fluid, TARN_FLUID_V), expected.along[1]);
}

TEST(advection_matches_the_cpu)
{
    for (int i = 0; i < 2 * COUNT_OF(SIZES); i++) {
        tarn_fluid_params params = params_for(i / 2);
        bool maccormack = i % 2;
        params.advection = maccormack ? TARN_ADVECTION_MACCORMACK : TARN_ADVECTION_LINEAR;
        trial subject = start(&params);

        run_pass(&subject, tarn_fluid_advect_dye);
        const double scale[] = {(double)params.grid[0] / params.dye_grid[0],
                                (double)params.grid[1] / params.dye_grid[1]};
        grid dye = read_fluid(subject.fluid, TARN_FLUID_DYE);
        for (int channel = 0; channel < 4; channel++)
            assert_below(
                grid_distance(grid_channel(dye, channel),
                              reference_advect(grid_channel(subject.dye, channel), &subject.flow,
                                               (const double[]){scale[0] / 2, scale[1] / 2}, scale,
                                               DT, maccormack)),
                advection_limit());

        run_pass(&subject, tarn_fluid_advect_velocity);
        flow expected = subject.flow;
        for (int axis = 0; axis < 2; axis++)
            expected.along[axis] = reference_advect(subject.flow.along[axis], &subject.flow,
                                                    (const double[]){0.5 * axis, 0.5 - 0.5 * axis},
                                                    (const double[]){1, 1}, DT, maccormack);
        assert_below(flow_error(&subject, expected), advection_limit());
    }
}

TEST(dye_that_is_not_conserved_fades_as_it_is_carried_in_full_or_half_floats)
{
    for (int half = 0; half < 2; half++) {
        tarn_fluid_params params = params_for(1);
        params.advection = TARN_ADVECTION_LINEAR;
        params.dye_fade = 5;
        params.half_dye = half;
        trial subject = start(&params);
        run_pass(&subject, tarn_fluid_advect_dye);
        grid expected =
            reference_advect(grid_channel(subject.dye, 1), &subject.flow,
                             (const double[]){0.5, 0.5}, (const double[]){1, 1}, DT, false);
        EACH_CELL (expected, x, y)
            *at(expected, x, y) *= exp(-5 * DT);
        assert_below(
            grid_distance(grid_channel(read_fluid(subject.fluid, TARN_FLUID_DYE), 1), expected),
            fmax(advection_limit(), half * 1e-3));
    }
}

static tarn_splat some_splat(int number)
{
    tarn_splat splat = tarn_splat_defaults();
    splat.position[0] = 0.05f + 0.004f * (float)number;
    splat.position[1] = 0.5f - 0.007f * (float)number;
    splat.radius = 0.06f;
    splat.velocity[0] = 0.1f;
    splat.velocity[1] = -0.002f * (float)number;
    splat.color[1] = 0.5f;
    splat.amount = 0.1f;
    return splat;
}

static const float STROKE_END[] = {0.22f, 0.1f};
#define SPLATS (SPLAT_BATCH + 5) /* more than one pass takes; the last is a stroke */

static void add_splats(tarn_fluid *fluid)
{
    for (int i = 0; i < SPLATS; i++) {
        tarn_splat splat = some_splat(i);
        assert_ok(i < SPLATS - 1 ? tarn_fluid_splat(fluid, &splat)
                                 : tarn_fluid_stroke(fluid, &splat, STROKE_END));
    }
}

/* The stroke is summed as a thousand splats along its path. */
static double splat_weight(int number, double x, double y)
{
    tarn_splat splat = some_splat(number);
    int pieces = number < SPLATS - 1 ? 1 : 1000;
    double path[] = {STROKE_END[0] - splat.position[0], STROKE_END[1] - splat.position[1]};
    double sum = 0;
    for (int i = 0; i < pieces; i++) {
        double share = pieces > 1 ? (i + 0.5) / pieces : 0;
        sum += exp(-pow(hypot(x - splat.position[0] - share * path[0],
                              y - splat.position[1] - share * path[1]) /
                            splat.radius,
                        2));
    }
    return pieces > 1 ? sum * hypot(path[0], path[1]) / pieces / (splat.radius * sqrt(PI)) : sum;
}

TEST(fading_splats_and_the_last_pressure_match_the_cpu)
{
    for (int size = 0; size < COUNT_OF(SIZES); size++) {
        tarn_fluid_params params = params_for(size);
        params.velocity_fade = 3;
        trial subject = start(&params);
        grid pressure = grid_random(params.grid[0], params.grid[1], 1, -1, 1, 4);
        write_fluid(subject.fluid, TARN_FLUID_PRESSURE, pressure);
        add_splats(subject.fluid);
        run_pass(&subject, tarn_fluid_apply_forces);

        double h = subject.flow.cell_size;
        const grid pushes[] = {reference_pressure_push(&subject.flow, pressure, 0, DT),
                               reference_pressure_push(&subject.flow, pressure, 1, DT)};
        for (int axis = 0; axis < 2; axis++) {
            EACH_CELL (subject.flow.along[axis], x, y) {
                double *value = at(subject.flow.along[axis], x, y);
                *value = *value * exp(-3 * DT) + *at(pushes[axis], x, y);
                for (int i = 0; i < SPLATS; i++)
                    *value += some_splat(i).velocity[axis] *
                              splat_weight(i, (x + 0.5 * axis) * h, (y + 0.5 - 0.5 * axis) * h);
            }
        }
        assert_below(flow_error(&subject, subject.flow), ROUNDING);
    }
}

TEST(dye_sources_match_the_cpu)
{
    for (int size = 0; size < COUNT_OF(SIZES); size++) {
        tarn_fluid_params params = params_for(size);
        params.dye_fade = 2;
        params.conserve_dye = 1;
        trial subject = start(&params);
        add_splats(subject.fluid);
        run_pass(&subject, tarn_fluid_add_dye);

        const double color[] = {1, pow(0.555 / 1.055, 2.4), 1, 1};
        EACH_CELL (subject.dye, x, y) {
            double added = 0;
            for (int i = 0; i < SPLATS; i++)
                added += 0.1 * splat_weight(i, (x + 0.5) * params.width / subject.dye.columns,
                                            (y + 0.5) * subject.flow.cell_size * params.grid[1] /
                                                subject.dye.rows);
            for (int channel = 0; channel < 4; channel++)
                at(subject.dye, x, y)[channel] =
                    at(subject.dye, x, y)[channel] * exp(-2 * DT) + added * color[channel];
        }
        assert_below(grid_distance(read_fluid(subject.fluid, TARN_FLUID_DYE), subject.dye),
                     ROUNDING);
    }
}

TEST(confinement_buoyancy_and_a_force_texture_match_the_cpu)
{
    for (int size = 0; size < COUNT_OF(SIZES); size++) {
        tarn_fluid_params params = params_for(size);
        params.vorticity = 10;
        params.buoyancy = 0.7f;
        params.weight = 0.4f;
        trial subject = start(&params);
        assert_ok(tarn_fluid_set_force(
            subject.fluid, new_texture(grid_from_floats((const float[]){1, -2}, 1, 1, 2)), 3));
        run_pass(&subject, tarn_fluid_apply_forces);

        grid lift = grid_make(subject.dye.columns, subject.dye.rows, 1);
        EACH_CELL (lift, x, y) {
            const double *dye = at(subject.dye, x, y);
            *at(lift, x, y) =
                0.7 * dye[3] - 0.4 * (dye[3] - 0.2126 * dye[0] - 0.7152 * dye[1] - 0.0722 * dye[2]);
        }
        grid lifted = grid_make(params.grid[0], params.grid[1] + 1, 1);
        EACH_CELL (lifted, x, y) {
            double shift[2];
            reference_halfway_back(&subject.flow, 1, x, y, DT, shift);
            *at(lifted, x, y) =
                grid_bilinear(lift, (x + 0.5 + shift[0]) * lift.columns / params.grid[0] - 0.5,
                              (y + shift[1]) * lift.rows / params.grid[1] - 0.5);
        }
        reference_confine(&subject.flow, 10, DT);
        EACH_CELL (subject.flow.along[0], x, y)
            *at(subject.flow.along[0], x, y) += 3 * DT;
        EACH_CELL (subject.flow.along[1], x, y)
            *at(subject.flow.along[1], x, y) += DT * (*at(lifted, x, y) - 6);
        assert_below(flow_error(&subject, subject.flow), 4 * ROUNDING);
    }
}

/* The faces of one axis that are not on an edge, after backward Euler, solved to the end. */
static void diffuse_component(grid faces, int axis, double a, bool no_slip)
{
    grid b = grid_make(faces.columns - 2 + 2 * axis, faces.rows - 2 * axis, 1);
    EACH_CELL (b, x, y)
        *at(b, x, y) = *at(faces, x + 1 - axis, y + axis);
    double side = no_slip ? -1 : 1;
    grid solved = reference_jacobi(
        b, 1, (const double[]){a, a},
        axis ? (const double[]){side, side, 0, 0} : (const double[]){0, 0, side, side}, 2000);
    EACH_CELL (b, x, y)
        *at(faces, x + 1 - axis, y + axis) = *at(solved, x, y);
}

TEST(diffusion_matches_the_cpu_with_either_solver)
{
    for (int i = 0; i < 2 * COUNT_OF(SIZES); i++) {
        tarn_fluid_params params = params_for(i / 2);
        bool no_slip = i == 1 || i == 2;
        params.left = params.right = params.bottom = params.top =
            no_slip ? TARN_EDGE_WALL : TARN_EDGE_SLIP;
        params.solver = i % 2 ? TARN_SOLVER_JACOBI : TARN_SOLVER_MULTIGRID;
        params.iterations = i % 2 ? 400 : 7;
        params.viscosity = 0.2f;
        params.dye_diffusion = 0.03f;
        trial subject = start(&params);
        run_pass(&subject, tarn_fluid_diffuse_velocity);
        run_pass(&subject, tarn_fluid_diffuse_dye);

        double h = subject.flow.cell_size;
        for (int axis = 0; axis < 2; axis++)
            diffuse_component(subject.flow.along[axis], axis, 0.2 * DT / (h * h), no_slip);
        assert_below(flow_error(&subject, subject.flow), ROUNDING);

        const double a[] = {0.03 * DT * pow(params.dye_grid[0] / (h * params.grid[0]), 2),
                            0.03 * DT * pow(params.dye_grid[1] / (h * params.grid[1]), 2)};
        grid dye = read_fluid(subject.fluid, TARN_FLUID_DYE);
        for (int channel = 0; channel < 4; channel++)
            assert_below(grid_distance(grid_channel(dye, channel),
                                       reference_jacobi(grid_channel(subject.dye, channel), 1, a,
                                                        (const double[]){1, 1, 1, 1}, 500)),
                         ROUNDING);
    }
}

/* Too few iterations to converge, so that each sweep, restriction and prolongation must be right.
 */
TEST(projection_matches_the_cpu_sweep_for_sweep)
{
    for (int i = 0; i < 2 * COUNT_OF(SIZES); i++) {
        tarn_fluid_params params = params_for(i / 2);
        params.solver = i % 2 ? TARN_SOLVER_JACOBI : TARN_SOLVER_MULTIGRID;
        params.iterations = i % 2 ? 15 : 2;
        trial subject = start(&params);
        grid b = reference_divergence(&subject.flow);
        assert_below(grid_distance(read_fluid(subject.fluid, TARN_FLUID_DIVERGENCE), b),
                     10 * ROUNDING);
        run_pass(&subject, tarn_fluid_project);

        EACH_CELL (b, x, y)
            *at(b, x, y) *= -subject.flow.cell_size * subject.flow.cell_size / DT;
        grid pressure =
            i % 2 ? reference_jacobi(b, 0, (const double[]){1, 1}, (const double[]){1, 1, 1, 1}, 15)
                  : reference_multigrid(b, 2);
        grid found = read_fluid(subject.fluid, TARN_FLUID_PRESSURE);
        double constant = (grid_sum(found) - grid_sum(pressure)) / (double)grid_count(found);
        EACH_CELL (found, x, y)
            *at(found, x, y) -= constant;
        assert_below(grid_distance(found, pressure), ROUNDING * grid_largest(pressure));
        reference_subtract_gradient(&subject.flow, pressure, DT);
        assert_below(flow_error(&subject, subject.flow), 4 * ROUNDING);
    }
}

TEST(conserving_gives_back_what_advection_lost_and_makes_no_new_extreme)
{
    tarn_fluid_params params = params_for(0);
    trial plain = start(&params);
    params.conserve_dye = 1;
    trial subject = start(&params);
    run_pass(&plain, tarn_fluid_advect_dye);
    run_pass(&subject, tarn_fluid_advect_dye);
    run_pass(&subject, tarn_fluid_add_dye);

    for (int channel = 0; channel < 4; channel++) {
        double before = grid_sum(grid_channel(subject.dye, channel));
        grid after = grid_channel(read_fluid(subject.fluid, TARN_FLUID_DYE), channel);
        assert_near(grid_sum(after), before, 2e-3);
        assert_below(grid_largest(after), 0.6);
    }
    assert_above(fabs(grid_sum(read_fluid(plain.fluid, TARN_FLUID_DYE)) - grid_sum(subject.dye)),
                 0.5);
}

GL_TEST_MAIN(GL_TEST(advection_matches_the_cpu),
             GL_TEST(dye_that_is_not_conserved_fades_as_it_is_carried_in_full_or_half_floats),
             GL_TEST(fading_splats_and_the_last_pressure_match_the_cpu),
             GL_TEST(dye_sources_match_the_cpu),
             GL_TEST(confinement_buoyancy_and_a_force_texture_match_the_cpu),
             GL_TEST(diffusion_matches_the_cpu_with_either_solver),
             GL_TEST(projection_matches_the_cpu_sweep_for_sweep),
             GL_TEST(conserving_gives_back_what_advection_lost_and_makes_no_new_extreme))
