#include "effects/bottle/foam.h"

#include "core/error.h"
#include "effects/fields.h"

#include <stdlib.h>

#define COPY_KEY 0 /* nothing asks for it, so a copy has one user */

static const pattern_recipe FOAM = {"foam", "bottle/make_foam.glsl", 192};

foam_texture *tarn_foam_acquire(tarn_context *context, uint32_t texture, int width, int height)
{
    uint64_t key = tarn_gpu_key(0, "foam", sizeof "foam");
    foam_texture *foam = texture ? NULL : (foam_texture *)tarn_gpu_acquire(context, key);
    if (foam)
        return foam;
    foam = malloc(sizeof *foam);
    pattern made = {0};
    if (!foam)
        tarn_gpu_report(context, tarn_fail(tarn_gpu_error(context), TARN_ERROR_MEMORY,
                                           "no memory for the foam"));
    if (!foam || tarn_pattern_set(context, &made, &FOAM, texture, width, height)) {
        free(foam);
        return NULL;
    }
    *foam = (foam_texture){.shared.pool = made.pool, .field = made.field};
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
