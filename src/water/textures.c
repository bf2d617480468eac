/* The textures that the water makes for itself, and a host's normal map in their place. */
#include "common/fields.h"
#include "water/state.h"

#define TILE_TEXELS 256

water_texture tarn_water_make_texture(tarn_context *context, const char *label, const char *file)
{
    water_texture it = {.pool = tarn_gpu_pool(context)};
    it.field = tarn_gpu_mipmapped_field(&it.pool, label, TILE_TEXELS, TILE_TEXELS, GPU_RGBA16F);
    gpu_program *kernel = tarn_gpu_kernel(&it.pool, file, NULL, GPU_RGBA16F);
    if (kernel) {
        tarn_gpu_run(kernel, &it.field, GPU_INPUTS(GPU_FLOATS("texels", TILE_TEXELS)));
        tarn_gpu_update_mipmaps(context, &it.field);
    }
    return it;
}

tarn_status tarn_water_set_normal_map(tarn_water *water, uint32_t texture, int width, int height)
{
    tarn_context_begin(water->context);
    water_texture map = {.pool = tarn_gpu_pool(water->context)};
    if (texture)
        map.field = tarn_copy_texture(&map.pool, "normal map", texture, width, height);
    else
        map = tarn_water_make_texture(water->context, "normal map", "water/make_normals.glsl");
    tarn_status status = tarn_gpu_pool_check(&map.pool);
    if (!status) {
        tarn_gpu_pool_release(&water->normal_map.pool);
        water->normal_map = map;
    }
    tarn_context_end(water->context);
    return tarn_gpu_report(water->context, status);
}
