// Reads the velocities at both ends of a step. Writes the one in its middle.
uniform sampler2D velocity, old_velocity;

vec4 kernel(ivec2 texel)
{
    return 0.5 * (texelFetch(velocity, texel, 0) + texelFetch(old_velocity, texel, 0));
}
