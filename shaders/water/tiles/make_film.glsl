// Writes a pattern that tiles: a film of water with holes in it. Red is its thickness, which is
// greatest where the ligaments between holes meet, so a rising threshold tears it into a net, then
// threads, then drops. Green and blue are its slopes, about a half. Alpha is the bubbles in it.
#define RUNS_ONCE
#include "common/noise.glsl"

uniform float texels;

float thickness_at(vec2 uv)
{
    vec3 bend = fractal_noise(uv, 6.0, 3, 40);
    float sum = 0.0;
    for (int i = 0; i < 3; i++) {
        vec2 cells = cell_noise(uv + 0.09 * bend.xy, i == 0 ? 6.0 : i == 1 ? 14.0 : 31.0, 44 + i);
        sum += (0.42 - 0.1 * float(i)) * (0.7 * cells.x + 0.6 * exp(-5.0 * (cells.y - cells.x)));
    }
    return sum + 0.35 * (bend.z - 0.5) - 0.05;
}

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / texels;
    vec3 near = vec3(0.0);
    for (int i = 0; i < 3; i++)
        near = vec3(near.yz, thickness_at(uv + vec2(i & 1, i >> 1) / texels));
    return clamp(
        vec4(near.x, 0.5 + 0.012 * texels * (near.yz - near.x), fractal_noise(uv, 41.0, 2, 48).x),
        0.0, 1.0);
}
