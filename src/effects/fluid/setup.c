/* Changing a running fluid's setup: new kernels, and new fields that take over the old state. */
#include "effects/fields.h"
#include "effects/fluid/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct kernel_loader {
    gpu_pool pool;
    char domain[96];
} kernel_loader;

static kernel_loader start_loader(tarn_context *context, const fluid_layout *layout)
{
    kernel_loader loader = {.pool = tarn_gpu_pool(context)};
    snprintf(loader.domain, sizeof loader.domain,
             "LEFT=%d RIGHT=%d BOTTOM=%d TOP=%d OBSTACLES=%d SPLAT_BATCH=%d", layout->edges[0][0],
             layout->edges[0][1], layout->edges[1][0], layout->edges[1][1], layout->obstacles,
             SPLAT_BATCH);
    return loader;
}

static gpu_program *load2(kernel_loader *loader, const char *name, const char *more_defines,
                          gpu_format first, gpu_format second)
{
    char file[48];
    char defines[320];
    snprintf(file, sizeof file, "fluid/%s.glsl", name);
    snprintf(defines, sizeof defines, "%s %s", loader->domain, more_defines);
    return tarn_gpu_kernel2(&loader->pool, file, defines, first, second);
}

static gpu_program *load(kernel_loader *loader, const char *name, const char *more_defines,
                         gpu_format format)
{
    return load2(loader, name, more_defines, format, GPU_NO_FORMAT);
}

static void load_system_kernels(fluid_kernels *kernels, kernel_loader *loader,
                                const fluid_layout *layout)
{
    static const char *const RIGHT_SIDES[] = {"velocity_laplacian", "velocity_laplacian",
                                              "divergence", "dye_laplacian"};
    for (int system = 0; system < SYSTEM_COUNT; system++) {
        if (!layout->solves[system])
            continue;
        char which[16];
        snprintf(which, sizeof which, "SYSTEM=%d", system);
        kernels->right_side[system] = load(loader, RIGHT_SIDES[system], which, GPU_RGBA32F);
        if (layout->obstacles)
            kernels->openness[system] = load2(loader, "openness", which, GPU_RGBA16F, GPU_RGBA16F);
        if (layout->obstacles && system <= SYSTEM_V)
            kernels->anchors[system] = load(loader, "anchors", which, GPU_RGBA32F);
    }
}

static fluid_kernels load_kernels(kernel_loader *loader, const fluid_setup *setup,
                                  const fluid_layout *layout)
{
    const tarn_fluid_params *params = &setup->params;
    const char *advection =
        params->advection == TARN_ADVECTION_LINEAR ? "MACCORMACK=0" : "MACCORMACK=1";
    char forces[2][96];
    for (int splats = 0; splats < 2; splats++)
        snprintf(forces[splats], sizeof forces[splats],
                 "INCREMENTAL=%d SECOND_ORDER=%d CONFINEMENT=%d BUOYANCY=%d FORCE=%d SPLATS=%d",
                 !layout->jacobi, !layout->jacobi && params->advection != TARN_ADVECTION_LINEAR,
                 layout->confinement, params->buoyancy != 0 || params->weight != 0,
                 setup->force != 0, splats);
    char dye_advection[48];
    snprintf(dye_advection, sizeof dye_advection, "%s HALF_DYE=%d", advection, layout->half_dye);

    fluid_kernels kernels = {0};
    kernels.advect_velocity = load(loader, "advect_velocity", advection, GPU_RG32F);
    for (int splats = 0; splats < 2; splats++)
        kernels.forces[splats] = load(loader, "forces", forces[splats], GPU_RG32F);
    kernels.pressure = load(loader, "pressure", "", GPU_R32F);
    kernels.subtract_gradient = load(loader, "subtract_gradient", "", GPU_RG32F);
    kernels.probe = load(loader, "probe", "", GPU_RGBA32F);
    kernels.advect_dye = load2(loader, "advect_dye", dye_advection, dye_format(layout),
                               layout->conserve ? GPU_RGBA16F : GPU_NO_FORMAT);
    kernels.dye_sources =
        load(loader, "dye_sources",
             layout->conserve ? "CONSERVE=1 SPLATS=1" : "CONSERVE=0 SPLATS=1", dye_format(layout));
    kernels.dye_fade =
        load(loader, "dye_sources",
             layout->conserve ? "CONSERVE=1 SPLATS=0" : "CONSERVE=0 SPLATS=0", dye_format(layout));
    if (layout->confinement)
        kernels.curl = load(loader, "curl", "", GPU_R32F);
    if (layout->solves[SYSTEM_U])
        kernels.diffuse_velocity = load(loader, "diffuse_velocity", "", GPU_RG32F);
    if (layout->solves[SYSTEM_DYE])
        kernels.diffuse_dye = load(loader, "diffuse_dye", "", dye_format(layout));
    if (layout->conserve) {
        kernels.dye_loss = load(loader, "dye_loss", "", GPU_RGBA32F);
        kernels.mass_fixer = load(loader, "mass_fixer", "", GPU_RGBA32F);
    }
    if (layout->picture) {
        kernels.advect_origin = load(loader, "advect_origin", advection, GPU_RG32F);
        kernels.composite_picture = load(loader, "composite_picture", "", GPU_RGBA32F);
    }
    load_system_kernels(&kernels, loader, layout);
    return kernels;
}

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
        tarn_resample(pool, field, old->texture, old->width, old->height);
}

/* The new solid map is still empty here: the next step puts the solids' velocity on their faces. */
static void inherit_state(fluid_storage *storage, const fluid_storage *old, kernel_loader *loader,
                          const tarn_fluid_params *params)
{
    gpu_pool *pool = &storage->pool;
    inherit_field(pool, &storage->pressure.now, &old->pressure.now);
    inherit_field(pool, &storage->dye.now, &old->dye.now);
    inherit_field(pool, &storage->origin.now, &old->origin.now);

    fluid_domain domain = {0};
    init_domain(&domain, params);
    gpu_program *kernel = load(loader, "resample_velocity", "", GPU_RG32F);
    if (kernel && !pool->error.status)
        tarn_gpu_run(
            kernel, &storage->velocity.now,
            GPU_INPUTS(GPU_GROUP(domain.inputs), GPU_FIELD("velocity", old->velocity.now),
                       GPU_FIELD("solid", storage->solid.cells.now),
                       GPU_FLOATS("ratio", (float)old->layout.grid[0] / (float)params->grid[0],
                                  (float)old->layout.grid[1] / (float)params->grid[1])));
}

void tarn_fluid_free_storage(fluid_storage *storage)
{
    if (storage)
        tarn_gpu_pool_release(&storage->pool);
    free(storage);
}

static tarn_status replace_storage(tarn_fluid *fluid, kernel_loader *loader,
                                   const fluid_setup *setup, const fluid_layout *layout)
{
    fluid_storage *storage = calloc(1, sizeof *storage);
    if (!storage)
        return tarn_fail(tarn_gpu_error(fluid->context), TARN_ERROR_MEMORY,
                         "no memory for a fluid");
    storage->pool = tarn_gpu_pool(fluid->context);
    storage->layout = *layout;
    tarn_fluid_allocate(storage);
    if (fluid->storage)
        inherit_state(storage, fluid->storage, loader, &setup->params);

    tarn_status status = tarn_gpu_pool_check(&storage->pool);
    if (!status)
        status = tarn_gpu_pool_check(&loader->pool);
    tarn_fluid_free_storage(status ? storage : fluid->storage);
    if (!status)
        fluid->storage = storage;
    return status;
}

tarn_status tarn_fluid_apply_setup(tarn_fluid *fluid, const fluid_setup *setup)
{
    fluid_layout layout = tarn_fluid_layout(setup);
    bool is_new = !fluid->storage || memcmp(&layout, &fluid->storage->layout, sizeof layout) != 0;
    bool is_rescaled = setup->params.width != fluid->setup.params.width;

    tarn_context_begin(fluid->context);
    kernel_loader loader = start_loader(fluid->context, &layout);
    fluid_kernels kernels = load_kernels(&loader, setup, &layout);
    tarn_status status = tarn_gpu_pool_check(&loader.pool);
    if (!status && is_new)
        status = replace_storage(fluid, &loader, setup, &layout);
    if (!status) {
        fluid->setup = *setup;
        fluid->kernels = kernels;
        init_domain(&fluid->domain, &fluid->setup.params);
        if (is_new || is_rescaled) {
            tarn_fluid_update_solids(fluid);
            tarn_fluid_composite_picture(fluid);
        }
    }
    tarn_context_end(fluid->context);
    return status;
}
