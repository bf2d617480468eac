/* Caustics by areas: each triangle of the surface is drawn where its sunlight meets the floor, as
 * bright as it has shrunk. The blur that follows stands for the width of the sun. */
#include "core/table.h"
#include "effects/water/state.h"

#define OVERSAMPLING 2 /* of the gathered light, so that slivers at a fold do not leave dots */
#define TEXELS_PER_FACET 1.5f

water_caustics tarn_caustics_create(tarn_context *context, const tarn_water_params *params)
{
    water_caustics it = {.pool = tarn_gpu_pool(context)};
    int width = params->caustics_grid[0];
    int height = params->caustics_grid[1];
    it.gathered = tarn_gpu_field(&it.pool, "gathered sunlight", OVERSAMPLING * width,
                                 OVERSAMPLING * height, GPU_R16F);
    it.softened = tarn_gpu_field(&it.pool, "softened sunlight", width, height, GPU_R16F);
    it.light = tarn_gpu_mipmapped_field(&it.pool, "caustics", width, height, GPU_RGBA16F);
    it.soften = tarn_gpu_kernel(&it.pool, "water/caustics_soften.glsl", NULL, GPU_R16F);
    it.mesh = tarn_water_grid_mesh(&it.pool, (int)((float)width / TEXELS_PER_FACET),
                                   (int)((float)height / TEXELS_PER_FACET));
    return it;
}

static void draw_caustics(const tarn_water *water, const tarn_water_inputs *inputs)
{
    const water_caustics *it = &water->caustics;
    surface_inputs shared;
    tarn_water_surface_inputs(water, inputs, &shared);
    const gpu_input *all = GPU_INPUTS(
        GPU_GROUP(shared.list), GPU_TEXTURE("gathered", it->gathered.texture, GPU_LINEAR),
        GPU_TEXTURE("softened", it->softened.texture, GPU_LINEAR),
        GPU_FLOATS("gathered_size", (float)it->gathered.width, (float)it->gathered.height),
        GPU_FLOATS("facet_size",
                   TEXELS_PER_FACET * water->params.size[0] / (float)it->light.width));

    tarn_gpu_clear(water->context, &it->gathered);
    tarn_gpu_draw(&(gpu_draw){.program = water->programs.gather,
                              .surface = gpu_surface_of(&it->gathered),
                              .mesh = &it->mesh,
                              .blend = GPU_ADD,
                              .inputs = all});
    tarn_gpu_run(it->soften, &it->softened, all);
    tarn_gpu_run(water->programs.tint, &it->light, all);
    tarn_gpu_update_mipmaps(water->context, &it->light);
}

tarn_status tarn_water_draw_caustics(tarn_water *water, const tarn_water_inputs *inputs)
{
    tarn_water_inputs ours;
    if (tarn_params_import(tarn_water_inputs_table(), inputs, &ours,
                           tarn_gpu_error(water->context)))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);
    if (water->params.caustics) {
        tarn_gpu_enter(water->context, "tarn: caustics");
        draw_caustics(water, &ours);
        tarn_gpu_leave(water->context);
    }
    return TARN_OK;
}
