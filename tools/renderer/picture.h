/* From a loaded picture to a texture. */
#ifndef TARN_RENDERER_PICTURE_H
#define TARN_RENDERER_PICTURE_H

#include "gpu/gpu.h"
#include "io/image.h"

typedef enum picture_use {
    PICTURE_COLOR, /* in sRGB's primaries, linear and premultiplied */
    PICTURE_LIGHT, /* likewise, but with no limit on its brightness */
    PICTURE_DATA,  /* as stored, whatever its colour profile */
    PICTURE_MASK,  /* red is how solid it is */
    PICTURE_HEIGHT /* red is its grey, as stored and at full precision */
} picture_use;

/* Upright, and with mipmaps if it is colour or data. An `aspect` other than 0 crops it to that
 * width over height. */
gpu_field picture_upload(gpu_pool *pool, const image *picture, picture_use use, float aspect);

/* A mask is solid where it is opaque; or, if that is everywhere, where it is white. */
bool picture_is_opaque(const image *picture);
float picture_solidity(const image *mask, int x, int y, bool is_opaque); /* y is from the top */

#endif
