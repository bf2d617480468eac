/* The calls that change a running fluid's setup. They load new kernels, and resample the old state
 * into new fields. */
#include "effects/fluid/setup.h"
#include "core/table.h"
#include "effects/fluid/kernels.h"
#include "effects/fluid/params.h"
#include "effects/fluid/sleep.h"
#include "effects/fluid/solver/solids.h"
#include "effects/fluid/sources/picture.h"
#include "effects/fluid/storage.h"
#include "render/textures.h"

#include <stdlib.h>
#include <string.h>

static void init_domain(fluid_domain *domain, const tarn_fluid_params *params)
{
    domain->cell_size = params->width / (float)params->grid[0];
    for (int i = 0; i < 4; i++)
        memcpy(domain->edge_velocity[i], tarn_fluid_edge(params, i / 2, i % 2).velocity,
               sizeof domain->edge_velocity[i]);
    const gpu_input inputs[COUNT_OF(domain->inputs)] = {
        GPU_ARRAY("grid", params->grid, 2),
        GPU_ARRAY("dye_grid", params->dye_grid, 2),
        GPU_ARRAY("cell_size", &domain->cell_size, 1),
        GPU_ARRAY("dt", &domain->dt, 1),
        GPU_ARRAY("edge_velocity", domain->edge_velocity, 8),
        GPU_ARRAY("parabolic_inflow", &params->inflow_profile, 1),
    };
    memcpy(domain->inputs, inputs, sizeof inputs);
}

static void inherit_field(gpu_pool *pool, const gpu_field *field, const gpu_field *old)
{
    if (field->texture && old->texture)
        tarn_resample(pool, field, old->texture);
}

/* The new solid map is still empty here: the next step puts the solids' velocity on their faces. */
static void inherit_state(fluid_storage *storage, const fluid_storage *old,
                          const tarn_fluid_params *params)
{
    gpu_pool *pool = &storage->pool;
    inherit_field(pool, &storage->pressure.now, &old->pressure.now);
    inherit_field(pool, &storage->dye.now, &old->dye.now);
    for (int i = 0; i < storage->layout.pictures; i++)
        inherit_field(pool, &storage->origins[i], &old->origins[i]);
    if (storage->layout.pigment != old->layout.pigment) {
        gpu_program *converter =
            tarn_fluid_load_converter(pool, storage->layout.pigment, dye_format(&storage->layout));
        if (converter)
            tarn_gpu_advance(converter, &storage->dye,
                             GPU_INPUTS(GPU_FIELD("dye", storage->dye.now)));
    }

    fluid_domain domain = {0};
    init_domain(&domain, params);
    gpu_program *kernel = tarn_fluid_load_resampler(pool, &storage->layout);
    if (kernel)
        tarn_gpu_run(
            kernel, &storage->velocity.now,
            GPU_INPUTS(GPU_GROUP(domain.inputs), GPU_FIELD("velocity", old->velocity.now),
                       GPU_FIELD("solid", storage->solid.cells.now),
                       GPU_FIELD("clearance", storage->clearance.now),
                       GPU_FLOATS("ratio", (float)old->layout.grid[0] / (float)params->grid[0],
                                  (float)old->layout.grid[1] / (float)params->grid[1])));
}

static tarn_status replace_storage(tarn_fluid *fluid, const fluid_setup *setup,
                                   const fluid_layout *layout)
{
    fluid_storage *storage = calloc(1, sizeof *storage);
    if (!storage)
        return tarn_fail(tarn_gpu_error(fluid->context), TARN_ERROR_MEMORY,
                         "no memory for a fluid");
    storage->pool = tarn_gpu_pool(fluid->context);
    storage->layout = *layout;
    tarn_fluid_allocate(storage);
    if (fluid->storage)
        inherit_state(storage, fluid->storage, &setup->params);

    tarn_status status = tarn_gpu_pool_check(&storage->pool);
    tarn_fluid_free_storage(status ? storage : fluid->storage);
    if (!status)
        fluid->storage = storage;
    return status;
}

static void allocate_dry(tarn_context *context, const void *setup)
{
    fluid_storage storage = {.pool = tarn_gpu_pool(context), .layout = tarn_fluid_layout(setup)};
    tarn_fluid_load_kernels(&storage.pool, setup, &storage.layout);
    tarn_fluid_allocate(&storage);
}

tarn_status tarn_fluid_precompile(tarn_context *context, const tarn_fluid_params *params,
                                  tarn_error *error)
{
    fluid_setup setup = {0};
    if (!context)
        return tarn_fail(error, TARN_ERROR_INVALID, "the context is NULL");
    tarn_status status = tarn_fluid_import(params, &setup.params, error);
    setup.has_obstacles = setup.params.reserve_obstacles;
    if (!status)
        tarn_gpu_precompile(context, allocate_dry, &setup);
    return status;
}

tarn_status tarn_fluid_apply_setup(tarn_fluid *fluid, const fluid_setup *setup)
{
    fluid_layout layout = tarn_fluid_layout(setup);
    bool is_new = !fluid->storage || memcmp(&layout, &fluid->storage->layout, sizeof layout) != 0;
    bool is_rescaled = setup->params.width != fluid->setup.params.width;
    bool has_same_pictures = setup->picture_count == fluid->setup.picture_count;
    if (setup->has_obstacles && (is_new || is_rescaled))
        tarn_obstacles_drop_deleted_masks(fluid->context, &fluid->obstacles);
    if (is_new)
        tarn_gpu_precompile(fluid->context, allocate_dry, setup);

    tarn_context_begin(fluid->context);
    gpu_pool pool = tarn_gpu_pool(fluid->context);
    fluid_kernels kernels = tarn_fluid_load_kernels(&pool, setup, &layout);
    tarn_status status = tarn_gpu_pool_check(&pool);
    if (!status && is_new)
        status = replace_storage(fluid, setup, &layout);
    if (!status) {
        if (is_new || !same_bytes(&setup->params, &fluid->setup.params, sizeof setup->params))
            tarn_fluid_wake(fluid);
        if (is_rescaled)
            restart_maps(fluid->storage);
        fluid->setup = *setup;
        fluid->kernels = kernels;
        init_domain(&fluid->domain, &fluid->setup.params);
        if (is_new || is_rescaled)
            tarn_fluid_update_solids(fluid);
        if ((is_new || is_rescaled) && has_same_pictures)
            tarn_fluid_composite_dye(fluid);
    }
    tarn_context_end(fluid->context);
    return status;
}

tarn_status tarn_fluid_set_params(tarn_fluid *fluid, const tarn_fluid_params *params)
{
    fluid_setup setup = fluid->setup;
    tarn_status status = tarn_fluid_import(params, &setup.params, tarn_gpu_error(fluid->context));
    setup.has_obstacles = fluid->obstacles.count > 0 || setup.params.reserve_obstacles;
    return tarn_gpu_report(fluid->context, status ? status : tarn_fluid_apply_setup(fluid, &setup));
}

tarn_status tarn_fluid_get_params(const tarn_fluid *fluid, tarn_fluid_params *params)
{
    return tarn_gpu_export(fluid->context, tarn_fluid_table(), &fluid->setup.params, params);
}

tarn_status tarn_fluid_set_force(tarn_fluid *fluid, uint32_t texture, float scale)
{
    if (tarn_gpu_check_texture(fluid->context, "force", texture, NULL,
                               tarn_gpu_error(fluid->context)))
        return tarn_gpu_report(fluid->context, TARN_ERROR_INVALID);
    fluid_setup setup = fluid->setup;
    setup.force = texture;
    setup.force_scale = scale;
    tarn_status status = is_finite(scale)
                             ? tarn_fluid_apply_setup(fluid, &setup)
                             : tarn_fail(tarn_gpu_error(fluid->context), TARN_ERROR_INVALID,
                                         "the force's scale is %g; it must be finite", scale);
    return tarn_gpu_report(fluid->context, status);
}

tarn_status tarn_fluid_set_obstacles(tarn_fluid *fluid, const tarn_obstacle *obstacles, int count)
{
    fluid_setup setup = fluid->setup;
    setup.has_obstacles = count > 0 || setup.params.reserve_obstacles;

    obstacle_list list;
    tarn_context_begin(fluid->context);
    tarn_status status = tarn_obstacles_import(fluid->context, obstacles, count, &list);
    if (!status && setup.has_obstacles != fluid->setup.has_obstacles)
        status = tarn_fluid_apply_setup(fluid, &setup);
    if (!status && !tarn_obstacles_are_same(&list, &fluid->obstacles))
        tarn_fluid_wake(fluid);
    if (!status && !tarn_fluid_stays_asleep(fluid)) {
        fluid->obstacles = list;
        tarn_fluid_update_solids(fluid);
    }
    tarn_context_end(fluid->context);
    return tarn_gpu_report(fluid->context, status);
}
