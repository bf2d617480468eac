// A host's shadow map.
#include "common/filter.glsl"
#include "lighting/lights.glsl"

uniform sampler2D sun_shadow;
uniform bool has_sun_shadow;
uniform mat4 to_sun_shadow;   // from the world; its depth is as stored
uniform vec2 sun_shadow_test; // the bias, and 1, or -1 where depth is reversed

// The fraction of the sun that reaches a point: a tent over 3 x 3 texels.
float host_sun_visibility(vec3 point)
{
    if (!has_sun_shadow)
        return 1.0;
    vec4 clip = to_sun_shadow * vec4(point + sun_shadow_test.x * sun_direction, 1.0);
    vec3 place = clip.xyz / max(clip.w, 1e-9);
    if (any(greaterThan(abs(place.xy), vec2(1.0))))
        return 1.0;
    vec2 index = (0.5 + 0.5 * place.xy) * vec2(textureSize(sun_shadow, 0)),
         offset = fract(index) - 0.5;
    float lit = 0.0, depth = clamp(place.z, 0.0, 1.0);
    for (int i = 0; i < 9; i++) {
        vec2 tap = vec2(i % 3, i / 3) - 1.0,
             weight = mix(vec2(0.5), 0.25 + 0.5 * tap * offset, abs(tap));
        float stored = fetch_clamped(sun_shadow, ivec2(floor(index) + tap)).r;
        lit += weight.x * weight.y * step(0.0, sun_shadow_test.y * (stored - depth));
    }
    return lit;
}
