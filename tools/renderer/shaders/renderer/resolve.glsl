// Reads a picture that is encoded and premultiplied, and averages it `factor` times smaller in
// linear light. Adds that, times `weight`, to the sum of earlier ones. Writes the sum; or with
// FINISHES, the sum encoded with straight alpha.
#include "common/color.glsl"

uniform sampler2D drawn, earlier;
uniform int factor;
uniform bool has_earlier;
uniform float weight;
uniform float levels; // the file's white: a pixel whose alpha it would round to 0 has no colour

vec4 kernel(ivec2 pixel)
{
    vec4 sum = vec4(0.0);
    for (int i = 0; i < factor * factor; i++) {
        vec4 color =
            clamp(texelFetch(drawn, factor * pixel + ivec2(i % factor, i / factor), 0), 0.0, 1.0);
        sum += vec4(srgb_decode(color.rgb / max(color.a, 1e-6)), 1.0) * color.a;
    }
    sum *= weight / float(factor * factor);
    if (has_earlier)
        sum += texelFetch(earlier, pixel, 0);
#if FINISHES
    return sum.a < 0.5 / levels ? vec4(0.0) : vec4(srgb_encode(sum.rgb / sum.a), sum.a);
#else
    return sum;
#endif
}
