// Reads what water/throw_froth.glsl wrote. Puts a quad over each fleck and each puff.
#include "water/streak.glsl"

uniform sampler2D flecks, motions;

void main()
{
    int width = textureSize(flecks, 0).x;
    ivec2 texel = ivec2(quad_index() % width, quad_index() / width);
    vec4 motion = texelFetch(motions, texel, 0);
    seed = 0;
    offset = vec2(0.0);
    streak = light = vec3(0.0);
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0); // out of view
    if (motion.w != 0.0)
        gl_Position = streak_corner(texelFetch(flecks, texel, 0), motion.xyz,
                                    min(abs(motion.w), 1.0), motion.w < 0.0);
    if (motion.w > 1.0)
        streak.z = 1.0;
}
