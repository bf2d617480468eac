// Shading for what is opaque: Lambert's diffuse term under a microfacet one, for dielectrics and
// metals.
#include "lighting/brdf.glsl"
#include "lighting/lights.glsl"
#include "renderer/camera.glsl"
#include "renderer/material.glsl"
#include "renderer/shadow.glsl"

const float MAX_HIGHLIGHT = 6.0;

#ifdef SCREEN_SPACE
vec3 position, centre_position;
#else
centroid in vec3 position;
in vec3 centre_position; // for derivatives, which centroid inputs do not have
#endif

float sun_fraction = 0.0; // of the light that surface_radiance gave

struct Light {
    vec3 direction, sun, sky, bounce;
};

vec3 surface_radiance(Surface surface, Light light, vec3 to_eye)
{
    vec3 normal = surface.normal;
    float facing = dot(normal, light.direction);
    vec3 lit_side = faceforward(surface.smooth_normal, -light.direction, surface.smooth_normal);
#ifdef BAKING
    if (facing > 0.0 || surface.translucency > 0.0)
        light.sun *= opaque_visibility(position, lit_side);
#else
    light.sun *= opaque_visibility(position, lit_side);
    light.sun *= moving_visibility(position, lit_side);
#endif

    vec3 ambient =
        surface.ambient_visibility * hemisphere_irradiance(normal, light.bounce, light.sky);
    vec3 through = surface.translucency * max(-facing, 0.0) * vec3(1.2, 1.25, 0.6);
    vec3 sunlight = light.sun * (max(facing, 0.0) + through);
    vec3 irradiance = ambient + sunlight + point_irradiance(position, normal, 0.0);
    vec3 diffuse = surface.albedo * irradiance;
    sun_fraction = sunlight.g / (irradiance.g + 1e-9);
    if (surface.shine <= 0.0 && surface.metalness <= 0.0)
        return diffuse;

    vec3 ray = reflect(-to_eye, normal);
    vec3 mirrored = has_environment_map
                        ? surface.ambient_visibility *
                              tarn_environment_radiance(environment_map, ray, surface.roughness)
                        : 1.5 * ambient;
    // A rough surface has few facets that are seen edge on.
    float reflectance =
        fresnel(max(dot(normal, to_eye), has_environment_map ? 0.1 + 0.5 * surface.roughness : 0.1),
                GLASS_INDEX);
    vec3 highlight = light.sun * min(beckmann_specular(normal, to_eye, light.direction,
                                                       surface.roughness, GLASS_INDEX),
                                     MAX_HIGHLIGHT) +
                     point_specular(position, normal, to_eye, surface.roughness, GLASS_INDEX);
    vec3 color = diffuse + surface.shine * (highlight + mirrored * reflectance);
    if (surface.metalness <= 0.0)
        return color;

    if (!has_environment_map)
        mirrored = surface.ambient_visibility *
                   mix(light.bounce, 1.5 * light.sky,
                       smoothstep(-0.05 - surface.roughness, 0.05 + surface.roughness, ray.y));
    return mix(color,
               surface.albedo * highlight / fresnel(1.0, GLASS_INDEX) +
                   mix(surface.albedo, vec3(1.0), reflectance) * mirrored,
               surface.metalness);
}
