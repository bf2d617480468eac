/* What a liquid is made of, as quantities that mix in proportion to volume. */
#ifndef TARN_EFFECTS_BOTTLE_POURING_LIQUID_H
#define TARN_EFFECTS_BOTTLE_POURING_LIQUID_H

#include "geometry/matrix.h"

#include <tarn/bottle.h>

typedef struct liquid {
    vec3s absorption; /* 1/m */
    float inverse_depth, turbidity, glow;
    float log_viscosity; /* by Arrhenius's rule for mixtures */
} liquid;

/* A parcel, as the library moves it. */
typedef struct liquid_parcel {
    vec3s position, velocity;
    float volume;
    liquid material;
} liquid_parcel;

liquid tarn_liquid_of(const float body_color[3], float color_depth, float turbidity, float glow,
                      float viscosity);

static inline liquid bottle_liquid(const tarn_bottle_params *params)
{
    return tarn_liquid_of(params->body_color, params->color_depth, params->turbidity, params->glow,
                          params->viscosity);
}

/* `fraction` of the result is `second`. */
liquid tarn_liquid_mix(liquid first, liquid second, float fraction);

float tarn_liquid_viscosity(const liquid *material);

/* Keeps the volume, the momentum and the centre of mass. */
void tarn_parcel_merge(liquid_parcel *into, const liquid_parcel *other);

tarn_parcel tarn_parcel_export(const liquid_parcel *source);

#endif
