// Reads the shadows. Writes how much sun reaches each point of the water's surface.
#include "common/color.glsl"
#include "renderer/shadow.glsl"

uniform vec2 water_size, target_size;
uniform float unit;
uniform sampler2D ripples;

vec4 kernel(ivec2 texel)
{
    vec2 point = (vec2(texel) + 0.5) / target_size * water_size;
    vec3 position = vec3(point.x, 0.004 * unit, -point.y);
#if LAND
    position.y += textureLod(ripples, point / water_size, 0.0).z;
#endif
    return vec4(luminance(sun_visibility(position, vec3(0.0, 1.0, 0.0))));
}
