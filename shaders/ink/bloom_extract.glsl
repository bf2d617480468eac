// The bloom's bright pass. Reads the dye. Writes its brightness above the threshold, downsampled.
#include "common/color.glsl"
#include "common/filter.glsl"
#include "ink/dye.glsl"

const float MAX_BRIGHTNESS = 3.0; // so that one dense blot does not flood the picture

uniform vec2 target_size;
uniform float threshold;

vec4 kernel(ivec2 texel)
{
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 uv = (vec2(texel) + 0.25 + 0.5 * vec2(i & 1, i >> 1)) / target_size;
        vec3 light = dye_to_ink(bilinear_uv(source, uv)).rgb;
        float peak = largest(light), over = max(peak - threshold, 0.0);
        sum += light * (over / (1.0 + over / MAX_BRIGHTNESS)) / max(peak, 1e-6);
    }
    return vec4(0.25 * sum, 0.0);
}
