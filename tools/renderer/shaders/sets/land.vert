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
    // The last ring drops, or a reflection would see the sky from inside the hills.
    if (has_landscape && outside_by(point) > 0.5 * LAND_REACH - 0.6)
        centre_position.y = position.y = -land_scale;
    gl_Position = world_to_clip * vec4(position, 1.0);
}
