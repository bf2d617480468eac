// The dye as its flow map gives it: see map_dye.glsl.
uniform sampler2D map, unmapped, first_dye;
uniform float first_fade;

vec4 advected_at(ivec2 texel, int source)
{
    return dye_texel(first_dye, texel);
}

// Half the way to the nearer bound of its neighbours, which may be changed as well.
vec4 unmapped_headroom(ivec2 texel, vec4 value)
{
    vec4 low = value, high = value;
    for (int i = 0; i < 4; i++) {
        ivec2 neighbor = texel + unit(i >> 1) * (2 * (i & 1) - 1);
        vec4 other = texelFetch(unmapped, wrap_or_clamp(neighbor, dye_grid), 0);
        low = min(low, other);
        high = max(high, other);
    }
    return 0.5 * min(value - low, high - value);
}

// `offset` receives where the dye was when the cycle began, in texels from this one.
Advected advected_dye(ivec2 texel, out vec2 offset)
{
    vec4 mapped = texelFetch(map, texel, 0);
    offset = mapped.xy;
    Advected first = advect_on_grid(dye_grid, texel, offset, 0);
    vec4 rest = texelFetch(unmapped, texel, 0);
    float fraction = first_fade * mapped.z;
    vec4 headroom = fraction * first.limiter_headroom;
    if (mapped.z < 1.0)
        headroom += (1.0 - mapped.z) * unmapped_headroom(texel, rest);

    // The two parts are interpolated apart, so where they meet their sum could be a new peak.
    vec4 value = fraction * first.value + rest;
    float maximum = max(mapped.w, first_fade * (first.value.a + first.limiter_headroom.a));
    if (value.a + headroom.a <= maximum || maximum <= 0.0)
        return Advected(value, headroom);
    if (value.a < maximum)
        return Advected(value, headroom * (maximum - value.a) / headroom.a);
    return Advected(value * (maximum / max(value.a, maximum)), vec4(0.0));
}
