// Places a vertex of a prop, and hands on its normal.
layout(location = 0) in vec4 corner;
layout(location = 1) in vec4 corner_normal;

centroid out vec3 position, normal, own_position;

uniform mat4 model, to_clip;

void main()
{
    position = (model * vec4(corner.xyz, 1.0)).xyz;
    own_position = corner.xyz * vec3(length(model[0]), length(model[1]), length(model[2]));
    normal = normalize(corner_normal.xyz * inverse(mat3(model)));
    gl_Position = to_clip * vec4(position, 1.0);
}
