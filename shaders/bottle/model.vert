// Reads a host's model. Moves a single wall out by `shell` around the hollow, and leaves solid
// parts, such as a stem, as they are.
#include "bottle/sdf.glsl"

const float TAPER = 4.0; // shells from the hollow, over which that fades

layout(location = 0) in vec4 corner;
layout(location = 1) in vec4 corner_normal;
layout(location = 2) in vec4 outward;

centroid out vec3 position, wall_normal;
out vec3 centre_position, centre_normal;

uniform mat4 to_clip;
uniform float scale, shell;

void main()
{
    float nearness =
        1.0 - smoothstep(0.0, TAPER * shell + cell_size, sample_sdf(scale * corner.xyz).w);
    centre_position = position = scale * corner.xyz + nearness * shell * outward.xyz;
    centre_normal = wall_normal = corner_normal.xyz;
    gl_Position = to_clip * vec4(position, 1.0);
}
