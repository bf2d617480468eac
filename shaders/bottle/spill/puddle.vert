// Reads the puddles. Puts a level quad over each.
#include "common/quad.glsl"

const float OUTLINE_REACH = 1.45, FILLET = 0.002;

out vec3 position;
flat out int puddle;

uniform sampler2D puddles;
uniform mat4 to_clip;

void main()
{
    puddle = quad_index();
    vec4 disc = texelFetch(puddles, ivec2(0, puddle), 0);
    position = disc.xyz + vec3(0.0, 3e-4, 0.0);
    position.xz += quad_corner() * (OUTLINE_REACH * disc.w + FILLET);
    gl_Position = to_clip * vec4(position, 1.0);
}
