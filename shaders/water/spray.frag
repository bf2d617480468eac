// Writes a droplet's streak, premultiplied.
#include "lighting/output.glsl"

in vec2 offset;
flat in vec2 streak;
flat in vec3 light;
out vec4 target;

void main()
{
    float from_axis = length(vec2(max(abs(offset.x) - streak.x, 0.0), offset.y));
    float cover = 0.6 * streak.y * (1.0 - smoothstep(0.5, 1.0, from_axis));
    target = to_target(cover * vec4(light, 1.0));
}
