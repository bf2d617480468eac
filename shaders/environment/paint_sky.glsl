// Writes the sky as a panorama.
#include "environment/sky.glsl"

uniform vec2 texels;

vec4 kernel(ivec2 texel)
{
    return vec4(
        min(sky_toward(panorama_direction((vec2(texel) + 0.5) / texels), HALF_TURN / texels.y).rgb,
            6e4),
        1.0);
}
