// Writes the foam's tile: its brightness, and how late each part of it appears.
#define RUNS_ONCE
#include "common/noise.glsl"

uniform float texels;

// Clear domes of many sizes, each with a pale wall and a specular. They make it a little darker.
float domes(vec2 uv, float count, int salt)
{
    vec3 own = tiled_hash(floor(uv * count), count, salt);
    float radius = 0.16 + 0.3 * own.z * own.z;
    vec2 local = (fract(uv * count) - 0.5 - (own.xy - 0.5) * (1.0 - 2.0 * radius)) / radius;
    float inside = 1.0 - smoothstep(0.65, 1.0, length(local)),
          shine = 1.0 - smoothstep(0.1, 0.4, distance(local, vec2(-0.25, 0.35)));
    return 1.0 + inside * (0.45 * shine - 0.2 - 0.08 * local.y);
}

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / texels;
    vec3 lumps = fractal_noise(uv, 3.0, 3, 3);
    float brightness =
        (0.85 + 0.3 * lumps.x) * domes(uv, 5.0, 1) * domes(uv, 11.0, 2) * sqrt(domes(uv, 24.0, 4));
    return vec4(brightness, clamp(1.45 - 1.25 * lumps.x - 0.35 * brightness, 0.03, 1.0), 0.0, 1.0);
}
