// Reads the swept dye and the haze. Writes the mean of each block of 2x2 texels, which
// sweep.glsl explains, over the haze.
#include "common/filter.glsl"
#include "ink/absorbance.glsl"

const float HAZE = 0.06;      // its fraction of the dye
const float SHARPENING = 0.7; // undoes the blur of the mean, and of the dye's smoothing

uniform sampler2D swept, haze;
uniform vec2 target_size;

vec4 block_at(vec2 corner)
{
    return textureLod(swept, clamp(corner, vec2(1.0), target_size - 1.0) / target_size, 0.0);
}

vec4 kernel(ivec2 texel)
{
    vec2 corner = vec2(texel);
    vec4 dye = block_at(corner), around = vec4(0.0);
    for (int i = 0; i < 4; i++)
        around += 0.25 * block_at(corner + 2.0 * vec2(i & 1, i >> 1) - 1.0);
    dye = max(dye + SHARPENING * (dye - around), 0.5 * dye);
    return from_absorbance(mix(dye, bicubic_uv(haze, corner / target_size), HAZE));
}
