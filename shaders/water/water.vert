// Reads the ripples. Lifts a grid over the domain by them.
#include "water/surface.glsl"

layout(location = 0) in vec4 vertex;
out vec3 surface_point; // in the domain, and the height

uniform mat4 world_to_clip;

void main()
{
    vec2 point = vertex.xy * size;
    surface_point = vec3(point, ripples_at(point).z);
    gl_Position = world_to_clip * vec4(to_world(point, surface_point.z), 1.0);
}
