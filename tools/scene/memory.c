/* The GPU memory that a scene's grids will take, known before any is taken. */
#include "scene/keyframes.h"

/* These are a little over what the library takes, in bytes a cell. */
static double fluid_bytes(const scene *it, const tarn_fluid_params *fluid)
{
    double solver = it->obstacle_count > 0 ? 64 : 16;
    bool has_picture = it->single[SECTION_FLUID]->texts[0].text != NULL;
    return (double)fluid->grid[0] * fluid->grid[1] *
               (28 + solver * (fluid->viscosity > 0 ? 3 : 1)) +
           (double)fluid->dye_grid[0] * fluid->dye_grid[1] *
               (43 + 32 * has_picture + solver * (fluid->dye_diffusion > 0));
}

static double water_bytes(const tarn_water_params *water)
{
    return (double)water->grid[0] * water->grid[1] * 62 * water->ripples +
           (double)water->caustics_grid[0] * water->caustics_grid[1] * 40 * water->caustics;
}

bool scene_check_memory(const scene *it, double seconds, problem *why)
{
    double bytes = 0;
    if (it->single[SECTION_FLUID]) {
        tarn_fluid_params fluid = *(const tarn_fluid_params *)scene_params(it, SECTION_FLUID);
        if (seconds >= 0)
            keyframes_apply(it, it->single[SECTION_FLUID], seconds, &fluid);
        bytes += fluid_bytes(it, &fluid);
    }
    if (it->single[SECTION_WATER]) {
        tarn_water_params water = *(const tarn_water_params *)scene_params(it, SECTION_WATER);
        if (seconds >= 0)
            keyframes_apply(it, it->single[SECTION_WATER], seconds, &water);
        bytes += water_bytes(&water);
    }
    if (it->single[SECTION_SPH]) {
        tarn_sph_params sph = *(const tarn_sph_params *)scene_params(it, SECTION_SPH);
        if (seconds >= 0)
            keyframes_apply(it, it->single[SECTION_SPH], seconds, &sph);
        bytes += 148.0 * sph.max_particles;
    }
    const scene_settings *settings = scene_params(it, SECTION_SCENE);
    return bytes / (1 << 20) <= settings->memory_limit_mb ||
           FAIL(why, EXIT_INPUT,
                "the grids need about %.0f MiB of GPU memory, and scene.memory_limit_mb is %d",
                bytes / (1 << 20), settings->memory_limit_mb);
}
