// Where sunlight lands on the floor.
#include "water/surface.glsl"

uniform vec3 sun_direction;
uniform float floor_depth, refractive_index;

vec2 landing_offset(vec2 slope)
{
    vec3 beam = refract(-sun_direction, normal_of(slope), 1.0 / refractive_index);
    return floor_depth * to_domain(beam) / max(-beam.y, 0.1);
}

// How far from where flat water would put it.
vec2 refraction_offset(vec2 slope)
{
    return landing_offset(slope) - landing_offset(vec2(0.0));
}
