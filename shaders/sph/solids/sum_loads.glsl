// Reads the threads' shares of the loads. Writes PARTS sums of each row's linear shares, and then
// as many of its angular ones.
uniform sampler2D linear_shares, angular_shares;

vec4 kernel(ivec2 texel)
{
    vec4 sum = vec4(0.0);
    for (ivec2 at = ivec2(texel.x % PARTS, texel.y); at.x < THREADS; at.x += PARTS)
        sum +=
            texel.x < PARTS ? texelFetch(linear_shares, at, 0) : texelFetch(angular_shares, at, 0);
    return sum;
}
