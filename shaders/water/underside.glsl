// The surface from below: the world above in Snell's window, and round that a mirror.
#include "water/medium.glsl"
#include "water/scene.glsl"

// What a ray meets once it is in the air. The refraction's picture has it, if that is in view.
vec3 above_water(vec3 position, vec3 ray, float roughness)
{
    vec3 light = open_radiance(ray, roughness) +
                 sun_light * beckmann_distribution(max(dot(ray, sun_direction), 0.01),
                                                   2.0 * roughness + 0.02);
    if (MODE != 0 || !has_refraction_depth)
        return light;
    vec4 hit = seen_below(project(refraction_matrix[0], position));
    float reach = min(hit.w > 0.0 ? distance(hit.xyz, position) : 1e9, max(size.x, size.y));
    vec2 uv = project(refraction_matrix[0], position + reach * ray),
         inside = smoothstep(0.0, 0.1, 0.5 - abs(uv - 0.5));
    hit = seen_below(uv);
    float fraction = inside.x * inside.y * float(hit.w > 0.0 && hit.y > position.y);
    return mix(light, decode_radiance(bilinear_uv(refraction, uv)), fraction);
}

// `normal` points up. The path from here to the eye is left to water/underwater.frag.
vec3 underside_radiance(vec2 point, vec3 position, vec3 normal, vec3 to_eye, float roughness,
                        float depth, vec3 irradiance)
{
    normal = normalize(normal - to_eye * max(dot(normal, to_eye) - 0.5 * to_eye.y, 0.0));
    vec3 leaving = refract(-to_eye, -normal, refractive_index), mirrored = reflect(-to_eye, normal);
    mirrored.y = -abs(mirrored.y);
    vec3 below = water_color * irradiance;
    if (MODE != 2 && has_reflection)
        below = through_water(mirrored_radiance(to_world(point, 0.0), mirrored, 4.0 * depth).rgb,
                              depth / max(-mirrored.y, 0.02), irradiance);
    float cosine = dot(leaving, normal);
    return cosine > 0.0 ? mix(above_water(position, leaving, roughness), below,
                              fresnel(cosine, refractive_index))
                        : below;
}
