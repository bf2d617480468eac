// Dye as something that light passes through.
#include "water/patch.glsl"

// Optical depths of the whole layer, for an amount of 1.
const float DYE_ABSORPTION = 2.4; // of what its colour lacks
const float DYE_SCATTERING = 0.7; // of its colour: what makes it show over a dark floor

uniform sampler2D dye;
uniform bool has_dye;
uniform float dye_strength;
uniform vec4 dye_frame; // from the domain's uv to the dye's: a scale and an offset

vec4 dye_at(vec2 point)
{
    vec2 uv = clamp(point / size, 0.0, 1.0) * dye_frame.xy + dye_frame.zw;
    bool covered = has_dye && all(lessThanEqual(abs(uv - 0.5), vec2(0.5)));
    return covered ? max(bilinear_uv(dye, uv) * dye_strength * patch_share(point), 0.0) : vec4(0.0);
}

vec3 dye_absorption(vec4 dye)
{
    return DYE_ABSORPTION * max(dye.a - dye.rgb, 0.0);
}
