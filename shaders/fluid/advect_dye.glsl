// Reads the dye and the velocity. Writes the dye carried along and, to conserve it, how much each
// texel could give or take: nothing where the dye is even or the fluid is still.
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
vec4 kernel(ivec2 texel)
{
    vec2 offset;
    return transport(texel, offset).value;
}
#endif
