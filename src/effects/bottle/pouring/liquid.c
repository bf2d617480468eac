#include "effects/bottle/pouring/liquid.h"

#include "core/color.h"
#include "core/numeric.h"

#define MIN_TRANSMITTANCE 1e-3f
#define MIN_VISCOSITY 1e-9f

liquid tarn_liquid_of(const float body_color[3], float color_depth, float turbidity, float glow,
                      float viscosity)
{
    liquid created = {.inverse_depth = 1 / color_depth,
                      .turbidity = turbidity,
                      .glow = glow,
                      .log_viscosity = logf(fmaxf(viscosity, MIN_VISCOSITY))};
    for (int i = 0; i < 3; i++)
        created.absorption.raw[i] =
            -logf(fmaxf(tarn_srgb_decode(body_color[i]), MIN_TRANSMITTANCE)) / color_depth;
    return created;
}

liquid tarn_liquid_mix(liquid first, liquid second, float fraction)
{
    return (liquid){glms_vec3_lerp(first.absorption, second.absorption, fraction),
                    mix_float(first.inverse_depth, second.inverse_depth, fraction),
                    mix_float(first.turbidity, second.turbidity, fraction),
                    mix_float(first.glow, second.glow, fraction),
                    mix_float(first.log_viscosity, second.log_viscosity, fraction)};
}

float tarn_liquid_viscosity(const liquid *material)
{
    return fminf(expf(material->log_viscosity), 100);
}

void tarn_parcel_merge(liquid_parcel *into, const liquid_parcel *other)
{
    if (into->volume <= 0) {
        *into = *other;
        return;
    }
    float volume = into->volume + other->volume;
    float fraction = other->volume / volume;
    *into = (liquid_parcel){glms_vec3_lerp(into->position, other->position, fraction),
                            glms_vec3_lerp(into->velocity, other->velocity, fraction), volume,
                            tarn_liquid_mix(into->material, other->material, fraction)};
}

tarn_parcel tarn_parcel_export(const liquid_parcel *source)
{
    const liquid *material = &source->material;
    tarn_parcel parcel = {
        .struct_size = sizeof parcel,
        .volume = source->volume,
        .color_depth = clamp_float(1 / material->inverse_depth, 1e-4f, 1e4f),
        .turbidity = clamp_float(material->turbidity, 0, 1e5f),
        .glow = clamp_float(material->glow, 0, 1000),
        .viscosity = tarn_liquid_viscosity(material),
    };
    for (int i = 0; i < 3; i++) {
        parcel.position[i] = source->position.raw[i];
        parcel.velocity[i] = source->velocity.raw[i];
        parcel.color[i] = clamp_float(
            tarn_srgb_encode(expf(-material->absorption.raw[i] * parcel.color_depth)), 0, 1);
    }
    return parcel;
}
