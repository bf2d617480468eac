// Reads the front faces of jets and drops, from a light. Writes what to multiply the target by. A
// lens so small throws its light wide, and so leaves a dark shadow with a coloured core.
#include "bottle/spill/tube.glsl"
#include "lighting/medium.glsl"
#include "lighting/output.glsl"

out vec4 target;

void main()
{
    float facing = abs(dot(normalize(surface_normal), normalize(position * eye.w - eye.xyz)));
    vec3 transmitted =
        transmittance(medium.rgb + medium.a, 2.0 * axis.w * facing) *
        mix(1.0, 0.15 + 0.7 * pow(facing, 6.0), min(3.0 * (refractive_index - 1.0), 1.0));
    target =
        filter_to_target(mix(vec3(1.0), is_flat ? 0.6 * exp(-medium.rgb) : transmitted, detail.y));
}
