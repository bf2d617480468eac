// The water as something that light goes through.
#include "lighting/lights.glsl"
#include "lighting/medium.glsl"

uniform vec3 absorption, water_color;
uniform float turbidity;

// What is left of `light` after a path, with what the water scatters in along it.
vec3 through_water(vec3 light, float path, vec3 irradiance)
{
    return mix(water_color * irradiance, light * transmittance(absorption, path),
               exp(-turbidity * path));
}
