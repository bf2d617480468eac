/* Caustics by the area ratio: each triangle of the surface is drawn where its refracted sunlight
 * meets the floor, with an irradiance of its old area over its new. A blur then models the sun's
 * angular size. */
#include "effects/water/caustics.h"
#include "core/table.h"
#include "effects/water/surface.h"

#define OVERSAMPLING 2 /* of the gathered light, so that slivers at a fold do not leave dots */
#define TEXELS_PER_FACET 1.5f

water_caustics tarn_caustics_create(tarn_context *context, const tarn_water_params *params)
{
    water_caustics caustics = {.pool = tarn_gpu_pool(context)};
    int width = params->caustics_grid[0];
    int height = params->caustics_grid[1];
    caustics.gathered = tarn_gpu_field(&caustics.pool, "gathered sunlight", OVERSAMPLING * width,
                                       OVERSAMPLING * height, GPU_R16F);
    caustics.downsampled =
        tarn_gpu_field(&caustics.pool, "downsampled sunlight", width, height, GPU_R16F);
    caustics.light =
        tarn_gpu_mipmapped_field(&caustics.pool, "caustics", width, height, GPU_RGBA16F);
    caustics.downsample =
        tarn_gpu_kernel(&caustics.pool, "water/caustics/downsample.glsl", NULL, GPU_R16F);
    caustics.mesh =
        tarn_grid_mesh(&caustics.pool, "caustics mesh",
                       (grid_mesh_shape){.cells = {(int)((float)width / TEXELS_PER_FACET),
                                                   (int)((float)height / TEXELS_PER_FACET)}});
    return caustics;
}

static void draw_caustics(tarn_water *water, const tarn_water_inputs *inputs)
{
    const water_caustics *caustics = &water->caustics;
    surface_inputs shared;
    tarn_water_prepare_surface(water, inputs, &shared);
    const gpu_input *all = GPU_INPUTS(
        GPU_GROUP(shared.list), GPU_TEXTURE("gathered", caustics->gathered.texture, GPU_LINEAR),
        GPU_TEXTURE("downsampled", caustics->downsampled.texture, GPU_LINEAR),
        GPU_FLOATS("gathered_size", (float)caustics->gathered.width,
                   (float)caustics->gathered.height),
        GPU_FLOATS("facet_size",
                   TEXELS_PER_FACET * water->params.size[0] / (float)caustics->light.width));

    tarn_gpu_clear(water->context, &caustics->gathered);
    tarn_gpu_draw(&(gpu_draw){.program = water->programs.gather,
                              .surface = gpu_surface_of(&caustics->gathered),
                              .mesh = &caustics->mesh,
                              .blend = GPU_ADD,
                              .inputs = all});
    tarn_gpu_run(caustics->downsample, &caustics->downsampled, all);
    tarn_gpu_run(water->programs.tint, &caustics->light, all);
    tarn_gpu_update_mipmaps(water->context, &caustics->light);
}

tarn_status tarn_water_draw_caustics(tarn_water *water, const tarn_water_inputs *inputs)
{
    tarn_water_inputs ours;
    if (tarn_gpu_import_inputs(water->context, tarn_water_inputs_table(), inputs, &ours))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);
    if (water->params.caustics) {
        tarn_gpu_enter(water->context, "tarn: caustics");
        draw_caustics(water, &ours);
        tarn_gpu_leave(water->context);
    }
    return TARN_OK;
}
