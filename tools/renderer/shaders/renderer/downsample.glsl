// Reads the picture and its depth. Writes it at half its size, and in alpha the radius of its
// circle of confusion, as a fraction of the height: negative in front of the focus.
#include "common/color.glsl"

const float MAX_RADIANCE = 60.0; // or one glint would flood the bloom as it comes and goes

uniform sampler2D picture, depth;
uniform vec2 target_size, coc_from_depth;
uniform float aperture;

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / target_size;
    vec3 light = textureLod(picture, uv, 0.0).rgb;
    // Take the nearest of the four depths, so that a sharp edge does not bleed into the blur.
    float radius = 1.0;
    for (int i = 0; i < 4 && aperture > 0.0; i++) {
        vec2 corner = uv + (vec2(i & 1, i >> 1) - 0.5) * 0.5 / target_size;
        radius =
            min(radius, coc_from_depth.x + coc_from_depth.y * textureLod(depth, corner, 0.0).r);
    }
    radius = aperture * max(radius, -1.0);
    return vec4(light * MAX_RADIANCE / max(largest(light), MAX_RADIANCE), radius);
}
