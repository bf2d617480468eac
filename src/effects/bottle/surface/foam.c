#include "effects/bottle/surface/foam.h"

#include "core/error.h"
#include "render/textures.h"

#include <stdlib.h>

#define COPY_KEY 0 /* nothing asks for it, so a copy has one user */

static const texture_recipe FOAM = {"foam", "bottle/make_foam.glsl", 192};

foam_texture *tarn_foam_acquire(tarn_context *context, uint32_t texture, int width, int height)
{
    uint64_t key = tarn_gpu_hash(0, "foam", sizeof "foam");
    foam_texture *foam = texture ? NULL : (foam_texture *)tarn_gpu_acquire(context, key);
    if (foam)
        return foam;
    foam = malloc(sizeof *foam);
    owned_field created = {0};
    if (!foam)
        tarn_gpu_fail(context, TARN_ERROR_MEMORY, "no memory for the foam");
    if (!foam || tarn_texture_set(context, &created, &FOAM, texture, width, height)) {
        free(foam);
        return NULL;
    }
    *foam = (foam_texture){.shared.pool = created.pool, .field = created.field};
    tarn_gpu_share(&foam->shared, texture ? COPY_KEY : key);
    return foam;
}

void tarn_foam_allocate_dry(gpu_pool *pool)
{
    tarn_make_texture(pool, FOAM.label, FOAM.file, NULL, FOAM.texels);
}

void tarn_foam_release(foam_texture *foam)
{
    if (foam && tarn_gpu_release(&foam->shared))
        free(foam);
}
