// One triangle that covers the viewport. Writes screen_uv: 0 at the bottom left, 1 at the top
// right.
out vec2 screen_uv;

void main()
{
    screen_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(screen_uv * 2.0 - 1.0, 1.0, 1.0);
}
