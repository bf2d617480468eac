// Reads the picture and its depth. Writes it at half its size, and in alpha the radius of its
// circle of confusion, as a share of the height: negative in front of the focus.
#include "common/color.glsl"

const float BRIGHTEST = 60.0; // or one glint would flood the bloom as it comes and goes

uniform sampler2D picture, depth;
uniform vec2 texels, confusion;
uniform float aperture;

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / texels;
    vec3 light = textureLod(picture, uv, 0.0).rgb;
    float radius =
        aperture > 0.0
            ? aperture * clamp(confusion.x + confusion.y * textureLod(depth, uv, 0.0).r, -1.0, 1.0)
            : 0.0;
    return vec4(light * BRIGHTEST / max(largest(light), BRIGHTEST), radius);
}
