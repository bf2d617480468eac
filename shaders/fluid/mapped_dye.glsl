// The dye as its flow map gives it: see map_dye.glsl.
uniform sampler2D map, loose, first_dye;
uniform float first_fade;

vec4 advected_at(ivec2 texel, int source)
{
    return dye_texel(first_dye, texel);
}

// Half the way to the nearer bound of its neighbours, which may be changed as well.
vec4 loose_headroom(ivec2 texel, vec4 value)
{
    vec4 low = value, high = value;
    for (int i = 0; i < 4; i++) {
        ivec2 neighbor = texel + unit(i >> 1) * (2 * (i & 1) - 1);
        vec4 other = texelFetch(loose, wrap_or_clamp(neighbor, dye_grid), 0);
        low = min(low, other);
        high = max(high, other);
    }
    return 0.5 * min(value - low, high - value);
}

// `offset` receives where the dye was when the cycle began, in texels from this one.
Advected arriving_dye(ivec2 texel, out vec2 offset)
{
    vec4 mapped = texelFetch(map, texel, 0);
    offset = mapped.xy;
    Advected first = advect_on_grid(dye_grid, texel, offset, 0);
    vec4 rest = texelFetch(loose, texel, 0);
    float share = first_fade * mapped.z;
    vec4 headroom = share * first.limiter_headroom;
    if (mapped.z < 1.0)
        headroom += (1.0 - mapped.z) * loose_headroom(texel, rest);

    // The two parts are interpolated apart, so where they meet their sum could be a new peak.
    vec4 value = share * first.value + rest;
    float most = max(mapped.w, first_fade * (first.value.a + first.limiter_headroom.a));
    if (value.a + headroom.a <= most || most <= 0.0)
        return Advected(value, headroom);
    if (value.a < most)
        return Advected(value, headroom * (most - value.a) / headroom.a);
    return Advected(value * (most / max(value.a, most)), vec4(0.0));
}
