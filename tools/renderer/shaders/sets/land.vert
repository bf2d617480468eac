// Lifts a grid over the domain, and its rings, to the ground.
uniform vec2 water_size;
#include "sets/land.glsl"

layout(location = 0) in vec4 vertex;
centroid out vec3 position;
out vec3 centre_position;

uniform mat4 world_to_clip;

void main()
{
    vec2 point = vertex.xy * water_size;
    centre_position = position = vec3(point.x, ground_height(point), -point.y);
    gl_Position = world_to_clip * vec4(position, 1.0);
}
