// Reads the vessel's inner surface, and moves it out by `shell`.
layout(location = 0) in vec4 corner;
layout(location = 1) in vec4 corner_normal;
layout(location = 2) in vec4 outward;

centroid out vec3 position, wall_normal;
out vec3 centre_position, centre_normal;

uniform mat4 to_clip;
uniform float scale, shell;

void main()
{
    centre_position = position = scale * corner.xyz + shell * outward.xyz;
    centre_normal = wall_normal = corner_normal.xyz;
    gl_Position = to_clip * vec4(position, 1.0);
}
