// Reads the dye and the velocity. Writes the advected dye and, for the mass fixer, each texel's
// limiter headroom, which is zero where the dye is uniform or the fluid is still. Without the mass
// fixer, the dye also fades here.
#include "fluid/dye/headroom.glsl"
#include "fluid/dye/round_dye.glsl"
#include "fluid/transport.glsl"

uniform sampler2D advected;

#if FLOW_MAP
#include "fluid/flow_map/mapped_dye.glsl"
#else
vec4 advected_at(ivec2 texel, int source)
{
    return dye_texel(advected, texel);
}

// `offset` receives the departure point, in texels from this one.
Advected advected_dye(ivec2 texel, out vec2 offset)
{
    Departure from = find_departure(texel);
    offset = from.offset;
    return transport(texel, from, 0);
}
#endif

#if TARGETS == 2
// Just under 1, so that rounding never takes dye past its bounds.
const float HEADROOM_USED = 0.99;

vec4 kernel(ivec2 texel, out vec4 limiter_headroom)
{
    vec2 offset;
    Advected dye = advected_dye(texel, offset);
    limiter_headroom =
        encode_headroom(dye.limiter_headroom * HEADROOM_USED * min(length(offset), 1.0), dye.value);
    return round_dye(dye.value);
}
#else
uniform float fade;

vec4 kernel(ivec2 texel)
{
#if HALF_DYE && !MACCORMACK && !OBSTACLES
    // The texture unit's weights are about as exact as a half float.
    if (all(lessThanEqual(ivec4(LOW_EDGE, HIGH_EDGE), ivec4(WALL)))) {
        vec2 position = dye_position(texel);
        return round_dye(fade *
                         textureLod(advected, (position + trace_back(position)) / vec2(grid), 0.0));
    }
#endif
    vec2 offset;
    vec4 value = advected_dye(texel, offset).value;
    return round_dye(value * fade * step(MIN_DYE, abs(value)));
}
#endif
