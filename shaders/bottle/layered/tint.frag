// Reads the glass's outer faces. Writes what to multiply the target by: the glass's colour, and for
// a shadow also what the liquid absorbs and how it gathers the light.
#include "bottle/layered/glass_filter.glsl"
#include "bottle/liquid.glsl"

out vec4 target;

uniform float shell; // the glass's thickness, or 0 for the liquid alone
uniform bool is_shadow;

vec3 shadow_of_liquid(vec3 ray, float facing)
{
    const int SAMPLES = 12;
    vec3 start = position - shell * normalize(wall_normal);
    float span = march_to_wall(start, ray).w, stride = span / float(SAMPLES), path = 0.0;
    for (int i = 0; i < SAMPLES; i++)
        path += stride * clamp(0.5 - height_above_surface(start + (float(i) + 0.5) * stride * ray) /
                                         max(stride, 1e-9),
                               0.0, 1.0);
    // A lens takes the light from its edge to its middle.
    float lens =
        smoothstep(0.0, 1.5 * surface_deviation, path) * min(3.0 * (refractive_index - 1.0), 1.0);
    float focus = mix(1.0, 0.25 + 2.6 * pow(facing, 9.0), lens);
    return transmittance(0.7 * (absorption + turbidity), path) * (is_flat ? 0.6 : focus) *
           (1.0 - 0.5 * foam * lens);
}

void main()
{
    vec3 ray = view_ray(position);
    float facing = clamp(-dot(normalize(wall_normal), ray), 0.0, 1.0);
    vec3 throughput = shell > 0.0 ? glass_transmittance(facing) : vec3(1.0);
    if (is_shadow)
        throughput *= shadow_of_liquid(ray, facing) * (shell > 0.0 ? glass_shadow(facing) : 1.0);
    target = filter_to_target(throughput);
}
