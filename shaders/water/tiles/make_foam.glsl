// Writes a pattern that tiles. Red is how much foam it takes to cover each point: it is lowest on
// the walls between bubbles, so thin foam is a lace and thick foam a sheet. Blue is the same for a
// river's finer lace. Green is a smooth noise, and alpha the grain of white water.
#define RUNS_ONCE
#include "common/noise.glsl"

uniform float texels;

// Holes of three sizes, which the flow has pulled out of round.
float lace(vec2 uv)
{
    vec3 bend = fractal_noise(uv, 7.0, 4, 32);
    float open = 0.0;
    for (int i = 0; i < 3; i++) {
        vec2 cells = cell_noise(uv + 0.11 * bend.xy, i == 0 ? 7.0 : i == 1 ? 17.0 : 41.0, 36 + i);
        float hole = min(1.0 - cells.x, 2.2 * (cells.y - cells.x));
        open = max(open, hole * (1.25 - 0.3 * float(i)));
    }
    return clamp(open + 1.1 * (bend.z - 0.55), 0.0, 1.0);
}

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / texels;
    vec3 clumps = fractal_noise(uv, 5.0, 3, 20);
    vec2 bent = uv + 0.06 * clumps.xy;
    float large = cell_noise(bent, 11.0, 30).x, small = cell_noise(bent, 37.0, 31).x;
    float grain = 0.5 * (fractal_noise(bent, 13.0, 2, 24).x + fractal_noise(bent, 47.0, 2, 26).x);
    return vec4(clamp(1.15 - 0.6 * large - 0.4 * small - 0.5 * clumps.z, 0.0, 1.0), clumps.x,
                lace(uv), grain);
}
