// Reads the ripples and the wind waves. Lifts a grid over the domain, and its rings, by them.
#include "water/whitewater/boil.glsl"

layout(location = 0) in vec4 vertex; // u, v, and the spacing of the vertices
out vec4 surface_point;              // in the domain; the height; and the outer depth

uniform mat4 world_to_clip;
uniform float far_clip; // z over w on the far plane

void main()
{
    vec2 point = vertex.xy * size;
    vec4 ripple = ripples_at(point);
    float height = ripple.z + boil_height(point, ripple) +
                   wind_height(point, depth_at(point), vertex.z * max(size.x, size.y));
    surface_point = vec4(point, height, outer_depth(point));
    gl_Position = world_to_clip * vec4(to_world(point, height), 1.0);
#if REACHES
    // The horizon is drawn just short of the far plane, however near that is.
    float side = far_clip > 0.5 ? 1.0 : -1.0;
    if (gl_Position.w > 0.0)
        gl_Position.z = side * min(side * gl_Position.z, (side * far_clip - 1e-6) * gl_Position.w);
#endif
}
