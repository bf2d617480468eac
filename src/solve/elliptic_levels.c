/* The levels of the elliptic solver: their geometry, fields and weights. */
#include "solve/elliptic.h"

#include "core/numeric.h"

#include <stdio.h>

#define PRODUCTS_FAN 2             /* see solve/conjugate_products.glsl */
#define SPREADING_RESISTANCE 0.15f /* see solve/gather.glsl */

/* 1 / the distance from an end cell's centre to what lies beyond the border. */
static float border_inverse_distance(elliptic_border border, float own_width, float far_width,
                                     int count, float fine_cell)
{
    switch (border) {
    case BORDER_PERIODIC:
        return count > 1 ? 2 / (own_width + far_width) : 0;
    case BORDER_ZERO_FACE:
        return 2 / own_width;
    case BORDER_ZERO_CELL:
        return 2 / (own_width + fine_cell);
    default:
        return 0;
    }
}

static void measure_level(elliptic_level *level, const elliptic_shape *shape, int depth)
{
    float fine_cell = ldexpf(1, -depth);
    for (int axis = 0; axis < 2; axis++) {
        int count = divide_up(shape->cells[axis], 1 << depth);
        float last = (float)shape->cells[axis] * fine_cell - (float)(count - 1);
        float first = count > 1 ? 1 : last;
        const elliptic_border *borders = shape->borders[axis];
        level->cells[axis] = count;
        level->spacing[axis][0] =
            border_inverse_distance(borders[0], first, last, count, fine_cell);
        level->spacing[axis][1] = 2 / (1 + last);
        level->spacing[axis][2] =
            border_inverse_distance(borders[1], last, first, count, fine_cell);
        level->spacing[axis][3] = last;
    }
}

static void allocate_level(elliptic_level *level, gpu_pool *pool, const elliptic_shape *shape)
{
    int width = divide_up(level->cells[0], 2);
    int height = divide_up(level->cells[1], 2);
    level->solution = tarn_gpu_pair(pool, "solver's solution", width, height, GPU_RGBA32F);
    level->right_side = tarn_gpu_field(pool, "solver's right side", width, height, GPU_RGBA32F);

    if (shape->weighted)
        level->parents = tarn_gpu_field(pool, "solver's parents", width, height, GPU_RGBA16F);

    width = level->cells[0] / 2 + 1;
    height = level->cells[1] / 2 + 1;
    if (shape->weighted) {
        level->west_openness = tarn_gpu_field(pool, "face openness", width, height, GPU_RGBA16F);
        level->south_openness = tarn_gpu_field(pool, "face openness", width, height, GPU_RGBA16F);
    }
    if (shape->anchored)
        level->anchors = tarn_gpu_field(pool, "anchors", width, height, GPU_RGBA32F);
}

typedef struct defines {
    char text[128];
} defines;

static defines defines_for(const elliptic_shape *shape, bool from_zero)
{
    defines list;
    snprintf(list.text, sizeof list.text,
             "WRAP_X=%d WRAP_Y=%d WEIGHTED=%d ANCHORED=%d JACOBI=%d FROM_ZERO=%d TILE_WIDTH=%d "
             "TILE_HEIGHT=%d",
             shape->borders[0][0] == BORDER_PERIODIC, shape->borders[1][0] == BORDER_PERIODIC,
             shape->weighted, shape->anchored, shape->jacobi, from_zero, TILE_WIDTH, TILE_HEIGHT);
    return list;
}

static gpu_program *load_kernel2(gpu_pool *pool, const elliptic_shape *shape, const char *file,
                                 bool from_zero, gpu_format second)
{
    return tarn_gpu_kernel2(pool, file, defines_for(shape, from_zero).text, GPU_RGBA32F, second);
}

static gpu_program *load_kernel(gpu_pool *pool, const elliptic_shape *shape, const char *file,
                                bool from_zero)
{
    return load_kernel2(pool, shape, file, from_zero, GPU_NO_FORMAT);
}

/* Among solids every cycle starts from zero. */
static void load_cycle_kernels(elliptic_solver *solver, gpu_pool *pool)
{
    const elliptic_shape *shape = &solver->shape;
    bool has_tiles = tarn_gpu_has_tiles(pool->context);
    for (int from_zero = 0; from_zero < 2; from_zero++) {
        defines list = defines_for(shape, from_zero);
        if (has_tiles && shape->has_mass)
            solver->smooth[from_zero] = tarn_gpu_compute(pool, "solve/smooth.comp", list.text);
        if (shape->weighted && !from_zero)
            continue;
        if (has_tiles)
            solver->ascend[from_zero] = tarn_gpu_compute(pool, "solve/ascend.comp", list.text);
        else
            solver->prolong[from_zero] = load_kernel(pool, shape, "solve/prolong.glsl", from_zero);
        if (has_tiles && !shape->weighted)
            solver->descend[from_zero] = tarn_gpu_compute(pool, "solve/descend.comp", list.text);
        else if (!shape->weighted)
            solver->restrict_residual[from_zero] =
                load_kernel(pool, shape, "solve/restrict.glsl", from_zero);
    }
    if (has_tiles && !shape->weighted)
        solver->small_levels =
            tarn_gpu_compute(pool, "solve/small_levels.comp", defines_for(shape, true).text);
}

static void create_inverse(elliptic_solver *solver, gpu_pool *pool)
{
    const int cells = COARSEST_CELLS * COARSEST_CELLS;
    solver->inverse = tarn_gpu_pair(pool, "solver's inverse", cells / 4, cells, GPU_RGBA32F);
    solver->error_map = tarn_gpu_pair(pool, "solver's error map", cells / 4, cells, GPU_RGBA32F);
    solver->invert_start =
        load_kernel2(pool, &solver->shape, "solve/invert_start.glsl", false, GPU_RGBA32F);
    solver->invert_double =
        tarn_gpu_kernel2(pool, "solve/invert_double.glsl", NULL, GPU_RGBA32F, GPU_RGBA32F);
    solver->coarsest = tarn_gpu_kernel(pool, "solve/coarsest.glsl", NULL, GPU_RGBA32F);
}

static void create_conjugate_residuals(elliptic_solver *solver, gpu_pool *pool)
{
    const elliptic_shape *shape = &solver->shape;
    int width = solver->levels[0].right_side.width;
    int height = solver->levels[0].right_side.height;
    solver->steps = tarn_gpu_pair(pool, "solver's step", width, height, GPU_RGBA32F);
    solver->result = tarn_gpu_pair(pool, "solver's result", width, height, GPU_RGBA32F);
    solver->spare_right_side =
        tarn_gpu_field(pool, "solver's right side", width, height, GPU_RGBA32F);
    solver->sum = tarn_sum_create(pool, width, height, 1, PRODUCTS_FAN);

    solver->products = load_kernel(pool, shape, "solve/conjugate_products.glsl", false);
    solver->residual = load_kernel(pool, shape, "solve/residual.glsl", false);
    solver->conjugate_step =
        tarn_gpu_kernel2(pool, "solve/conjugate_step.glsl", NULL, GPU_RGBA32F, GPU_RGBA32F);
    solver->coarsen_openness =
        tarn_gpu_kernel2(pool, "solve/coarsen_openness.glsl", NULL, GPU_RGBA16F, GPU_RGBA16F);
    solver->choose_parents = tarn_gpu_kernel(pool, "solve/choose_parents.glsl", NULL, GPU_RGBA16F);
    solver->gather = tarn_gpu_kernel(pool, "solve/gather.glsl", NULL, GPU_RGBA32F);
}

void tarn_elliptic_create(elliptic_solver *solver, gpu_pool *pool, const elliptic_shape *shape)
{
    *solver = (elliptic_solver){.shape = *shape};
    int limit = shape->jacobi ? 1 : shape->level_limit ? shape->level_limit : MAX_LEVELS;
    elliptic_level *level;
    do {
        level = &solver->levels[solver->level_count];
        measure_level(level, shape, solver->level_count++);
        allocate_level(level, pool, shape);
    } while (solver->level_count < limit &&
             max_int(level->cells[0], level->cells[1]) > COARSEST_CELLS);

    solver->relax[false] = load_kernel(pool, shape, "solve/relax.glsl", false);
    if (shape->jacobi || shape->has_mass)
        solver->relax[true] = load_kernel(pool, shape, "solve/relax.glsl", true);
    if (shape->jacobi)
        return;
    load_cycle_kernels(solver, pool);
    create_inverse(solver, pool);
    if (shape->weighted)
        create_conjugate_residuals(solver, pool);
}

void tarn_elliptic_coarsen(elliptic_solver *solver)
{
    solver->inverted = (elliptic_equation){0};
    for (int i = 1; i < solver->level_count; i++) {
        const elliptic_level *fine = &solver->levels[i - 1];
        const elliptic_level *coarse = &solver->levels[i];
        const gpu_input *inputs = GPU_INPUTS(
            GPU_ARRAY("cells", fine->cells, 2), GPU_ARRAY("spacing", fine->spacing, 8),
            GPU_FIELD("west_openness", fine->west_openness),
            GPU_FIELD("south_openness", fine->south_openness), GPU_FIELD("parents", fine->parents),
            GPU_FIELD("source", fine->anchors), GPU_FLOATS("resistance", SPREADING_RESISTANCE));
        tarn_gpu_run(solver->choose_parents, &fine->parents, inputs);
        tarn_gpu_run2(solver->coarsen_openness, &coarse->west_openness, &coarse->south_openness,
                      inputs);
        if (solver->shape.anchored)
            tarn_gpu_run(solver->gather, &coarse->anchors, inputs);
    }
}
