/* What a liquid is made of, as quantities that mix in proportion to volume. */
#ifndef TARN_EFFECTS_BOTTLE_LIQUID_H
#define TARN_EFFECTS_BOTTLE_LIQUID_H

#include "geometry/matrix.h"

#include <tarn/bottle.h>

typedef struct liquid {
    vec3s absorption; /* 1/m */
    float inverse_depth, turbidity, glow;
    float log_viscosity; /* by Arrhenius's rule for mixtures */
} liquid;

/* A parcel, as the library moves it. */
typedef struct blob {
    vec3s position, velocity;
    float volume;
    liquid made_of;
} blob;

liquid tarn_liquid_of(const float body_color[3], float color_depth, float turbidity, float glow,
                      float viscosity);

static inline liquid bottle_liquid(const tarn_bottle_params *params)
{
    return tarn_liquid_of(params->body_color, params->color_depth, params->turbidity, params->glow,
                          params->viscosity);
}

/* `share` of the result is `second`. */
liquid tarn_liquid_mix(liquid first, liquid second, float share);

float tarn_liquid_viscosity(const liquid *made_of);

/* Keeps the volume, the momentum and the centre of mass. */
void tarn_blob_merge(blob *into, const blob *other);

tarn_parcel tarn_blob_export(const blob *source);

#endif
