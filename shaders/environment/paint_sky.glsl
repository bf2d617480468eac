// Writes the sky as a panorama.
#include "common/constants.glsl"
#include "environment/sky.glsl"

uniform vec2 target_size;

vec4 kernel(ivec2 texel)
{
    return vec4(min(physical_sky_radiance(panorama_direction((vec2(texel) + 0.5) / target_size),
                                          PI / target_size.y)
                        .rgb,
                    MAX_HALF),
                1.0);
}
