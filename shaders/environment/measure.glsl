// Reads the atlas. Writes the irradiance on level ground.
#include "host/environment.glsl"

uniform sampler2D environment_map;

vec4 kernel(ivec2 texel)
{
    return vec4(tarn_environment_irradiance(environment_map, vec3(0.0, 1.0, 0.0)), 1.0);
}
