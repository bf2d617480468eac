// Reads a mipmap level. Writes the next: each texel is the mean of the area that it covers. With
// ODD a side of 2n + 1 may shrink to n, so a texel covers parts of three (polyphase box filter).
uniform sampler2D source;
uniform vec2 size; // of the level to read
uniform float lod;

vec4 finer(float x, float y)
{
    return textureLod(source, vec2(x, y) / size, lod);
}

vec4 kernel(ivec2 cell)
{
    vec2 texel = vec2(cell);
#if ODD
    // The weights of the first and the last of three texels along each axis.
    vec2 count = max(floor(0.5 * size), 1.0), is_odd = max(size - 2.0 * count, 0.0);
    vec2 first = mix(vec2(0.5), (count - texel) / size, is_odd);
    vec2 last = is_odd * (texel + 1.0) / size;

    // One bilinear lookup blends the first two, and another takes the last.
    vec2 near = 2.0 * texel + 1.5 - first / (1.0 - last), far = 2.0 * texel + 2.5;
    return mix(mix(finer(near.x, near.y), finer(far.x, near.y), last.x),
               mix(finer(near.x, far.y), finer(far.x, far.y), last.x), last.y);
#else
    return finer(2.0 * texel.x + 1.0, 2.0 * texel.y + 1.0);
#endif
}
