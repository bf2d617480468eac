// Reads the set's depth from above. Writes the mean height around each point, in stage units,
// within two distances. A point that is lower than its surroundings sees less of the sky.
#define RUNS_ONCE

#include "common/constants.glsl"

const vec2 RADII = vec2(0.035, 0.2);
const int TAPS = 24;

uniform sampler2D heights;
uniform vec2 extent;
uniform float reach;

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / vec2(textureSize(heights, 0) / 2), sum = vec2(0.0);
    for (int i = 0; i < TAPS; i++) {
        // Each of four neighbours turns the spiral another way, and filtering joins them.
        float angle =
            GOLDEN_ANGLE * float(i) + 1.5707963 * float((texel.x & 1) + 2 * (texel.y & 1));
        vec2 offset = (float(i) + 0.5) / float(TAPS) * vec2(cos(angle), sin(angle)) / extent;
        vec2 depth = vec2(textureLod(heights, uv + offset * RADII.x, 0.0).r,
                          textureLod(heights, uv + offset * RADII.y, 0.0).r);
        sum += min(reach * (1.0 - 2.0 * depth), 0.3);
    }
    return vec4(sum / float(TAPS), 0.0, 0.0);
}
