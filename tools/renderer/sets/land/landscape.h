/* The land that the project generates, as heights over a water's domain and far round it. It needs
 * no GL. */
#ifndef TARN_RENDERER_SETS_LAND_LANDSCAPE_H
#define TARN_RENDERER_SETS_LAND_LANDSCAPE_H

#include "geometry/matrix.h"

#include <stdint.h>

#define LAND_REACH 80.0f /* of half the domain, from its middle; sets/land.glsl has this too */

typedef enum landscape_kind {
    LANDSCAPE_NONE, /* level ground or a level sea floor, round a bed from elsewhere */
    LANDSCAPE_LAKE,
    LANDSCAPE_STREAM
} landscape_kind;

/* It has no padding. */
typedef struct landscape {
    int32_t kind;
    int32_t has_sea; /* water is drawn outside the domain */
    float size[2], depth;
} landscape;

typedef struct land_point {
    float height;
    float cover; /* 1 is rock, 0 is what suits its height, and -1 is gravel */
    float level; /* of the water that it starts with, if that is above the height */
} land_point;

land_point landscape_at(const landscape *land, float x, float y);

/* The metres that a metre of its plants and stones is drawn as. */
float landscape_scale(const landscape *land);

/* Where a point of the model is in the domain. */
vec2s landscape_place(const landscape *land, float x, float y);

#endif
