// One triangle that covers the viewport, on the far plane, with each corner's ray.
out vec4 near_point, far_point;

uniform mat4 from_clip; // to the world, from a depth of -1 for near and 1 for far
uniform float far_clip;

void main()
{
    vec2 corner = 4.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    near_point = from_clip * vec4(corner, -1.0, 1.0);
    far_point = from_clip * vec4(corner, 0.5, 1.0);
    gl_Position = vec4(corner, far_clip, 1.0);
}
