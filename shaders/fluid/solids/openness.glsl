// Reads the solids. Writes which faces between a system's unknowns are open: west, and south.
#include "fluid/unknowns.glsl"

float west(ivec2 unknown)
{
    return float(is_free(unknown, SYSTEM) && is_free(unknown - unit(0), SYSTEM));
}

float south(ivec2 unknown)
{
    return float(is_free(unknown, SYSTEM) && is_free(unknown - unit(1), SYSTEM));
}

vec4 kernel(ivec2 texel, out vec4 second)
{
    second = PACKED(south, texel);
    return PACKED(west, texel);
}
