// Places a vertex for the shadow map. What is under water is sheared, so that the sun's bent ray is
// straight, and one map serves both sides of the surface.
#include "renderer/position.glsl"

layout(location = 1) in vec4 normal_v;
out vec2 uv;

uniform vec3 beam_shear;

void main()
{
    vec3 position = world_position();
    uv = vec2(position_u.w, normal_v.w);
    gl_Position = world_to_clip * vec4(position + beam_shear * max(-position.y, 0.0), 1.0);
}
