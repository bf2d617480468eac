// Reads the dye as it is shown, and the velocity. Writes the dye as it is after `dt`, which is
// negative. A Catmull-Rom lookup keeps it as sharp as the frames that fall on a step.
#include "fluid/trace.glsl"

uniform sampler2D dye;

vec4 catmull_rom(float f)
{
    return 0.5 * vec4(f * ((2.0 - f) * f - 1.0), f * f * (3.0 * f - 5.0) + 2.0,
                      f * ((4.0 - 3.0 * f) * f + 1.0), f * f * (f - 1.0));
}

vec4 kernel(ivec2 texel)
{
    vec2 texels_per_cell = vec2(dye_grid) / vec2(grid);
    vec2 position = (vec2(texel) + 0.5) / texels_per_cell, offset = trace_back(position);
    if (is_solid(ivec2(position)) || is_solid(ivec2(floor(position + offset))))
        return texelFetch(dye, texel, 0);

    vec2 index = vec2(texel) + offset * texels_per_cell;
    vec4 across = catmull_rom(fract(index.x)), up = catmull_rom(fract(index.y));
    vec4 sum = vec4(0.0), minimum = vec4(1e30), maximum = vec4(-1e30);
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            ivec2 tap = ivec2(floor(index)) + ivec2(x, y) - 1;
            vec4 value = texelFetch(dye, wrap_or_clamp(tap, dye_grid), 0);
            sum += across[x] * up[y] * value;
            minimum = min(minimum, value);
            maximum = max(maximum, value);
        }
    }
    return clamp(sum, minimum, maximum);
}
