// Reads a host's picture. Writes it turned and scaled, with the sun cut down to its threshold.
#include "common/color.glsl"
#include "common/constants.glsl"
#include "environment/panorama.glsl"

uniform sampler2D picture;
uniform vec3 found_sun;
uniform float sun_threshold, sun_cosine, strength;
uniform vec2 target_size;

vec4 kernel(ivec2 texel)
{
    vec3 direction = to_environment_frame(panorama_direction((vec2(texel) + 0.5) / target_size));
    vec3 light =
        panorama_at(picture, direction, log2(float(textureSize(picture, 0).x) / target_size.x));
    if (dot(direction, found_sun) > sun_cosine)
        light *= min(sun_threshold / (luminance(light) + 1e-20), 1.0);
    return vec4(min(strength * light, MAX_HALF), 1.0);
}
