// Writes a droplet's streak, premultiplied.
#include "lighting/output.glsl"

in vec2 offset;
flat in vec3 streak;
flat in vec3 light;
out vec4 target;

void main()
{
    float from_axis = length(vec2(max(abs(offset.x) - streak.x, 0.0), offset.y));
    float cover =
        0.75 * streak.y * pow(1.0 - smoothstep(streak.z, 1.0, from_axis), 3.0 - 4.0 * streak.z);
    target = to_target(cover * vec4(light, 1.0));
}
