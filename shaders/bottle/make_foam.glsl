// Writes the foam's tile: its brightness, and how late each bubble of it appears.
#include "common/noise.glsl"

uniform float texels;

// A dome with a bright wall between it and the next.
float bubble(vec2 nearest)
{
    return 0.72 + 0.28 * (1.0 - smoothstep(0.0, 0.25, nearest.y - nearest.x)) +
           0.25 * (1.0 - smoothstep(0.05, 0.2, nearest.x));
}

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / texels, large = cell_noise(uv, 9.0, 1),
         small = cell_noise(uv, 23.0, 2);
    vec3 patches = fractal_noise(uv, 3.0, 2, 3);
    float is_large = (1.0 - smoothstep(0.28, 0.36, large.x)) * smoothstep(0.4, 0.5, patches.y);
    float brightness =
        mix(bubble(small),
            0.3 + 6.0 * large.x * large.x + 0.8 * (1.0 - smoothstep(0.04, 0.1, large.x)), is_large);
    return vec4(0.9 * brightness, clamp(1.2 * patches.x - 0.3 + 0.45 * small.x, 0.03, 1.0), 0.0,
                1.0);
}
