// Reads the dye and the velocity. Writes the dye carried along and, to conserve it, how much each
// texel could give or take: nothing where the dye is even or the fluid is still. Where it
// is not conserved, it fades here.
#include "fluid/transport.glsl"

#if TARGETS == 2
// Short of the whole room, which half precision may round up.
const float ROOM_USED = 0.99, LARGEST_HALF = 65000.0;

vec4 kernel(ivec2 texel, out vec4 room)
{
    vec2 offset;
    Carried dye = transport(texel, offset);
    room = min(dye.room * ROOM_USED * min(length(offset), 1.0), LARGEST_HALF);
    return dye.value;
}
#else
uniform float fade;

vec4 kernel(ivec2 texel)
{
#if HALF_DYE && !MACCORMACK && !OBSTACLES
    // The texture unit's weights are about as exact as a half float.
    if (all(lessThanEqual(ivec4(LOW_EDGE, HIGH_EDGE), ivec4(WALL)))) {
        vec2 position = dye_position(texel);
        return fade * textureLod(carried, (position + trace_back(position)) / vec2(grid), 0.0);
    }
#endif
    vec2 offset;
    vec4 value = transport(texel, offset).value;
    return value * fade * step(LEAST_DYE, abs(value));
}
#endif
