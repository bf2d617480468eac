// Reads the glass's outer faces. Writes what to multiply the target by: the glass's colour, and for
// a shadow also what the liquid absorbs and how it gathers the light.
#include "bottle/liquid.glsl"

out vec4 target;

uniform vec3 glass_color;
uniform float glass_thickness;
uniform bool is_shadow;

vec3 shadow_of_liquid(vec3 ray, float facing)
{
    const int SAMPLES = 12;
    vec3 start = position - glass_thickness * normalize(wall_normal);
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
    vec3 throughput = glass_thickness > 0.0 ? pow(max(glass_color, 1e-4),
                                                  vec3(inversesqrt(0.35 + 0.65 * facing * facing)))
                                            : vec3(1.0);
    if (is_shadow)
        throughput *=
            shadow_of_liquid(ray, facing) *
            (glass_thickness > 0.0 ? mix(0.15, 0.72, smoothstep(0.2, 0.75, facing)) : 1.0);
    target = filter_to_target(throughput);
}
