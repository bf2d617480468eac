// Shades the outer faces of glass. Colours are premultiplied.
#include "bottle/light.glsl"
#include "bottle/sdf.glsl"

const vec3 OUTLINE_COLOR = vec3(0.02, 0.02, 0.035);

uniform vec3 glass_color;

// A highlight stripe, under an outline of that coverage.
vec4 flat_glass(float outline)
{
    vec3 turned = mat3(to_world) * reflect(view_ray(centre_position), normalize(centre_normal));
    float stripe = antialiased_step(
        0.955 - dot(normalize(turned.xz + 1e-6), normalize(sun_direction.xz + vec2(-1e-3, 1e-3))));
    stripe *= antialiased_step(abs(turned.y) - 0.75) * min(highlight, 1.0) * 0.75;
    return mix(vec4(max(stripe, 0.06)), vec4(OUTLINE_COLOR, 1.0), outline);
}

float wall_bend(float depth)
{
    return 0.25 + 0.9 * depth;
}

// `in_wall` is 1 where the ray stays in the glass, and 0 where it reaches the hollow. `depth` runs
// from 0 between the two to 1 at the outline. `bend` is how far the ray is refracted.
vec4 shade_glass(vec3 normal, vec3 ray, float depth, float bend, float in_wall)
{
    vec3 unit_centre_normal = normalize(centre_normal);
    float facing = clamp(-dot(normal, ray), 0.0, 1.0);

    // Edge on, it gathers light from far to the side: a bright line within a dark one.
    vec3 turned = normalize(ray - normal * bend);
    vec3 inside = has_background ? refracted_radiance(position, turned, ray, MIRROR_BLUR)
                                 : 0.5 * environment_radiance(mat3(to_world) * turned, MIRROR_BLUR);
    inside = inside * (0.35 + 0.5 * smoothstep(0.2, 0.6, depth)) +
             (has_environment_map ? 0.05 : 0.16) * min(reflected_radiance(-normal, 0.4), 3.0) *
                 exp(-40.0 * (depth - 0.16) * (depth - 0.16));
    vec4 color =
        vec4(inside * pow(glass_color, vec3(4.0)), 1.0) * in_wall * (has_background ? 0.9 : 0.55);

    // The reflection is compressed at the outline, where a window would alias to a white line.
    float reflected = 0.85 * fresnel(facing, GLASS_INDEX);
    vec3 mirrored =
        reflected_radiance(reflect(ray, normal), window_weight(min(half_size.x, half_size.z)));
    color =
        mix(color, vec4(mirrored / (1.0 + 12.0 * reflected * reflected * largest(mirrored)), 1.0),
            reflected);
    color.rgb +=
        specular_highlights(normal, ray,
                            filtered_roughness(has_environment_map ? 0.015 : 0.05,
                                               dFdx(unit_centre_normal), dFdy(unit_centre_normal)),
                            GLASS_INDEX);
    return color;
}
