// Writes a pattern that tiles: red is how much foam it takes to cover each point. It is lowest on
// the walls between bubbles, so thin foam is a lace and thick foam a sheet. Green is a
// smooth noise.
#define RUNS_ONCE
#include "common/noise.glsl"

uniform float texels;

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / texels;
    vec3 clumps = fractal_noise(uv, 5.0, 3, 20);
    uv += 0.06 * clumps.xy;
    float large = cell_noise(uv, 11.0, 30).x, small = cell_noise(uv, 37.0, 31).x;
    return vec4(clamp(1.15 - 0.6 * large - 0.4 * small - 0.5 * clumps.z, 0.0, 1.0), clumps.x, 0.0,
                1.0);
}
