#include "effects/water/parts.h"
#include "effects/water/bodies/wakes.h"
#include "effects/water/caustics.h"
#include "effects/water/solver/grid.h"
#include "effects/water/spray.h"

#include <stdio.h>

/* Along a side. The normals give the detail, and the mesh the outline; a bed's has a shore in it.
 */
#define MAX_MESH_CELLS 256
#define MAX_MESH_CELLS_ON_BED 512
#define FINEST_SHORE 0.01f /* metres between vertices */
#define MESH_RINGS 64

static bool needs_spray(const tarn_water_params *params, water_uses uses)
{
    return params->spray > 0 && params->ripples && (uses.bodies || water_has_bed(params));
}

static bool needs_probes(const tarn_water_params *params, water_uses uses)
{
    return uses.probes || uses.bodies || needs_spray(params, uses);
}

static water_programs load_programs(gpu_pool *pool, const tarn_water_params *params,
                                    water_uses uses)
{
    char patch[48];
    char shape[128];
    char defines[224];
    bool has_dye = params->dye_strength > 0;
    snprintf(patch, sizeof patch, "RIPPLES=%d BED=%d REACHES=%d", params->ripples,
             water_has_bed(params), params->draw_distance > 0);
    snprintf(shape, sizeof shape, "%s WIND=%d BUMPS=%d FLOW=%d FOAM=%d ABSORB=%d", patch,
             params->wind_speed > 0, params->bump_strength > 0, params->flow,
             params->ripples && params->foam > 0, has_dye && params->dye_mode == TARN_DYE_ABSORB);

    water_programs programs = {0};
    for (int side = 0; side <= params->underwater; side++) {
        snprintf(defines, sizeof defines, "%s MODE=%d ADD=%d MAX_HULLS=%d UNDERSIDE=%d", shape,
                 params->mode, has_dye && params->dye_mode == TARN_DYE_ADD,
                 TARN_WATER_MAX_DRY_HULLS, side);
        programs.surface[side] =
            tarn_gpu_program(pool, "water/water.vert", "water/water.frag", defines);
    }
    if (params->underwater)
        programs.underwater =
            tarn_gpu_program(pool, "common/far_plane.vert", "water/underwater.frag", shape);
    if (params->caustics) {
        programs.gather = tarn_gpu_program(pool, "water/caustics/gather.vert",
                                           "water/caustics/gather.frag", shape);
        programs.tint = tarn_gpu_kernel(pool, "water/caustics/tint.glsl", shape, GPU_RGBA16F);
    }
    snprintf(defines, sizeof defines, "%s " PROBE_DEFINES, patch);
    if (needs_probes(params, uses))
        programs.probe = tarn_gpu_kernel(pool, "water/probe.glsl", defines, GPU_RGBA32F);
    return programs;
}

static grid_mesh_shape mesh_shape(const tarn_water_params *params)
{
    bool is_wide = fmaxf(params->size[0], params->size[1]) > MAX_MESH_CELLS_ON_BED * FINEST_SHORE;
    int maximum = water_has_bed(params) && is_wide ? MAX_MESH_CELLS_ON_BED : MAX_MESH_CELLS;
    int coarser = divide_up(max_int(params->grid[0], params->grid[1]),
                            params->surface_resolution ? params->surface_resolution : maximum);
    grid_mesh_shape shape = {.cells = {1, 1}};
    for (int axis = 0; axis < 2 && (params->ripples || params->wind_speed > 0); axis++)
        shape.cells[axis] = divide_up(params->grid[axis], coarser);
    if (params->draw_distance > 0) {
        shape.rings = MESH_RINGS;
        shape.reach =
            fmaxf(2 * params->draw_distance / fminf(params->size[0], params->size[1]), 1.001f);
    }
    return shape;
}

static water_mesh create_mesh(tarn_context *context, grid_mesh_shape shape)
{
    water_mesh mesh = {.pool = tarn_gpu_pool(context)};
    mesh.mesh = tarn_grid_mesh(&mesh.pool, "water mesh", shape);
    return mesh;
}

/* Which parts to make anew, or to drop, and what has been made of them. */
typedef struct change {
    bool new_mesh, new_grid, new_caustics, new_wind, new_wakes, new_probes, new_spray;
    gpu_pool pool;
    water_programs programs;
    water_mesh mesh;
    water_grid grid;
    water_caustics caustics;
    wind_maps wind;
    water_wakes wakes;
    water_probes *probes;
    water_spray *spray;
} change;

static void make_parts(tarn_context *context, const tarn_water_params *params, water_uses uses,
                       change *created)
{
    created->pool = tarn_gpu_pool(context);
    created->programs = load_programs(&created->pool, params, uses);
    if (created->new_mesh)
        created->mesh = create_mesh(context, mesh_shape(params));
    if (created->new_grid && params->ripples)
        created->grid =
            tarn_water_grid_create(context, params, uses.obstacles || params->reserve_obstacles);
    if (created->new_caustics && params->caustics)
        created->caustics = tarn_caustics_create(context, params);
    if (created->new_wind && params->wind_speed > 0)
        created->wind = tarn_wind_maps_create(context);
    if (created->new_wakes && uses.bodies && water_has_bed(params))
        created->wakes = tarn_wakes_create(context, params);
    if (created->new_probes && needs_probes(params, uses))
        created->probes = tarn_probes_create(&created->pool);
    if (created->new_spray && needs_spray(params, uses))
        created->spray = tarn_spray_create(&created->pool, params);
}

static void swap_parts(tarn_water *water, change *created)
{
    if (created->new_mesh)
        SWAP(water_mesh, water->mesh, created->mesh);
    if (created->new_grid)
        SWAP(water_grid, water->grid, created->grid);
    if (created->new_caustics)
        SWAP(water_caustics, water->caustics, created->caustics);
    if (created->new_wind)
        SWAP(wind_maps, water->wind_maps, created->wind);
    if (created->new_wakes)
        SWAP(water_wakes, water->wakes, created->wakes);
    if (created->new_probes)
        SWAP(water_probes *, water->probes, created->probes);
    if (created->new_spray)
        SWAP(water_spray *, water->spray, created->spray);
    water->programs = created->programs;
}

#define POOLS_OF(created)                                                                          \
    {                                                                                              \
        &(created)->pool, &(created)->mesh.pool, &(created)->grid.pool, &(created)->caustics.pool, \
            &(created)->wind.pool, &(created)->wakes.pool                                          \
    }

static void release(change *created)
{
    gpu_pool *pools[] = POOLS_OF(created);
    for (int i = 0; i < COUNT_OF(pools); i++)
        tarn_gpu_pool_release(pools[i]);
    tarn_probes_destroy(created->probes);
    tarn_spray_destroy(created->spray);
}

static const change EVERYTHING = {true, true, true, true, true, true, true, .probes = NULL};

tarn_status tarn_water_recreate_parts(tarn_water *water, const tarn_water_params *params,
                                      water_uses uses)
{
    const tarn_water_params before = water->params;
    const grid_mesh_shape shapes[] = {mesh_shape(params), mesh_shape(&before)};
    change created = {
        .new_mesh =
            !water->mesh.mesh.vertex_array || !same_bytes(shapes, shapes + 1, sizeof *shapes),
        .new_grid =
            !tarn_water_grid_fits(water, params, uses.obstacles || params->reserve_obstacles),
        .new_caustics = params->caustics != before.caustics ||
                        !same_size(params->caustics_grid, before.caustics_grid),
        .new_wind = (params->wind_speed > 0) != (before.wind_speed > 0),
        .new_wakes = uses.bodies != water->uses.bodies || !same_size(params->grid, before.grid) ||
                     water_has_bed(params) != water_has_bed(&before),
        .new_probes = needs_probes(params, uses) != (water->probes != NULL),
        .new_spray = needs_spray(params, uses) != (water->spray != NULL) ||
                     water_has_bed(params) != water_has_bed(&water->params),
    };
    tarn_context_begin(water->context);
    make_parts(water->context, params, uses, &created);
    gpu_pool *pools[] = POOLS_OF(&created);
    tarn_status status = tarn_gpu_pools_check(water->context, pools, COUNT_OF(pools));
    if (!status) {
        swap_parts(water, &created);
        water->params = *params;
        water->uses = uses;
        tarn_water_grid_adapt(water, &before, created.new_grid ? &created.grid : NULL);
    }
    release(&created);
    tarn_context_end(water->context);
    return status;
}

void tarn_water_allocate_parts(tarn_context *context, const tarn_water_params *params)
{
    change created = EVERYTHING;
    make_parts(context, params, (water_uses){0}, &created);
    release(&created);
}

void tarn_water_release_parts(tarn_water *water)
{
    change created = EVERYTHING;
    swap_parts(water, &created);
    release(&created);
}
