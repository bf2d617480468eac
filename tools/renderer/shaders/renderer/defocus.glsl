// Reads the halved picture. Writes it out of focus, by gathering the discs that reach each texel,
// and in alpha their mean radius.
#include "common/filter.glsl"

const int TAPS = 32;

uniform sampler2D downsampled;
uniform vec2 target_size;
uniform float aperture;

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / target_size;
    vec4 own = texelFetch(downsampled, texel, 0), mean = vec4(own.rgb, abs(own.a));
    float spacing = 1.77 * aperture / sqrt(float(TAPS)),
          level = log2(0.9 * spacing * target_size.y);
    for (int i = 0; i < TAPS; i++) {
        vec2 offset = aperture * spiral(i, TAPS);
        vec2 place = uv + offset * vec2(target_size.y / target_size.x, 1.0);
        vec4 other = textureLod(downsampled, place, level);
        // A coarse texel on an outline would carry sharp highlights out into the blur.
        if (other.a < own.a - 0.004 * aperture && own.a > 0.7 * aperture) {
            vec4 fine = fetch_clamped(downsampled, ivec2(place * target_size));
            // A glint in one fine texel would show each tap.
            other = vec4(min(fine.rgb, 1.5 * other.rgb), fine.a);
        }
        // What is behind does not spread over what is sharper.
        other.a = other.a > own.a ? min(abs(other.a), 2.0 * abs(own.a)) : abs(other.a);
        mean =
            mix(mean, other,
                smoothstep(-0.5 * spacing, 0.5 * spacing, other.a - length(offset)) / float(i + 2));
    }
    return mean;
}
