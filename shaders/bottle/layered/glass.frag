// Reads the glass's outer faces. Writes their reflection, and at the outline the wall seen edge on.
#include "bottle/layered/glass.glsl"

out vec4 target;

uniform float glass_thickness;

// How near a ray comes to the inside, in thicknesses of the glass: 1 at the outline, and under 0 if
// it gets in.
float clearance()
{
    vec3 ray = view_ray(centre_position);
    float along = 0.0, minimum = glass_thickness;
    for (int i = 0; i < 10 && minimum > -glass_thickness; i++) {
        along += glass_thickness * (0.7 + 0.16 * float(i));
        minimum = min(minimum, sample_sdf(centre_position + along * ray).w);
    }
    return minimum / glass_thickness;
}

void main()
{
    find_site(position);
    vec3 normal = normalize(wall_normal), ray = view_ray(position);
    float depth = clearance(), in_wall = antialiased_step(-depth);
    if (is_on_lid(position))
        discard;
    target = is_flat ? to_target(flat_glass(in_wall))
                     : glaze_to_target(shade_glass(normal, ray, depth, wall_bend(depth), in_wall));
}
