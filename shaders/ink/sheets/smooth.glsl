// Reads the dye. Writes it at the sheets' size, slightly blurred. A thread that is a texel wide is
// a row of beads, and each bead would sweep out a rib.
#include "common/constants.glsl"
#include "common/filter.glsl"

const float SPACING = 0.7; // of the taps, in texels of the dye

uniform sampler2D source;
uniform vec2 target_size;

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / target_size, texels = vec2(textureSize(source, 0)),
         footprint = texels / target_size;
    if (max(footprint.x, footprint.y) > 1.5)
        return clamp(box_filtered(source, uv * texels - 0.5, min(2.0 * footprint, 16.0)), 0.0,
                     MAX_HALF);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 offset = vec2(i % 3 - 1, i / 3 - 1), weights = 0.4 - 0.1 * abs(offset);
        sum += weights.x * weights.y * bilinear_uv(source, uv + SPACING * offset / texels);
    }
    return clamp(sum, 0.0, MAX_HALF);
}
