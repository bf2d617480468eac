// Reads a model's front faces. Writes what to multiply the target by: the glass's colour, and for a
// shadow also the light that it turns aside.
#include "bottle/layered/glass_filter.glsl"
#include "bottle/sdf.glsl"
#include "bottle/varyings.glsl"
#include "lighting/output.glsl"

out vec4 target;

uniform bool is_shadow;

void main()
{
    vec3 normal = normalize(wall_normal);
    float facing = clamp(-dot(normal, view_ray(position)), 0.0, 1.0);
    vec3 throughput = glass_transmittance(facing) * (is_shadow ? glass_shadow(facing) : 1.0);
    // Through an open mouth the ray meets one wall, and not two.
    target = filter_to_target(mix(throughput, vec3(1.0), inner_wall_weight(position, normal)));
}
