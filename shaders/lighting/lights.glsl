// The sun and the sky. Irradiance is divided by pi throughout, so that it is the radiance of a
// white Lambertian surface, and diffuse shading is albedo times irradiance.
#include "lighting/surroundings.glsl"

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
           sky_irradiance(normal, sky_light * (0.6 + 0.4 * sqrt(sun_visibility)));
}

// A point that is being lit, and the fraction of the sun that reaches it.
struct Site {
    vec3 point;
    float sun;
};

// The irradiance of the sky, and of the sun and the lamps wrapped a little past the terminator.
vec3 wrapped_diffuse(Site site, vec3 normal)
{
    return sky_irradiance(normal, sky_light * (0.8 + 0.2 * normal.y)) +
           site.sun * sun_light * max(mix(dot(normal, sun_direction), 1.0, DIFFUSE_WRAP), 0.0) +
           point_irradiance(site.point, normal, DIFFUSE_WRAP);
}

// The highlights of the sun, of which `maximum` times its light is kept, and of the lamps.
vec3 highlights(Site site, vec3 normal, vec3 to_eye, float roughness, float index, float maximum)
{
    return site.sun * sun_light *
               min(beckmann_specular(normal, to_eye, sun_direction, roughness, index), maximum) +
           point_specular(site.point, normal, to_eye, roughness, index);
}
