/* The hulls that the surface is not drawn in. */
#ifndef TARN_EFFECTS_WATER_DRY_HULLS_H
#define TARN_EFFECTS_WATER_DRY_HULLS_H

#include "effects/water/state.h"

/* As water/hulls.glsl reads them. */
typedef struct dry_hulls {
    float rows[TARN_WATER_MAX_DRY_HULLS][4][4];
    int32_t count;
    uint32_t profiles;
} dry_hulls;

/* The largest as seen from `eye`, of those that the surface may cut. */
dry_hulls tarn_list_dry_hulls(const tarn_water *water, vec3s eye);

#endif
