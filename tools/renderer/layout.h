/* The stage is modelled in its own units, about the middle of the water, so that it suits a pool of
 * any size. A unit is about a metre beside a pool of 2.4 by 1.35. */
#ifndef TARN_RENDERER_LAYOUT_H
#define TARN_RENDERER_LAYOUT_H

#include "geometry/matrix.h"

#include <tarn/water.h>

#define DECK_HEIGHT 0.045f
#define COPING_HEIGHT 0.085f
#define COPING_WIDTH 0.17f

typedef struct stage_layout {
    float unit;           /* metres */
    float half_x, half_z; /* of the water */
    float depth;
    vec3s centre; /* in the world */
} stage_layout;

static inline stage_layout layout_of(const tarn_water_params *water)
{
    const float *size = water->size;
    float unit = fmaxf(fminf(size[0], size[1]) / 1.35f, fmaxf(size[0], size[1]) / 6);
    return (stage_layout){unit,
                          size[0] / 2 / unit,
                          size[1] / 2 / unit,
                          water->depth / unit,
                          {{size[0] / 2, 0, -size[1] / 2}}};
}

static inline mat4s layout_to_world(const stage_layout *layout)
{
    return glms_scale_uni(glms_translate_make(layout->centre), layout->unit);
}

#endif
