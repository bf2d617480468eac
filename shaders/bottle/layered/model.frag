// Reads a model's front faces. Writes their reflection, and what is refracted where the ray passes
// through glass alone: the wall at the outline, a thick base, a stem or a handle.
#include "bottle/layered/glass.glsl"

out vec4 target;

// The least distance from the ray to the hollow, by sphere tracing. It is negative if the ray
// enters.
float closest_approach(vec3 ray, float thickness)
{
    float along = 0.0, gap = thickness, minimum = thickness, stride = min(thickness, cell_size);
    for (int i = 0; i < 20 && minimum > -stride; i++) {
        along += max(0.8 * gap, stride * (0.7 + 0.16 * float(i)));
        gap = sample_sdf(centre_position + along * ray).w;
        minimum = min(minimum, gap);
    }
    return minimum;
}

void main()
{
    find_site(position);
    vec3 normal = normalize(wall_normal), ray = view_ray(position);
    float gap = sample_sdf(centre_position).w, thickness = max(gap, 0.2 * cell_size);
    float facing = clamp(-dot(normal, ray), 0.0, 1.0),
          outer = 1.0 - inner_wall_weight(position, normal);
    float clearance = closest_approach(view_ray(centre_position), thickness);
    float in_wall = smoothstep(-0.25, 0.05, clearance / cell_size) * outer;

    // A rim, or a handle in front of the hollow, is not parallel to the hollow's surface.
    float slope =
        (gap - sample_sdf(centre_position - 0.5 * cell_size * normal).w) / (0.5 * cell_size);
    float is_edge = (1.0 - smoothstep(0.2, 0.6, slope)) * outer;
    if (is_flat) {
        float outline = antialiased_step(facing - 0.4,
                                         dot(normalize(centre_normal), view_ray(centre_position))) *
                        max(in_wall, is_edge);
        target = to_target(mix(flat_glass(outline), vec4(1.0), 0.15 * in_wall * (1.0 - outline)));
        return;
    }

    // Solid glass bends light as a lens does: little where it faces the eye.
    float depth = mix(1.0, clamp(clearance / max(thickness, cell_size), 0.0, 1.0), in_wall);
    float is_solid = max(smoothstep(1.5, 4.0, gap / cell_size), 1.0 - in_wall);
    float lens = 0.04 + 0.4 * pow(1.0 - facing, 3.0);
    float cover = max(in_wall, is_edge * mix(0.7, 0.25, facing));
    target =
        glaze_to_target(shade_glass(normal, ray, mix(depth, depth * facing + 0.1, is_solid * 0.6),
                                    mix(wall_bend(depth), lens, is_solid), cover));
}
