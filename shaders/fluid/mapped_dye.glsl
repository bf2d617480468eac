// The dye as its flow map gives it: see map_dye.glsl.
const float LEAST_FILTERED = 1.05, MOST_FILTERED = 3.5; // stretches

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

// Where the flow has pressed the dye together, a texel covers a line of it. One lookup would break
// a thread into dashes, so there are two.
Advected first_dye_at(ivec2 texel, vec2 offset)
{
    vec2 across = texelFetch(map, wrap_or_clamp(texel + unit(0), dye_grid), 0).xy - offset,
         up = texelFetch(map, wrap_or_clamp(texel + unit(1), dye_grid), 0).xy - offset;
    across.x += 1.0;
    up.y += 1.0;
    vec2 line = dot(across, across) > dot(up, up) ? across : up;
    float excess = min(length(line), MOST_FILTERED) - LEAST_FILTERED;
    if (excess <= 0.0)
        return advect_on_grid(dye_grid, texel, offset, 0);
    vec2 reach = normalize(line) * 0.3 * sqrt(excess * (excess + 2.0));
    Advected mean = Advected(vec4(0.0), vec4(0.0));
    for (int side = -1; side <= 1; side += 2) {
        Advected found = advect(texel, offset + float(side) * reach, 0);
        mean = Advected(mean.value + 0.5 * found.value,
                        mean.limiter_headroom + 0.5 * found.limiter_headroom);
    }
    return mean;
}

// `offset` receives where the dye was when the cycle began, in texels from this one.
Advected arriving_dye(ivec2 texel, out vec2 offset)
{
    vec4 mapped = texelFetch(map, texel, 0);
    offset = mapped.xy;
    Advected first = first_dye_at(texel, offset);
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
    return value.a < most ? Advected(value, headroom * (most - value.a) / headroom.a)
                          : Advected(value * (most / max(value.a, most)), vec4(0.0));
}
