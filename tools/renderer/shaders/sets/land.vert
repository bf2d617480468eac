// Lifts a grid over the domain, and its rings, to the ground; or seats each stone on it.
uniform vec2 water_size;
#include "sets/land.glsl"

layout(location = 0) in vec4 vertex;
layout(location = 1) in vec4 normal_v; // these two are the stones' alone
layout(location = 2) in vec4 paint;
centroid out vec3 position, stone_normal, stone_color;
out vec3 centre_position;

uniform mat4 world_to_clip;
uniform bool is_stones;

void main()
{
    vec2 point = is_stones ? vec2(vertex.w, normal_v.w) : vertex.xy * water_size;
    vec3 placed = is_stones ? vertex.xyz : vec3(point.x, 0.0, -point.y);
    // The last ring drops, or a reflection would see the sky from inside the hills.
    placed.y += has_landscape && outside_by(point) > 0.5 * LAND_REACH - 0.6 ? -land_scale
                                                                            : ground_height(point);
    centre_position = position = placed;
    stone_normal = normal_v.xyz;
    stone_color = is_stones ? paint.rgb : vec3(1.0);
    gl_Position = world_to_clip * vec4(placed, 1.0);
}
