// The pane's quad.
#include "common/quad.glsl"
#include "rain/placement.glsl"

out vec2 screen_uv;

void main()
{
    screen_uv = 0.5 + 0.5 * quad_corner();
    gl_Position = clip_position(screen_uv);
}
