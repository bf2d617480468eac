// Where a vertex is in the world.
const int CLINGS = 1;          // it lies on the ripples, point by point, and never under them
const int ROOTED = 2;          // its heights are above the ground
const float LEAF_LIFT = 0.004; // stage units: keeps it from sinking between its vertices

layout(location = 0) in vec4 position_u;

uniform mat4 model, world_to_clip;
uniform int motion;
uniform sampler2D ripples;
uniform vec2 water_size;
uniform float unit;

#if LAND
#include "sets/land.glsl"
#endif

vec3 world_position()
{
    vec3 position = (model * vec4(position_u.xyz, 1.0)).xyz;
    vec2 point = vec2(position.x, -position.z);
#if POOL
    if (motion == CLINGS)
        position.y += max(textureLod(ripples, point / water_size, 0.0).z - model[3].y, 0.0) +
                      LEAF_LIFT * unit;
#endif
#if LAND
    if (motion == ROOTED)
        position.y += ground_height(point);
#endif
    return position;
}
