// The sun and the sky. Irradiance is divided by pi throughout, so that it is the radiance of a
// white Lambertian surface, and diffuse shading is albedo times irradiance.
const float DIFFUSE_WRAP = 0.3;

uniform vec3 sun_direction, sun_light, sky_light;

// Lambert's cosine law.
float lambert(vec3 normal, vec3 to_light)
{
    return max(dot(normal, to_light), 0.0);
}

// The sun's irradiance on level ground.
vec3 level_sun_irradiance()
{
    return sun_light * max(sun_direction.y, 0.0);
}

// Ambient irradiance from a uniform upper and a uniform lower hemisphere.
vec3 hemisphere_irradiance(vec3 normal, vec3 below, vec3 above)
{
    return mix(below, above, 0.5 + 0.5 * normal.y);
}

// On open ground. What hides the sun hides a part of the sky too.
vec3 ground_irradiance(vec3 normal, vec3 sun_visibility)
{
    return sun_light * lambert(normal, sun_direction) * sun_visibility +
           sky_light * (0.6 + 0.4 * sqrt(sun_visibility));
}

// The irradiance of the sky, and of the sun wrapped a little past the terminator.
vec3 wrapped_diffuse(vec3 normal)
{
    return sky_light * (0.8 + 0.2 * normal.y) +
           sun_light * max(mix(dot(normal, sun_direction), 1.0, DIFFUSE_WRAP), 0.0);
}
