// Where sunlight lands on the floor.
#include "water/surface.glsl"

uniform vec3 sun_direction;
uniform float refractive_index;

// For each metre of depth.
vec2 landing_offset(vec2 slope)
{
    vec3 beam = refract(-sun_direction, normal_of(slope), 1.0 / refractive_index);
    return to_domain(beam) / max(-beam.y, 0.1);
}

// How far from where flat water would put it.
vec2 refraction_offset(vec2 slope, float depth)
{
    return max(depth, 0.0) * (landing_offset(slope) - landing_offset(vec2(0.0)));
}
