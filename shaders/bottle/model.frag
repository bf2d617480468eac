// Reads a model's front faces. Writes their reflection, and what is refracted where the ray passes
// through glass alone: the wall at the outline, a thick base, a stem or a handle.
#include "bottle/glass.glsl"

out vec4 target;

// The least distance from the ray to the hollow, by sphere tracing. It is negative if the ray
// enters.
float closest_approach(vec3 ray, float thickness)
{
    float along = 0.0, gap = thickness, least = thickness, stride = min(thickness, cell_size);
    for (int i = 0; i < 20 && least > -stride; i++) {
        along += max(0.8 * gap, stride * (0.7 + 0.16 * float(i)));
        gap = sample_sdf(centre_position + along * ray).w;
        least = min(least, gap);
    }
    return least / stride;
}

void main()
{
    vec3 normal = normalize(wall_normal), ray = view_ray(position);
    vec4 wall = sample_sdf(centre_position);
    float thickness = max(wall.w, 0.2 * cell_size), facing = clamp(-dot(normal, ray), 0.0, 1.0);
    float clearance = closest_approach(view_ray(centre_position), thickness),
          outer = 1.0 - inner_wall_share(wall, normal);
    float in_wall = antialiased_step(-clearance) * outer;
    float depth = clamp(clearance * min(cell_size / thickness, 1.0), 0.0, 1.0);

    // A rim or a handle in front of the hollow does not lie along it, and shows by its edges.
    float crosswise =
        (1.0 - smoothstep(0.6, 0.9, abs(dot(normalize(wall.xyz + 1e-6), normal)))) * outer;
    if (is_flat) {
        float outline = max(antialiased_step(facing - 0.4, dot(normalize(centre_normal),
                                                               view_ray(centre_position))) *
                                max(in_wall, crosswise),
                            0.0);
        target = to_target(mix(flat_glass(outline), vec4(1.0), 0.15 * in_wall * (1.0 - outline)));
        return;
    }
    depth = mix(1.0 - facing, depth, in_wall);
    target = glaze_to_target(shade_glass(normal, ray, depth, max(in_wall, 0.7 * crosswise)));
}
