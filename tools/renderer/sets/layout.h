/* Where things are around a pool. It needs no GL.
 *
 * The pool is modelled in stage units, about the middle of the water, so that it suits water of any
 * size. A unit is about a metre beside a pool of 2.4 by 1.35. */
#ifndef TARN_RENDERER_SETS_LAYOUT_H
#define TARN_RENDERER_SETS_LAYOUT_H

#include "geometry/matrix.h"

#define DECK_HEIGHT 0.045f
#define COPING_HEIGHT 0.085f
#define COPING_WIDTH 0.17f

typedef struct pool_layout {
    float unit;           /* metres */
    float half_x, half_z; /* of the water */
    float depth;
    vec3s centre; /* in the world */
} pool_layout;

/* `size` and `depth` are the water's, in metres. */
static inline pool_layout pool_layout_of(const float size[2], float depth)
{
    float unit = fmaxf(fminf(size[0], size[1]) / 1.35f, fmaxf(size[0], size[1]) / 6);
    return (pool_layout){unit,
                         size[0] / 2 / unit,
                         size[1] / 2 / unit,
                         depth / unit,
                         {{size[0] / 2, 0, -size[1] / 2}}};
}

/* Where, in the world, something of that radius can stand at the middle of a pool's front edge: on
 * the coping if it fits, and else on the deck. A row of such things runs along x. */
static inline vec3s pool_standing_place(const float size[2], float radius)
{
    float unit = pool_layout_of(size, 0).unit;
    float coping = COPING_WIDTH * unit;
    return 2 * radius <= coping ? point3(size[0] / 2, COPING_HEIGHT * unit, coping / 2)
                                : point3(size[0] / 2, DECK_HEIGHT * unit, coping + 1.05f * radius);
}

#endif
