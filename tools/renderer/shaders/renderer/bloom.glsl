// Reads the halved picture. Writes the mean of ever wider blurs of it, which falls off as glare
// does.
#include "common/filter.glsl"

const int BLURS = 4, TAPS = 12;
const float MIN_RADIUS = 0.012, RADIUS_GROWTH = 2.3; // a radius, as a share of the height

uniform sampler2D downsampled;
uniform vec2 target_size;

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / target_size, size = vec2(textureSize(downsampled, 0));
    vec3 sum = vec3(0.0);
    float radius = MIN_RADIUS * size.y;
    for (int blur = 0; blur < BLURS; blur++) {
        for (int i = 0; i < TAPS; i++)
            sum += textureLod(downsampled, uv + spiral(i, TAPS) * radius / size, log2(0.7 * radius))
                       .rgb;
        radius *= RADIUS_GROWTH;
    }
    return vec4(sum / float(BLURS * TAPS), 1.0);
}
