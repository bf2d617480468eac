// Writes a normal map of gentle, uneven bumps.
#define RUNS_ONCE
#include "common/noise.glsl"
#include "rain/tile.glsl"

uniform float texels;

vec4 kernel(ivec2 texel)
{
    vec2 normal_xy =
        (fractal_noise((vec2(texel) + 0.5) / texels, 5.0, 2, 11).xy - 0.5) * vec2(1.6, 1.0);
    return vec4(pack_normal(normal_xy), 0.5 + 0.5 * sqrt(1.0 - dot(normal_xy, normal_xy)), 1.0);
}
