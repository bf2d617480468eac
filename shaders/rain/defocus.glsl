// Reads the downsampled background. Writes its depth-of-field blur, gathered over a bokeh disc; or
// with HAZE, the wider blur of light scattered by the mist.
#include "common/color.glsl"
#include "common/filter.glsl"

const int TAPS = HAZE == 1 ? 32 : 96;
const float HAZE_RADIUS = 0.11;
const float GLARE_LIMIT = 0.3; // keeps a few lamps from greying all the mist

uniform sampler2D sharp;
uniform vec2 target_size;
uniform float blur, bokeh, aberration;

vec4 kernel(ivec2 texel)
{
    vec2 texels = vec2(textureSize(sharp, 0)), uv = (vec2(texel) + 0.5) / target_size;
    float radius = (HAZE == 1 ? HAZE_RADIUS + blur : blur) * min(texels.x, texels.y);
    vec2 outward = aberration * float(1 - HAZE) * (2.0 * uv - 1.0) * texels / length(texels);
    radius *= 1.0 + 0.9 * dot(outward, outward) - 0.3 * aberration * float(1 - HAZE);
    float level = log2(max(radius * (HAZE == 1 ? 2.5 : 2.0) / sqrt(float(TAPS)), 1.0));
    vec3 sum = vec3(0.0), total = vec3(0.0);
    for (int i = 0; i < TAPS; i++) {
        vec2 offset = spiral(i, TAPS);
        vec3 light = textureLod(sharp, uv + offset * radius / texels, level).rgb;
#if HAZE
        vec3 weight = vec3(1.05 - length(offset));
        light /= 1.0 + GLARE_LIMIT * largest(light);
#else
        // Boost highlights that the picture may have clipped, and brighten the disc's rim.
        float bright = min(largest(light), 1.0);
        vec3 weight = vec3((1.0 + bokeh * bright * bright) * (0.8 + 0.2 * dot(offset, offset)));
        // The lens's barrel cuts into the disc, and the colours come to different foci.
        weight *= (1.0 - smoothstep(1.0, 1.12, length(offset + 0.75 * outward))) *
                  (1.0 + aberration * pow(dot(offset, offset), 3.0) * vec3(0.1, 0.75, 0.9));
#endif
        sum += weight * light;
        total += weight;
    }
    return vec4(sum / total, 1.0);
}
