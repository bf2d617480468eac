#include "effects/fluid/storage.h"
#include "effects/fluid/params.h"
#include "effects/fluid/sleep.h"
#include "effects/fluid/solver/dye_map.h"
#include "effects/fluid/solver/vorticity_map.h"

#include <stdlib.h>

fluid_layout tarn_fluid_layout(const fluid_setup *setup)
{
    const tarn_fluid_params *params = &setup->params;
    return (fluid_layout){
        .grid = {params->grid[0], params->grid[1]},
        .dye_grid = {params->dye_grid[0], params->dye_grid[1]},
        .edges = {{params->left, params->right}, {params->bottom, params->top}},
        .solves = {[SYSTEM_U] = params->viscosity > 0,
                   [SYSTEM_V] = params->viscosity > 0,
                   [SYSTEM_PRESSURE] = true,
                   [SYSTEM_DYE] = params->dye_diffusion > 0,
                   [SYSTEM_STREAM] = params->advection == TARN_ADVECTION_FLOW_MAP},
        .jacobi = params->solver == TARN_SOLVER_JACOBI,
        .obstacles = setup->has_obstacles,
        .confinement = params->vorticity > 0,
        .conserve = params->conserve_dye && !tarn_fluid_is_open(params),
        .half_dye = params->half_dye,
        .flow_map = params->advection == TARN_ADVECTION_FLOW_MAP,
        .pigment = params->mixing == TARN_MIXING_PIGMENT,
        .pictures = setup->picture_count,
    };
}

static elliptic_border border_of(fluid_system system, int axis, int32_t edge)
{
    if (edge == TARN_EDGE_PERIODIC)
        return BORDER_PERIODIC;
    if (system == SYSTEM_STREAM)
        return BORDER_ZERO_CELL; /* no flow crosses the edge */
    if (system == SYSTEM_PRESSURE)
        return edge == TARN_EDGE_OUTFLOW ? BORDER_ZERO_FACE : BORDER_CLOSED;
    if (system == SYSTEM_DYE || edge == TARN_EDGE_OUTFLOW)
        return BORDER_CLOSED;
    if ((int)system == axis)
        return BORDER_ZERO_CELL; /* the face on the edge is known */
    return edge == TARN_EDGE_SLIP ? BORDER_CLOSED : BORDER_ZERO_FACE;
}

/* A level whose cells are wider than a wall would let dye seep through it. */
static int levels_within_walls(const fluid_layout *layout)
{
    int thickness =
        min_int(layout->dye_grid[0] / layout->grid[0], layout->dye_grid[1] / layout->grid[1]);
    int levels = 1;
    while (thickness >> levels)
        levels++;
    return levels;
}

static elliptic_shape shape_of(const fluid_layout *layout, fluid_system system)
{
    elliptic_shape shape = {
        .has_mass = system != SYSTEM_PRESSURE,
        .jacobi = layout->jacobi && system != SYSTEM_STREAM,
        .weighted = layout->obstacles,
        .anchored = has_anchors(layout, system),
        .level_limit = layout->obstacles && system == SYSTEM_DYE ? levels_within_walls(layout) : 0,
    };
    for (int axis = 0; axis < 2; axis++) {
        const int32_t *edges = layout->edges[axis];
        shape.cells[axis] = system == SYSTEM_DYE ? layout->dye_grid[axis] : layout->grid[axis];
        shape.borders[axis][0] = border_of(system, axis, edges[0]);
        shape.borders[axis][1] = border_of(system, axis, edges[1]);
        if ((int)system == axis && edges[0] != TARN_EDGE_PERIODIC)
            shape.cells[axis] +=
                (edges[0] == TARN_EDGE_OUTFLOW) + (edges[1] == TARN_EDGE_OUTFLOW) - 1;
        if (system == SYSTEM_STREAM && edges[0] != TARN_EDGE_PERIODIC)
            shape.cells[axis]--;
    }
    return shape;
}

static void allocate_dye(fluid_storage *storage)
{
    gpu_pool *pool = &storage->pool;
    int width = storage->layout.dye_grid[0];
    int height = storage->layout.dye_grid[1];
    storage->dye = tarn_gpu_pair(pool, "dye", width, height, dye_format(&storage->layout));
    if (storage->layout.conserve) {
        storage->limiter_headroom =
            tarn_gpu_field(pool, "limiter headroom", width, height, GPU_RGBA8);
        storage->mass_fixer = tarn_gpu_pair(pool, "mass fixer", 2, 1, GPU_RGBA32F);
        int columns = divide_up(width, dye_tile(pool->context));
        int rows = divide_up(height, dye_tile(pool->context));
        storage->loss_sums = tarn_gpu_field(pool, "dye lost", columns, rows, GPU_RGBA32F);
        storage->headroom_sums =
            tarn_gpu_field(pool, "summed headroom", columns, rows, GPU_RGBA32F);
        storage->totals = tarn_sum_create(pool, columns, rows, 2, SUM_FAN);
    }
    if (storage->layout.solves[SYSTEM_DYE])
        storage->diffusion_totals = tarn_sum_create(pool, width, height, 1, SUM_FAN);
}

static void allocate_pictures(fluid_storage *storage)
{
    gpu_pool *pool = &storage->pool;
    const fluid_layout *layout = &storage->layout;
    int width = layout->dye_grid[0];
    int height = layout->dye_grid[1];
    for (int i = 0; i < layout->pictures; i++)
        storage->origins[i] = tarn_gpu_field(pool, "picture's origin", width, height, GPU_RG32F);
    if (layout->pictures > 0)
        storage->spare_origin = tarn_gpu_field(pool, "picture's origin", width, height, GPU_RG32F);
    if (layout->pictures > 0 || layout->pigment)
        storage->shown_dye.now =
            tarn_gpu_field(pool, "shown dye", width, height, shown_format(layout));
    if (layout->pictures > 1)
        storage->shown_dye.next = tarn_gpu_field(pool, "shown dye", width, height, GPU_RGBA32F);
}

void tarn_fluid_allocate(fluid_storage *storage)
{
    gpu_pool *pool = &storage->pool;
    const fluid_layout *layout = &storage->layout;
    int width = layout->grid[0];
    int height = layout->grid[1];
    storage->velocity = tarn_gpu_pair(pool, "velocity", width + 1, height + 1, GPU_RG32F);
    storage->pressure = tarn_gpu_pair(pool, "pressure", width, height, GPU_R32F);
    if (has_curl_field(layout, pool->context))
        storage->curl = tarn_gpu_field(pool, "curl", width + 1, height + 1, GPU_R32F);
    if (layout->obstacles) {
        storage->solid = tarn_solid_map_create(pool, layout->grid);
        storage->shown_solid = tarn_solid_map_create(pool, layout->grid);
        storage->clearance = tarn_gpu_pair(pool, "clearance", divide_up(width, CLEARANCE_BLOCK),
                                           divide_up(height, CLEARANCE_BLOCK), GPU_R32F);
    }
    allocate_dye(storage);
    allocate_pictures(storage);
    tarn_fluid_allocate_sleep(storage);
    if (layout->flow_map) {
        tarn_fluid_allocate_vorticity_map(storage);
        tarn_fluid_allocate_dye_map(storage);
    }

    for (int system = 0; system < SYSTEM_COUNT; system++) {
        if (layout->solves[system]) {
            elliptic_shape shape = shape_of(layout, (fluid_system)system);
            tarn_elliptic_create(&storage->solvers[system], pool, &shape);
        }
    }
}

void tarn_fluid_free_storage(fluid_storage *storage)
{
    if (storage)
        tarn_gpu_pool_release(&storage->pool);
    free(storage);
}

static void allocate_dry(tarn_context *context, const void *setup)
{
    fluid_storage storage = {.pool = tarn_gpu_pool(context), .layout = tarn_fluid_layout(setup)};
    tarn_fluid_allocate(&storage);
}

uint64_t tarn_fluid_estimate_memory(const tarn_fluid_params *params, int with_obstacles,
                                    int with_picture)
{
    fluid_setup setup = {.has_obstacles = with_obstacles, .picture_count = with_picture != 0};
    if (tarn_fluid_import(params, &setup.params, NULL))
        return 0;
    setup.has_obstacles |= setup.params.reserve_obstacles != 0;
    return tarn_gpu_dry_run(allocate_dry, &setup);
}
