// Reads the glass's outer faces. Writes their reflection, and at the outline the wall seen edge on.
#include "bottle/light.glsl"
#include "bottle/sdf.glsl"

const vec3 OUTLINE_COLOR = vec3(0.02, 0.02, 0.035);

out vec4 target;

uniform float glass_thickness;
uniform vec3 glass_color, half_size;

// How near a ray comes to the inside, in thicknesses of the glass: 1 at the outline, and under 0 if
// it gets in.
float clearance()
{
    vec3 ray = view_ray(centre_position);
    float along = 0.0, least = glass_thickness;
    for (int i = 0; i < 10 && least > -glass_thickness; i++) {
        along += glass_thickness * (0.7 + 0.16 * float(i));
        least = min(least, sample_sdf(centre_position + along * ray).w);
    }
    return least / glass_thickness;
}

void main()
{
    vec3 normal = normalize(wall_normal), unit_centre_normal = normalize(centre_normal),
         ray = view_ray(position), to_sun = sun_direction * mat3(to_world);
    float facing = clamp(-dot(normal, ray), 0.0, 1.0), depth = clearance(),
          in_wall = antialiased_step(-depth);
    if (is_flat) {
        vec3 turned = mat3(to_world) * reflect(view_ray(centre_position), unit_centre_normal);
        float stripe =
            antialiased_step(0.955 - dot(normalize(turned.xz + 1e-6),
                                         normalize(sun_direction.xz + vec2(-1e-3, 1e-3))));
        stripe *= antialiased_step(abs(turned.y) - 0.75) * min(highlight, 1.0) * 0.75;
        target = to_target(mix(vec4(max(stripe, 0.06)), vec4(OUTLINE_COLOR, 1.0), in_wall));
        return;
    }

    // Edge on, it gathers light from far to the side: a bright line within a dark one.
    vec3 turned = normalize(ray - normal * (0.25 + 0.9 * depth));
    vec3 inside = has_background ? refracted_radiance(position, turned, ray)
                                 : 0.5 * environment_radiance(mat3(to_world) * turned);
    inside = inside * (0.35 + 0.5 * smoothstep(0.2, 0.6, depth)) +
             0.16 * min(reflected_radiance(-normal, 0.4), 3.0) *
                 exp(-40.0 * (depth - 0.16) * (depth - 0.16));
    vec4 color =
        vec4(inside * pow(glass_color, vec3(4.0)), 1.0) * in_wall * (has_background ? 0.9 : 0.55);

    // The reflection is compressed at the outline, where a window would alias to a white line.
    float reflected = 0.85 * fresnel(facing, GLASS_INDEX);
    vec3 mirrored =
        reflected_radiance(reflect(ray, normal), window_share(min(half_size.x, half_size.z)));
    color =
        mix(color, vec4(mirrored / (1.0 + 12.0 * reflected * reflected * largest(mirrored)), 1.0),
            reflected);
    color.rgb += highlight * sun_light *
                 beckmann_specular(
                     normal, -ray, to_sun,
                     filtered_roughness(0.05, dFdx(unit_centre_normal), dFdy(unit_centre_normal)),
                     GLASS_INDEX);
    target = glaze_to_target(color);
}
