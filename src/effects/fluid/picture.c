/* A picture that flows. Advecting colours blurs them in every step, so this advects texture
 * coordinates and resamples the picture. */
#include "effects/fluid/picture.h"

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
