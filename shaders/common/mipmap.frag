// Reads a mipmap level. Writes the next: each texel is the mean of the area that it covers. With
// ODD a side of 2n + 1 may shrink to n, so a texel covers parts of three (polyphase box filter).
uniform sampler2D finer;
out vec4 target;

void main()
{
    vec2 size = vec2(textureSize(finer, 0)), texel = floor(gl_FragCoord.xy);
#if ODD
    // The weights of the first and the last of three texels along each axis.
    vec2 count = max(floor(0.5 * size), 1.0), is_odd = max(size - 2.0 * count, 0.0);
    vec2 first = mix(vec2(0.5), (count - texel) / size, is_odd);
    vec2 last = is_odd * (texel + 1.0) / size;

    // One bilinear lookup blends the first two, and another takes the last.
    vec2 near = (2.0 * texel + 1.5 - first / (1.0 - last)) / size, far = (2.0 * texel + 2.5) / size;
    target =
        mix(mix(textureLod(finer, near, 0.0), textureLod(finer, vec2(far.x, near.y), 0.0), last.x),
            mix(textureLod(finer, vec2(near.x, far.y), 0.0), textureLod(finer, far, 0.0), last.x),
            last.y);
#else
    target = textureLod(finer, (2.0 * texel + 1.0) / size, 0.0);
#endif
}
