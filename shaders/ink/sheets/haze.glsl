// Reads the dye. Writes it very small, so that magnified it is a haze of diluted ink.
#include "common/constants.glsl"
#include "common/filter.glsl"
#include "ink/absorbance.glsl"

uniform sampler2D source;
uniform vec2 haze_size;

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / haze_size, texels = vec2(textureSize(source, 0));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 corner = uv + (vec2(i & 1, i >> 1) - 0.5) * 0.8 / haze_size;
        sum +=
            box_filtered(source, corner * texels - 0.5, clamp(0.8 * texels / haze_size, 1.0, 16.0));
    }
    return clamp(to_absorbance(0.25 * sum), 0.0, MAX_HALF);
}
