/* Cell-centred multigrid V-cycles. With solids, which the coarse levels only approximate, each
 * cycle preconditions a step of conjugate residuals. */
#include "solve/elliptic.h"

#include "core/numeric.h"

#include <string.h>

#define SWEEPS_DOWN 2
#define SWEEPS_UP 2
#define DOUBLINGS 12
#define SLIVER 0.3f
#define MAX_COARSEST_SWEEPS 32
/* Where stiffness over mass is under this, sweeps converge fast with no coarser level. */
#define EASY_STIFFNESS 0.5f

typedef struct solve {
    elliptic_solver *solver;
    const elliptic_equation *equation;
} solve;

static float mass_at(const solve *job, int depth)
{
    return ldexpf(job->equation->mass, 2 * depth);
}

#define LEVEL_INPUTS(job, level, depth)                                                         \
    GPU_FIELD("solution", (level)->solution.now), GPU_FIELD("right_side", (level)->right_side), \
        GPU_ARRAY("cells", (level)->cells, 2), GPU_ARRAY("spacing", (level)->spacing, 8),       \
        GPU_FLOATS("mass", mass_at(job, depth)),                                                \
        GPU_ARRAY("stiffness", (job)->equation->stiffness, 2),                                  \
        GPU_FIELD("west_openness", (level)->west_openness),                                     \
        GPU_FIELD("south_openness", (level)->south_openness),                                   \
        GPU_FIELD("anchors", (level)->anchors)

static void relax(const solve *job, int depth, int sweeps, bool from_zero)
{
    elliptic_solver *solver = job->solver;
    elliptic_level *level = &solver->levels[depth];
    if (from_zero) {
        tarn_gpu_advance(solver->relax_from_zero, &level->solution,
                         GPU_INPUTS(LEVEL_INPUTS(job, level, depth)));
        sweeps -= solver->shape.jacobi ? 1 : 2;
    }
    for (int i = 0; i < sweeps; i++)
        tarn_gpu_advance(solver->relax, &level->solution,
                         GPU_INPUTS(LEVEL_INPUTS(job, level, depth)));
}

static void run_tiles(const gpu_program *program, const gpu_field *first, const gpu_field *second,
                      const gpu_input *inputs)
{
    tarn_gpu_run_tiles(program, first, second, TILE_WIDTH - 4, TILE_HEIGHT - 4, inputs);
}

/* Pre-smooths, and restricts the residual to the next coarser level. After the first cycle,
 * pressure is smooth enough to skip the pre-smoothing; diffusion is not. */
static void descend(const solve *job, int depth, bool from_zero)
{
    const elliptic_solver *solver = job->solver;
    const elliptic_level *fine = &solver->levels[depth];
    bool is_fused = solver->descend && from_zero;
    if (!is_fused)
        relax(job, depth, from_zero || job->equation->mass > 0 ? SWEEPS_DOWN : 0, from_zero);

    const gpu_field *residual = solver->shape.weighted ? &fine->solution.next : &fine[1].right_side;
    const gpu_input *inputs = GPU_INPUTS(LEVEL_INPUTS(job, fine, depth));
    if (is_fused)
        run_tiles(solver->descend, &fine->solution.now, residual, inputs);
    else
        tarn_gpu_run(solver->shape.weighted ? solver->residual : solver->restrict_residual,
                     residual, inputs);
    if (solver->shape.weighted)
        tarn_gpu_run(solver->gather, &fine[1].right_side,
                     GPU_INPUTS(GPU_FIELD("source", *residual), GPU_FIELD("parents", fine->parents),
                                GPU_FLOATS("resistance", 0), GPU_GROUP(inputs)));
}

/* Prolongs the coarser level's correction, and post-smooths. Coarse levels take one sweep less,
 * since each finer level smooths again, unless the last cell is a sliver, which converges more
 * slowly. */
static void ascend(const solve *job, int depth)
{
    elliptic_level *fine = &job->solver->levels[depth];
    const elliptic_level *coarse = fine + 1;
    bool has_sliver = fminf(fine->spacing[0][3], fine->spacing[1][3]) < SLIVER;
    int sweeps = depth == 0 || has_sliver ? SWEEPS_UP : SWEEPS_UP - 1;
    if (!job->solver->ascend) {
        tarn_gpu_advance(job->solver->prolong, &fine->solution,
                         GPU_INPUTS(GPU_FIELD("solution", fine->solution.now),
                                    GPU_FIELD("correction", coarse->solution.now),
                                    GPU_FIELD("parents", fine->parents),
                                    LEVEL_INPUTS(job, coarse, depth + 1)));
        relax(job, depth, sweeps, false);
        return;
    }
    float spacing[2][8];
    memcpy(spacing[0], fine->spacing, sizeof spacing[0]);
    memcpy(spacing[1], coarse->spacing, sizeof spacing[1]);
    run_tiles(job->solver->ascend, &fine->solution.next, NULL,
              GPU_INPUTS(GPU_FIELD("correction", coarse->solution.now), GPU_INTS("sweeps", sweeps),
                         GPU_INTS("level_cells", fine->cells[0], fine->cells[1], coarse->cells[0],
                                  coarse->cells[1]),
                         GPU_ARRAY("level_spacing", spacing, 16), LEVEL_INPUTS(job, fine, depth)));
    gpu_swap(&fine->solution);
}

/* Inverts the coarsest operator by repeated squaring of the Jacobi iteration matrix. */
static void invert(const solve *job, int depth)
{
    elliptic_solver *solver = job->solver;
    tarn_gpu_run2(solver->invert_start, &solver->inverse.now, &solver->error_map.now,
                  GPU_INPUTS(LEVEL_INPUTS(job, &solver->levels[depth], depth)));
    for (int i = 0; i < DOUBLINGS; i++) {
        tarn_gpu_run2(solver->invert_double, &solver->inverse.next, &solver->error_map.next,
                      GPU_INPUTS(GPU_FIELD("inverse_map", solver->inverse.now),
                                 GPU_FIELD("error_map", solver->error_map.now)));
        gpu_swap(&solver->inverse);
        gpu_swap(&solver->error_map);
    }
    solver->inverted = *job->equation;
}

static void solve_coarsest(const solve *job, int depth)
{
    elliptic_solver *solver = job->solver;
    const elliptic_equation *now = job->equation;
    if (now->mass != solver->inverted.mass || now->stiffness[0] != solver->inverted.stiffness[0] ||
        now->stiffness[1] != solver->inverted.stiffness[1])
        invert(job, depth);
    tarn_gpu_advance(solver->coarsest, &solver->levels[depth].solution,
                     GPU_INPUTS(GPU_FIELD("right_side", solver->levels[depth].right_side),
                                GPU_FIELD("inverse_map", solver->inverse.now)));
}

/* The sweeps that solve a level with no coarser one, or 0 if it needs one. */
static int direct_sweeps(const solve *job, int depth)
{
    float stiffness = fmaxf(job->equation->stiffness[0], job->equation->stiffness[1]);
    float mass = mass_at(job, depth);
    if (stiffness <= EASY_STIFFNESS * mass)
        return SWEEPS_DOWN + SWEEPS_UP;
    if (depth == job->solver->level_count - 1)
        return (int)fminf(SWEEPS_DOWN + SWEEPS_UP + 4 * stiffness / mass, MAX_COARSEST_SWEEPS);
    return 0;
}

static void v_cycle(const solve *job, int depth, bool from_zero)
{
    elliptic_level *level = &job->solver->levels[depth];
    if (max_int(level->cells[0], level->cells[1]) <= COARSEST_CELLS) {
        solve_coarsest(job, depth);
        return;
    }
    int sweeps = direct_sweeps(job, depth);
    if (sweeps) {
        relax(job, depth, sweeps, from_zero);
        return;
    }
    descend(job, depth, from_zero);
    v_cycle(job, depth + 1, true);
    ascend(job, depth);
}

/* One step of conjugate residuals, with the V-cycle's solution as the preconditioned residual. */
static void conjugate_step(const solve *job, bool first)
{
    elliptic_solver *solver = job->solver;
    const gpu_input *inputs = GPU_INPUTS(
        GPU_FIELD("last_step", solver->steps.now), GPU_FIELD("result", solver->result.now),
        GPU_INTS("first", first), LEVEL_INPUTS(job, &solver->levels[0], 0));
    gpu_field products = tarn_sum_terms(&solver->sum, solver->products, inputs);
    tarn_gpu_run2(solver->conjugate_step, &solver->steps.next, &solver->result.next,
                  GPU_INPUTS(GPU_FIELD("products", products), GPU_GROUP(inputs)));
    gpu_swap(&solver->steps);
    gpu_swap(&solver->result);
}

static void update_residual(const solve *job)
{
    elliptic_solver *solver = job->solver;
    elliptic_level *finest = &solver->levels[0];
    gpu_field updated = solver->spare_right_side;
    tarn_gpu_run(
        solver->residual, &updated,
        GPU_INPUTS(GPU_FIELD("solution", solver->steps.now), LEVEL_INPUTS(job, finest, 0)));
    solver->spare_right_side = finest->right_side;
    finest->right_side = updated;
}

gpu_field tarn_elliptic_solve(elliptic_solver *solver, const elliptic_equation *equation,
                              int iterations)
{
    const solve job = {solver, equation};
    if (solver->shape.jacobi) {
        relax(&job, 0, iterations, true);
    } else if (!solver->shape.weighted) {
        for (int i = 0; i < iterations; i++)
            v_cycle(&job, 0, i == 0);
    } else {
        for (int i = 0; i < iterations; i++) {
            if (i > 0)
                update_residual(&job);
            v_cycle(&job, 0, true);
            conjugate_step(&job, i == 0);
        }
        return solver->result.now;
    }
    return solver->levels[0].solution.now;
}
