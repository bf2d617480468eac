// Reads the vessel's inner faces above the liquid. Writes the film that drains down them, their
// faint reflection, and with an environment what they refract.
#include "bottle/film.glsl"

out vec4 target;

uniform bool is_back;
uniform float glass_thickness;

// What is seen through both walls of the empty part. Each turns the ray as a shell does: not at all
// face on, and ever more toward the outline.
vec3 refract_through_walls(vec3 ray, vec3 inward)
{
    float radius = min(half_size.x, half_size.z), inner = length(cross(ray, inward));
    vec2 sines = inner * vec2(1.0, radius / (radius + glass_thickness));
    vec2 turns = asin(min(sines, 1.0)) - asin(sines / GLASS_INDEX);
    vec3 outward = normalize(ray * dot(ray, inward) - inward + 1e-6);
    return refracted_radiance(position, normalize(ray + 2.0 * (turns.x - turns.y) * outward), ray,
                              MIRROR_BLUR);
}

void main()
{
    find_site(position);
    vec3 ray = view_ray(position), normal = faceforward(normalize(wall_normal), ray, wall_normal);
    float level = height_above_surface(position), facing = -dot(normal, ray),
          centre_level = height_above_surface(centre_position),
          dry = antialiased_step(meniscus - level, centre_level);
    float thickness =
              film_at(centre_position, centre_level) + SPATTER_HEIGHT * spatter_at(centre_position),
          path = thickness / max(facing, 0.3);
    float edge = min(fwidth(thickness) / (length(fwidth(centre_position)) + 1e-9), 0.5) *
                 smoothstep(0.0, 2.0 * fwidth(thickness) + 1e-9, thickness);
    float windows = window_weight(min(half_size.x, half_size.z));
    if (dry <= 0.0 || is_on_lid(position))
        discard;

    float cover = 1.0 - luminance(transmittance(absorption + turbidity + 20.0, path));
    if (is_flat) {
        target = to_target(vec4(body_color, 1.0) * 0.45 * smoothstep(0.03, 0.04, cover)) * dry;
        return;
    }
    vec4 color = vec4(body_color * (0.45 * diffuse_irradiance(liquid_up()) + glow), 1.0) *
                 min(2.4 * cover, 0.9);
    color.rgb += 0.5 * edge * top_color * diffuse_irradiance(liquid_up());
    if (glass_thickness > 0.0)
        color += vec4(reflected_radiance(reflect(ray, normal), windows), 1.0) * 0.45 *
                 fresnel(max(facing, 0.5), GLASS_INDEX);
    if (has_environment_map && has_background && is_back && glass_thickness > 0.0)
        color += vec4(refract_through_walls(ray, normal), 1.0) * max(1.0 - color.a, 0.0);
    target = glaze_to_target(color) * dry;
}
