// Reads a picture that is encoded and premultiplied. Writes it `factor` times smaller, averaged in
// linear light, with straight alpha.
#include "common/color.glsl"

uniform sampler2D drawn;
uniform int factor;
uniform float levels; // the file's white: a pixel whose alpha it would round to 0 has no colour

vec4 kernel(ivec2 pixel)
{
    vec4 sum = vec4(0.0);
    for (int i = 0; i < factor * factor; i++) {
        vec4 color =
            clamp(texelFetch(drawn, factor * pixel + ivec2(i % factor, i / factor), 0), 0.0, 1.0);
        sum += vec4(srgb_decode(color.rgb / max(color.a, 1e-6)), 1.0) * color.a;
    }
    float alpha = sum.a / float(factor * factor);
    return alpha < 0.5 / levels ? vec4(0.0) : vec4(srgb_encode(sum.rgb / sum.a), alpha);
}
