/* A picture that flows. Advecting colours blurs them in every step, so this advects texture
 * coordinates and resamples the picture. */
#include "effects/fields.h"
#include "effects/fluid/state.h"

void tarn_fluid_composite_picture(tarn_fluid *fluid)
{
    const fluid_storage *storage = fluid->storage;
    if (storage->layout.picture)
        tarn_gpu_run(fluid->kernels.composite_picture, &storage->dye_over_picture,
                     GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("origin", storage->origin.now),
                                GPU_TEXTURE("picture", fluid->picture.texture, GPU_MIPMAP),
                                GPU_FIELD("dye", storage->dye.now)));
}

void tarn_fluid_advect_picture(tarn_fluid *fluid)
{
    fluid_storage *storage = fluid->storage;
    if (!storage->layout.picture)
        return;
    tarn_gpu_advance(
        fluid->kernels.advect_origin, &storage->origin,
        GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("advected", storage->origin.now),
                   GPU_INTS("solids_moved", storage->solid.moved),
                   GPU_FLOATS("fade", fluid_decay(fluid, fluid->setup.params.picture_return))));
    tarn_fluid_composite_picture(fluid);
}

tarn_status tarn_fluid_set_picture(tarn_fluid *fluid, uint32_t texture, int width, int height)
{
    fluid_setup setup = fluid->setup;
    setup.has_picture = texture != 0;
    gpu_pool pool = tarn_gpu_pool(fluid->context);
    gpu_field picture = {0};

    tarn_context_begin(fluid->context);
    if (texture)
        picture = tarn_copy_texture(&pool, "picture", texture, width, height);
    tarn_status status = tarn_gpu_pool_check(&pool);
    if (!status)
        status = tarn_fluid_apply_setup(fluid, &setup);
    tarn_gpu_pool_release(status ? &pool : &fluid->picture_pool);
    if (!status) {
        fluid->picture_pool = pool;
        fluid->picture = picture;
        if (texture)
            tarn_gpu_clear(fluid->context, &fluid->storage->origin.now);
        tarn_fluid_composite_picture(fluid);
    }
    tarn_context_end(fluid->context);
    return tarn_gpu_report(fluid->context, status);
}
