#include "effects/fluid/kernels.h"

#include <stdio.h>

typedef struct kernel_loader {
    gpu_pool *pool;
    char domain[96];
} kernel_loader;

static kernel_loader start_loader(gpu_pool *pool, const fluid_layout *layout)
{
    kernel_loader loader = {.pool = pool};
    snprintf(loader.domain, sizeof loader.domain,
             "LEFT=%d RIGHT=%d BOTTOM=%d TOP=%d OBSTACLES=%d SPLAT_BATCH=%d HALF_DYE=%d",
             layout->edges[0][0], layout->edges[0][1], layout->edges[1][0], layout->edges[1][1],
             layout->obstacles, SPLAT_BATCH, layout->half_dye);
    return loader;
}

static gpu_program *load2(kernel_loader *loader, const char *name, const char *more_defines,
                          gpu_format first, gpu_format second)
{
    char file[48];
    char defines[320];
    snprintf(file, sizeof file, "fluid/%s.glsl", name);
    snprintf(defines, sizeof defines, "%s %s", loader->domain, more_defines);
    return tarn_gpu_kernel2(loader->pool, file, defines, first, second);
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

    fluid_kernels kernels = {0};
    kernels.advect_velocity = load(loader, "advect_velocity", advection, GPU_RG32F);
    for (int splats = 0; splats < 2; splats++)
        kernels.forces[splats] = load(loader, "forces", forces[splats], GPU_RG32F);
    kernels.pressure = load(loader, "pressure", "", GPU_R32F);
    kernels.subtract_gradient = load(loader, "subtract_gradient", "", GPU_RG32F);
    kernels.probe = load(loader, "probe", "", GPU_RGBA32F);
    kernels.advect_dye = load2(loader, "advect_dye", advection, dye_format(layout),
                               layout->conserve ? GPU_RGBA16F : GPU_NO_FORMAT);
    kernels.dye_sources =
        load(loader, "dye_sources",
             layout->conserve ? "CONSERVE=1 SPLATS=1" : "CONSERVE=0 SPLATS=1", dye_format(layout));
    kernels.dye_fade =
        load(loader, "dye_sources",
             layout->conserve ? "CONSERVE=1 SPLATS=0" : "CONSERVE=0 SPLATS=0", dye_format(layout));
    if (layout->obstacles && !layout->jacobi)
        kernels.extrapolate_pressure = load(loader, "extrapolate_pressure", "", GPU_R32F);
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

fluid_kernels tarn_fluid_load_kernels(gpu_pool *pool, const fluid_setup *setup,
                                      const fluid_layout *layout)
{
    kernel_loader loader = start_loader(pool, layout);
    return load_kernels(&loader, setup, layout);
}

gpu_program *tarn_fluid_load_resampler(gpu_pool *pool, const fluid_layout *layout)
{
    kernel_loader loader = start_loader(pool, layout);
    return load(&loader, "resample_velocity", "", GPU_RG32F);
}
