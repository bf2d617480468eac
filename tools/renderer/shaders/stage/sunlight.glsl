// Reads the shadow map. Writes how much sun reaches each point of the water's surface.
#include "stage/shadow.glsl"

uniform vec2 water_size;
uniform float texels;

vec4 kernel(ivec2 texel)
{
    vec2 point = (vec2(texel) + 0.5) / texels * water_size;
    return vec4(sun_visibility(vec3(point.x, 0.004 * unit, -point.y), vec3(0.0, 1.0, 0.0)));
}
