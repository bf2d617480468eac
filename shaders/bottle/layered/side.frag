// Reads the vessel's front faces. Writes the liquid that touches them, cut off at the surface, with
// the meniscus and the band of foam along the cut.
#include "bottle/liquid.glsl"

out vec4 target;

void main()
{
    find_site(position);
    vec3 normal = normalize(wall_normal), ray = view_ray(position), up = liquid_up();
    float level = height_above_surface(position), pixel = pixel_width(ray);
    float centre_level = height_above_surface(centre_position);
    vec2 pattern =
        foam > 0.0 ? foam_pattern(centre_position, normalize(centre_normal), pixel) : vec2(0.0);
    float coverage = antialiased_step(level - meniscus, centre_level);
    float foam_depth = foam_height * (is_flat ? 1.0 : 0.7 + 0.6 * pattern.y) -
                       meniscus * (1.0 - smoothstep(0.0, 0.1, foam));
    float in_foam = antialiased_step(-level - foam_depth, centre_level + foam_depth);
    if (coverage <= 0.0)
        discard;

    vec4 color;
    if (is_flat) {
        color = flat_liquid(position, normal, ray, level > 0.0 ? top_color : body_color, pixel);
    } else {
        float facing = clamp(-dot(normal, ray), 0.0, 0.999);
        color = trace_liquid(position - max(level + 0.3 * meniscus, 0.0) * up, normal, ray, pixel);
        color.rgb += rim_light * rim_falloff(facing, rim_power);
        // The meniscus is a prism: dark at its foot, and bright with the light above at its lip.
        float climbed = level / max(meniscus, 1e-9), sharp = min(meniscus / pixel, 1.0);
        color.rgb *= 1.0 - 0.55 * sharp * smoothstep(-0.9, 0.0, climbed);
        color = mix(color, vec4(top_color * (diffuse_irradiance(up) + glow) * 0.7, 1.0),
                    0.8 * sharp * smoothstep(0.1, 0.8, climbed));
    }
    if (foam > 0.0) {
        // It is wettest at the bottom.
        float dry = is_flat ? 1.0 : smoothstep(-1.2, -0.35, level / max(foam_height, 1e-9));
        vec3 light = foam_light(normal, pattern.x) * mix(sqrt(body_color), vec3(1.0), dry);
        color = mix(color, vec4(light + 0.25 * glow * body_color, 1.0),
                    in_foam * smoothstep(0.0, 0.08, foam) * (is_flat ? 1.0 : 0.15 + 0.85 * dry));
    }
    target = glaze_to_target(color) * coverage;
}
