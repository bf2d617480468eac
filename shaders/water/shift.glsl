// Reads a field of an older grid. Writes it on this one, with zeros where that did not reach.
#include "water/old_grid.glsl"

uniform sampler2D field;

vec4 kernel(ivec2 cell)
{
    return old_value(field, cell) * float(was_covered(cell));
}
