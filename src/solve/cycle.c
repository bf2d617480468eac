/* A sawtooth cycle: a V-cycle that smooths only on the way up, so that the way down is sums. */
#include "solve/cycle.h"

#include "core/numeric.h"

#include <string.h>

#define DOUBLINGS 12
#define SLIVER 0.3f
#define EASY_SWEEPS 4
#define MAX_COARSEST_SWEEPS 32
/* Where stiffness over mass is under this, sweeps converge fast with no coarser level. */
#define EASY_STIFFNESS 0.5f

#define DESCENT_TILE 16  /* texels a side: see solve/descend.comp */
#define DESCENT_LEVELS 4 /* that it writes, at most */
#define SMALL_CELLS 64   /* along each axis, at most: see solve/small_levels.comp */
#define SMALL_LEVELS 4

/* The over-relaxation of the red and the black cells in each of a level's sweeps. As in Chebyshev
 * smoothing, long steps take out the smoother error and short ones the roughest. They were found by
 * minimising the residual after a few cycles. */
typedef float omega_list[3][2];
static const omega_list OPEN_OMEGAS = {{1.54f, 1.67f}, {0.74f, 0.75f}, {1, 1}};
static const omega_list WEIGHTED_OMEGAS = {{1.6f, 2.4f}, {1, 1}, {0.7f, 0.6f}};
static const omega_list FINEST_WEIGHTED_OMEGAS = {{1.4f, 1.9f}, {0.85f, 0.95f}, {0.7f, 0.6f}};
static const omega_list GAUSS_SEIDEL = {{1, 1}, {1, 1}, {1, 1}};

/* Several levels, from the finest, for a shader that works on more than one: see level.glsl. */
typedef struct level_list {
    int32_t cells[SMALL_LEVELS][2];
    float spacing[SMALL_LEVELS][8];
    float mass[SMALL_LEVELS];
} level_list;

#define LIST_INPUTS(list, count)                                 \
    GPU_ARRAY("level_cells", (list).cells, 2 * (count)),         \
        GPU_ARRAY("level_spacing", (list).spacing, 8 * (count)), \
        GPU_ARRAY("level_mass", (list).mass, (count))

static level_list list_levels(const elliptic_job *job, int depth)
{
    const elliptic_solver *solver = job->solver;
    level_list list = {0};
    for (int i = 0; i < SMALL_LEVELS && depth + i < solver->level_count; i++) {
        memcpy(list.cells[i], solver->levels[depth + i].cells, sizeof list.cells[i]);
        memcpy(list.spacing[i], solver->levels[depth + i].spacing, sizeof list.spacing[i]);
        list.mass[i] = mass_at(job, depth + i);
    }
    return list;
}

/* Runs a program whose main is solve/tile.glsl, and returns the sweeps that this added. */
static int run_tiles(const gpu_program *program, elliptic_solver *solver, int depth,
                     const gpu_input *inputs)
{
    gpu_pair *solution = &solver->levels[depth].solution;
    int sweeps = solver->shape.weighted ? 3 : 1;
    tarn_gpu_run_tiles(program, GPU_TARGETS(&solution->next), TILE_WIDTH - 2 * sweeps,
                       TILE_HEIGHT - 2 * sweeps, inputs);
    gpu_swap(solution);
    return sweeps;
}

static void sweep(const elliptic_job *job, int depth, const float omega[2], bool from_zero)
{
    elliptic_level *level = &job->solver->levels[depth];
    tarn_gpu_advance(job->solver->relax[from_zero], &level->solution,
                     GPU_INPUTS(GPU_ARRAY("omegas", omega, 2), LEVEL_INPUTS(job, level, depth)));
}

void tarn_elliptic_relax(const elliptic_job *job, int depth, int sweeps, bool from_zero)
{
    elliptic_solver *solver = job->solver;
    level_list list = list_levels(job, depth);
    int done = 0;
    while (solver->smooth[true] && sweeps - done >= (solver->shape.weighted ? 4 : 2))
        done += 1 + run_tiles(solver->smooth[from_zero && done == 0], solver, depth,
                              GPU_INPUTS(LIST_INPUTS(list, 2), GPU_ARRAY("omegas", GAUSS_SEIDEL, 6),
                                         LEVEL_INPUTS(job, &solver->levels[depth], depth)));
    for (; done < sweeps; done++)
        sweep(job, depth, GAUSS_SEIDEL[0], from_zero && done == 0);
}

/* Sums the residual of the level at `depth` into b of each coarser one, down to `bottom`. */
static void descend(const elliptic_job *job, int depth, int bottom, bool from_zero)
{
    const elliptic_solver *solver = job->solver;
    const elliptic_level *fine = &solver->levels[depth];
    int count = solver->descend[from_zero] ? min_int(bottom - depth, DESCENT_LEVELS) : 1;
    const gpu_input *inputs =
        GPU_INPUTS(LEVEL_INPUTS(job, fine, depth), GPU_INTS("level_count", count),
                   GPU_FIELD("source", fine->right_side), GPU_FIELD("parents", fine->parents),
                   GPU_FLOATS("resistance", 0));
    const gpu_field *targets[DESCENT_LEVELS + 1] = {0};
    for (int i = 0; i < DESCENT_LEVELS; i++)
        targets[i] = &fine[min_int(i + 1, count)].right_side;

    if (solver->descend[from_zero])
        tarn_gpu_run_tiles(solver->descend[from_zero], targets, DESCENT_TILE, DESCENT_TILE, inputs);
    else
        tarn_gpu_run(solver->shape.weighted ? solver->gather : solver->restrict_residual[from_zero],
                     targets[0], inputs);
    if (depth + count < bottom)
        descend(job, depth + count, bottom, true);
}

/* Solids need a third sweep, and so does a last cell that is a sliver. */
static int sweeps_at(const elliptic_solver *solver, int depth)
{
    const elliptic_level *level = &solver->levels[depth];
    bool has_sliver = fminf(level->spacing[0][3], level->spacing[1][3]) < SLIVER;
    return solver->shape.weighted || has_sliver ? 3 : 2;
}

/* Adds the coarser level's correction, and smooths. */
static void ascend(const elliptic_job *job, int depth, bool from_zero)
{
    elliptic_solver *solver = job->solver;
    elliptic_level *fine = &solver->levels[depth];
    const elliptic_level *coarse = fine + 1;
    const omega_list *omegas = !solver->shape.weighted ? &OPEN_OMEGAS
                               : depth > 0             ? &WEIGHTED_OMEGAS
                                                       : &FINEST_WEIGHTED_OMEGAS;
    level_list list = list_levels(job, depth);
    const gpu_input *inputs =
        GPU_INPUTS(LIST_INPUTS(list, 2), GPU_ARRAY("omegas", *omegas, 6),
                   GPU_FIELD("correction", coarse->solution.now), LEVEL_INPUTS(job, fine, depth),
                   GPU_FIELD("parents", fine->parents),
                   GPU_FIELD("coarse_west_openness", coarse->west_openness),
                   GPU_FIELD("coarse_south_openness", coarse->south_openness));

    int done = solver->shape.weighted ? 0 : 1; /* by prolong.glsl */
    if (solver->ascend[from_zero])
        done += run_tiles(solver->ascend[from_zero], solver, depth, inputs);
    else
        tarn_gpu_advance(solver->prolong[from_zero], &fine->solution, inputs);
    for (; done < sweeps_at(solver, depth); done++)
        sweep(job, depth, (*omegas)[done], false);
}

/* Inverts the coarsest operator by repeated squaring of the Jacobi iteration matrix, unless the
 * equation is as it was. */
static void invert(const elliptic_job *job, int depth)
{
    elliptic_solver *solver = job->solver;
    const elliptic_equation *now = job->equation;
    if (now->mass == solver->inverted.mass && now->stiffness[0] == solver->inverted.stiffness[0] &&
        now->stiffness[1] == solver->inverted.stiffness[1])
        return;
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

static void solve_coarsest(const elliptic_job *job, int depth)
{
    elliptic_solver *solver = job->solver;
    invert(job, depth);
    tarn_gpu_advance(solver->coarsest, &solver->levels[depth].solution,
                     GPU_INPUTS(GPU_FIELD("right_side", solver->levels[depth].right_side),
                                GPU_FIELD("inverse_map", solver->inverse.now)));
}

/* The sweeps that solve a level with no coarser one, or 0 if it needs one. */
static int direct_sweeps(const elliptic_job *job, int depth)
{
    float stiffness = fmaxf(job->equation->stiffness[0], job->equation->stiffness[1]);
    float mass = mass_at(job, depth);
    if (stiffness <= EASY_STIFFNESS * mass)
        return EASY_SWEEPS;
    if (depth == job->solver->level_count - 1)
        return (int)fminf(EASY_SWEEPS + 4 * stiffness / mass, MAX_COARSEST_SWEEPS);
    return 0;
}

static bool is_within(const elliptic_level *level, int cells)
{
    return max_int(level->cells[0], level->cells[1]) <= cells;
}

/* The rest of a cycle from zero, in one dispatch. */
static void cycle_small_levels(const elliptic_job *job, int depth)
{
    elliptic_solver *solver = job->solver;
    elliptic_level *level = &solver->levels[depth];
    int coarsest = solver->level_count - 1;
    int32_t sweeps[SMALL_LEVELS - 1] = {0};
    for (int i = 0; depth + i < coarsest; i++)
        sweeps[i] = sweeps_at(solver, depth + i);
    level_list list = list_levels(job, depth);
    invert(job, coarsest);
    tarn_gpu_run_tiles(
        solver->small_levels, GPU_TARGETS(&level->solution.now), SMALL_CELLS, SMALL_CELLS,
        GPU_INPUTS(LIST_INPUTS(list, SMALL_LEVELS), GPU_INTS("coarsest", coarsest - depth),
                   GPU_ARRAY("sweeps", sweeps, COUNT_OF(sweeps)),
                   GPU_ARRAY("omegas", OPEN_OMEGAS, 6),
                   GPU_FIELD("inverse_map", solver->inverse.now), LEVEL_INPUTS(job, level, depth)));
}

void tarn_elliptic_cycle(const elliptic_job *job, bool from_zero)
{
    const elliptic_solver *solver = job->solver;
    const elliptic_level *levels = solver->levels;
    int bottom = 0;
    while (!is_within(&levels[bottom], COARSEST_CELLS) && !direct_sweeps(job, bottom))
        bottom++;
    bool is_inverted = is_within(&levels[bottom], COARSEST_CELLS);
    int first_small = bottom;
    while (solver->small_levels && is_inverted && first_small > (from_zero ? 0 : 1) &&
           is_within(&levels[first_small - 1], SMALL_CELLS))
        first_small--;

    if (first_small > 0)
        descend(job, 0, first_small, from_zero);
    if (first_small < bottom)
        cycle_small_levels(job, first_small);
    else if (is_inverted)
        solve_coarsest(job, bottom);
    else
        tarn_elliptic_relax(job, bottom, direct_sweeps(job, bottom), from_zero || bottom > 0);
    for (int depth = first_small - 1; depth >= 0; depth--)
        ascend(job, depth, from_zero || depth > 0);
}
