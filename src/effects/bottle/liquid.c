#include "effects/bottle/liquid.h"

#include "core/color.h"
#include "core/numeric.h"

#define DARKEST 1e-3f
#define LEAST_VISCOSITY 1e-9f

liquid tarn_liquid_of(const float body_color[3], float color_depth, float turbidity, float glow,
                      float viscosity)
{
    liquid made = {.inverse_depth = 1 / color_depth,
                   .turbidity = turbidity,
                   .glow = glow,
                   .log_viscosity = logf(fmaxf(viscosity, LEAST_VISCOSITY))};
    for (int i = 0; i < 3; i++)
        made.absorption.raw[i] =
            -logf(fmaxf(tarn_srgb_decode(body_color[i]), DARKEST)) / color_depth;
    return made;
}

liquid tarn_liquid_mix(liquid first, liquid second, float share)
{
    return (liquid){glms_vec3_lerp(first.absorption, second.absorption, share),
                    mix_float(first.inverse_depth, second.inverse_depth, share),
                    mix_float(first.turbidity, second.turbidity, share),
                    mix_float(first.glow, second.glow, share),
                    mix_float(first.log_viscosity, second.log_viscosity, share)};
}

float tarn_liquid_viscosity(const liquid *made_of)
{
    return fminf(expf(made_of->log_viscosity), 100);
}

void tarn_blob_merge(blob *into, const blob *other)
{
    if (into->volume <= 0) {
        *into = *other;
        return;
    }
    float volume = into->volume + other->volume;
    float share = other->volume / volume;
    *into = (blob){glms_vec3_lerp(into->position, other->position, share),
                   glms_vec3_lerp(into->velocity, other->velocity, share), volume,
                   tarn_liquid_mix(into->made_of, other->made_of, share)};
}

tarn_parcel tarn_blob_export(const blob *source)
{
    const liquid *made_of = &source->made_of;
    tarn_parcel parcel = {
        .struct_size = sizeof parcel,
        .volume = source->volume,
        .color_depth = clamp_float(1 / made_of->inverse_depth, 1e-4f, 1e4f),
        .turbidity = clamp_float(made_of->turbidity, 0, 1e5f),
        .glow = clamp_float(made_of->glow, 0, 1000),
        .viscosity = tarn_liquid_viscosity(made_of),
    };
    for (int i = 0; i < 3; i++) {
        parcel.position[i] = source->position.raw[i];
        parcel.velocity[i] = source->velocity.raw[i];
        parcel.color[i] = clamp_float(
            tarn_srgb_encode(expf(-made_of->absorption.raw[i] * parcel.color_depth)), 0, 1);
    }
    return parcel;
}
