// Reads the solids. Writes each free face's no-slip (Dirichlet) coupling to them, for one axis.
#include "fluid/unknowns.glsl"

float coupling(ivec2 unknown, int direction, int side)
{
    ivec2 neighbor = unknown + side * unit(direction);
    return is_free(neighbor, SYSTEM)
               ? 0.0
               : viscous_weight(neighbor + first_face(SYSTEM), SYSTEM, direction);
}

float anchor(ivec2 unknown)
{
    if (any(greaterThanEqual(unknown, unknowns)) || !is_free(unknown, SYSTEM))
        return 0.0;
    return coupling(unknown, 0, -1) + coupling(unknown, 0, 1) + coupling(unknown, 1, -1) +
           coupling(unknown, 1, 1);
}

vec4 kernel(ivec2 texel)
{
    return PACKED(anchor, texel);
}
