// Places a vertex, and hands on its normal, colour and texture coordinates.
#include "renderer/position.glsl"

layout(location = 1) in vec4 normal_v;
layout(location = 2) in vec4 paint; // alpha is how much of the prop's colour it takes

// Sampled within the triangle, so that the edge of a thin one is not extrapolated to a spark.
centroid out vec3 position, vertex_normal, vertex_color;
out vec3 centre_position, centre_normal; // for derivatives, which centroid inputs do not have
out vec2 uv;

uniform mat4 normal_matrix;
uniform vec3 prop_color;

#if PROP
out vec3 object_position; // scaled to metres
#endif

void main()
{
    centre_position = position = world_position();
    vec3 normal = mat3(normal_matrix) * normal_v.xyz; // a model may have none
    centre_normal = vertex_normal = normal / max(length(normal), 1e-30);
    vertex_color = paint.rgb * mix(vec3(1.0), prop_color, paint.a);
    uv = vec2(position_u.w, normal_v.w);
#if PROP
    object_position = position_u.xyz * vec3(length(model[0]), length(model[1]), length(model[2]));
#endif
    gl_Position = world_to_clip * vec4(position, 1.0);
}
