// From a host's pictures to linear HDR radiance.
#include "common/color.glsl"

const float MAX_RADIANCE = 1e4;

uniform bool srgb_encoded;

vec3 decode_radiance(vec4 texel)
{
    return clamp(srgb_encoded ? srgb_decode(texel.rgb) : texel.rgb, 0.0, MAX_RADIANCE);
}
