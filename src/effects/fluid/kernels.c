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
    static const char *const RIGHT_SIDES[] = {"velocity/velocity_laplacian",
                                              "velocity/velocity_laplacian", "pressure/divergence",
                                              "dye/dye_laplacian", "flow_map/missing_curl"};
    for (int system = 0; system < SYSTEM_COUNT; system++) {
        if (!layout->solves[system])
            continue;
        char which[16];
        snprintf(which, sizeof which, "SYSTEM=%d", system);
        kernels->right_side[system] = load(loader, RIGHT_SIDES[system], which, GPU_RGBA32F);
        if (layout->obstacles)
            kernels->openness[system] =
                load2(loader, "solids/openness", which, GPU_RGBA16F, GPU_RGBA16F);
        if (has_anchors(layout, (fluid_system)system))
            kernels->anchors[system] = load(loader, "solids/anchors", which, GPU_RGBA32F);
    }
}

static const char *advection_defines(const tarn_fluid_params *params)
{
    return params->advection == TARN_ADVECTION_LINEAR ? "MACCORMACK=0" : "MACCORMACK=1";
}

static void load_velocity_kernels(fluid_kernels *kernels, kernel_loader *loader,
                                  const fluid_setup *setup, const fluid_layout *layout)
{
    const tarn_fluid_params *params = &setup->params;
    const char *viscous = layout->solves[SYSTEM_U] ? "VISCOUS=1" : "VISCOUS=0";
    bool has_curl = has_curl_field(layout, loader->pool->context);
    kernels->advect_velocity =
        load(loader, "velocity/advect_velocity", advection_defines(params), GPU_RG32F);
    for (int splats = 0; splats < 2; splats++) {
        char defines[128];
        snprintf(defines, sizeof defines,
                 "INCREMENTAL=%d SECOND_ORDER=%d CONFINEMENT=%d CURL_FIELD=%d BUOYANCY=%d FORCE=%d "
                 "SPLATS=%d",
                 has_pressure_force(layout),
                 has_pressure_force(layout) && params->advection != TARN_ADVECTION_LINEAR,
                 layout->confinement, has_curl, params->buoyancy != 0 || params->weight != 0,
                 setup->force != 0, splats);
        kernels->forces[splats] = load(loader, "velocity/forces", defines, GPU_RG32F);
    }
    if (tarn_gpu_has_tiles(loader->pool->context)) {
        kernels->project = load2(loader, "pressure/project", viscous, GPU_RG32F, GPU_R32F);
    } else {
        kernels->pressure = load(loader, "pressure/pressure", viscous, GPU_R32F);
        kernels->subtract_gradient = load(loader, "pressure/subtract_gradient", "", GPU_RG32F);
    }
    kernels->probe = load(loader, "velocity/probe", "", GPU_RGBA32F);
    if (layout->obstacles && !layout->jacobi)
        kernels->extrapolate_pressure = load(loader, "pressure/extrapolate_pressure", "", GPU_R32F);
    if (layout->obstacles)
        kernels->clearance = load(loader, "solids/clearance", "", GPU_R32F);
    if (has_curl || layout->flow_map)
        kernels->curl = load(loader, "velocity/curl", "", GPU_R32F);
    if (layout->solves[SYSTEM_U])
        kernels->diffuse_velocity = load(loader, "velocity/diffuse_velocity", "", GPU_RG32F);
}

static gpu_program *load_sources(kernel_loader *loader, const fluid_layout *layout, bool conserves,
                                 bool splats)
{
    char defines[48];
    snprintf(defines, sizeof defines, "CONSERVE=%d SPLATS=%d PIGMENT=%d", conserves, splats,
             splats && layout->pigment);
    return load(loader, "dye/dye_sources", defines, dye_format(layout));
}

static void load_map_kernels(fluid_kernels *kernels, kernel_loader *loader,
                             const fluid_layout *layout)
{
    gpu_format format = dye_format(layout);
    if (!layout->jacobi)
        kernels->old_pressure = load(loader, "velocity/forces",
                                     "INCREMENTAL=1 SECOND_ORDER=1 CONFINEMENT=0 CURL_FIELD=0 "
                                     "BUOYANCY=0 FORCE=0 SPLATS=0",
                                     GPU_RG32F);
    kernels->load_vorticity = load(loader, "flow_map/load_vorticity", "", GPU_RGBA32F);
    kernels->map_vorticity = load(loader, "flow_map/map_vorticity", "", GPU_RGBA32F);
    kernels->mean_velocity =
        tarn_gpu_kernel(loader->pool, "fluid/flow_map/mean_velocity.glsl", NULL, GPU_RG32F);
    kernels->keep_prediction = load(loader, "flow_map/keep_prediction", "", GPU_RGBA32F);
    kernels->energy_budget = load(loader, "flow_map/energy_budget", "", GPU_RGBA32F);
    kernels->add_stream = load(loader, "flow_map/add_stream", "", GPU_RG32F);
    kernels->map_dye = load2(loader, "flow_map/map_dye", "MACCORMACK=1", GPU_RGBA32F, format);
    for (int splats = 0; splats < 2; splats++)
        kernels->unmapped_sources[splats] = load_sources(loader, layout, false, splats);
}

static void load_dye_kernels(fluid_kernels *kernels, kernel_loader *loader, const char *advection,
                             const fluid_layout *layout)
{
    gpu_format format = dye_format(layout);
    char tile[16];
    char method[32];
    snprintf(method, sizeof method, "%s FLOW_MAP=%d", advection, layout->flow_map);
    snprintf(tile, sizeof tile, "DYE_TILE=%d", dye_tile(loader->pool->context));
    if (layout->conserve && tarn_gpu_has_tiles(loader->pool->context)) {
        char defines[192];
        snprintf(defines, sizeof defines, "%s %s %s TARGETS=2", loader->domain, method, tile);
        kernels->advect_dye = tarn_gpu_compute(loader->pool, "fluid/dye/advect_dye.comp", defines);
    } else if (layout->conserve) {
        kernels->advect_dye = load2(loader, "dye/advect_dye", method, format, GPU_RGBA8);
        kernels->dye_loss = load2(loader, "dye/dye_loss", tile, GPU_RGBA32F, GPU_RGBA32F);
    } else {
        kernels->advect_dye = load(loader, "dye/advect_dye", method, format);
    }
    kernels->interpolate = load(loader, "dye/interpolate", "", format);
    kernels->dye_fade = load_sources(loader, layout, layout->conserve, false);
    kernels->dye_sources = load_sources(loader, layout, layout->conserve, true);
    if (layout->solves[SYSTEM_DYE]) {
        kernels->diffuse_dye = load(loader, "dye/diffuse_dye", "", format);
        kernels->diffusion_totals = load(loader, "dye/diffusion_totals", "", GPU_RGBA32F);
    }
    if (layout->conserve) {
        kernels->dye_totals = load(loader, "dye/dye_totals", "", GPU_RGBA32F);
        kernels->mass_fixer = load(loader, "dye/mass_fixer", "", GPU_RGBA32F);
    }
    if (layout->pictures > 0) {
        kernels->advect_origin = load(loader, "dye/advect_origin", advection, GPU_RG32F);
        kernels->composite_picture = load(loader, "dye/composite_picture",
                                          layout->pigment ? "PIGMENT=1" : "PIGMENT=0", GPU_RGBA32F);
    }
    if (layout->pigment) {
        kernels->to_pigments = tarn_fluid_load_converter(loader->pool, true, format);
        kernels->from_pigments = tarn_fluid_load_converter(loader->pool, false, format);
    }
}

fluid_kernels tarn_fluid_load_kernels(gpu_pool *pool, const fluid_setup *setup,
                                      const fluid_layout *layout)
{
    kernel_loader loader = start_loader(pool, layout);
    fluid_kernels kernels = {0};
    load_velocity_kernels(&kernels, &loader, setup, layout);
    load_dye_kernels(&kernels, &loader, advection_defines(&setup->params), layout);
    load_system_kernels(&kernels, &loader, layout);
    if (layout->flow_map)
        load_map_kernels(&kernels, &loader, layout);
    return kernels;
}

gpu_program *tarn_fluid_load_resampler(gpu_pool *pool, const fluid_layout *layout)
{
    kernel_loader loader = start_loader(pool, layout);
    return load(&loader, "velocity/resample_velocity", "", GPU_RG32F);
}

gpu_program *tarn_fluid_load_converter(gpu_pool *pool, bool to_pigments, gpu_format format)
{
    return tarn_gpu_kernel(pool, "fluid/dye/convert_dye.glsl",
                           to_pigments ? "TO_PIGMENTS=1" : "TO_PIGMENTS=0", format);
}

centred_programs tarn_fluid_load_centred(gpu_pool *pool, const fluid_layout *layout)
{
    kernel_loader loader = start_loader(pool, layout);
    centred_programs programs = {.stagger = load(&loader, "centred/stagger", "", GPU_RG32F)};
    programs.draw_velocity =
        tarn_gpu_program(pool, "common/screen.vert", "fluid/centred/velocity.frag", loader.domain);
    programs.draw_field =
        tarn_gpu_program(pool, "common/screen.vert", "fluid/centred/field.frag", loader.domain);
    return programs;
}
