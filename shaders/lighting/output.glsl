// From linear HDR radiance to a host's target: the tone map, sRGB encoding and dither.
#include "common/constants.glsl"
#include "lighting/tone_map.glsl"

uniform bool srgb_output, tone_map_enabled, dither_enabled;

// From premultiplied linear light. In sRGB it is premultiplied after encoding, since that is where
// such a target blends.
vec4 to_target(vec4 color)
{
    if (color.a <= 0.0)
        return vec4(0.0);
    vec3 straight = color.rgb / color.a;
    straight = tone_map_enabled ? tone_map(straight) : min(straight, MAX_HALF);
    if (srgb_output)
        straight = min(srgb_encode(straight) + float(dither_enabled) * dither(gl_FragCoord.xy),
                       1.0 / color.a);
    return vec4(straight * color.a, color.a);
}

// Likewise, for glass and the like, whose reflection may be brighter than it is opaque.
vec4 glaze_to_target(vec4 color)
{
    return to_target(
        vec4(color.rgb,
             max(color.a, min(largest(color.rgb), tone_map_enabled || srgb_output ? 1.0 : 1e-3))));
}

// A factor for a target to be multiplied by.
vec4 filter_to_target(vec3 passed)
{
    return vec4(srgb_output ? pow(passed, vec3(1.0 / 2.2)) : passed, 1.0);
}
