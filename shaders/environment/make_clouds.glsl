// Writes the noise that clouds are made of, which tiles: broad shapes, billows, and two more to
// bend those by.
#define RUNS_ONCE
#include "common/noise.glsl"

uniform float texels;

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / texels;
    vec3 shapes = fractal_noise(uv, 6.0, 6, 40);
    float billows = 0.0;
    for (int i = 0; i < 3; i++)
        billows += exp2(-float(i)) *
                   (1.0 - cell_noise(uv + 0.02 * shapes.yz, 12.0 * exp2(float(i)), 47 + i).x);
    return vec4(shapes.x, billows / 1.75, shapes.yz);
}
