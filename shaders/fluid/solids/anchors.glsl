// Reads the solids. Writes each free unknown's Dirichlet coupling to them: no slip for the faces of
// one axis, and no flow through them for the stream function.
#include "fluid/unknowns.glsl"

float coupling(ivec2 unknown, int direction, int side)
{
    ivec2 neighbor = unknown + side * unit(direction);
    if (is_free(neighbor, SYSTEM))
        return 0.0;
    const int AXIS = SYSTEM & 1;
    return SYSTEM == SYSTEM_STREAM ? 1.0
                                   : viscous_weight(neighbor + first_face(AXIS), AXIS, direction);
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
