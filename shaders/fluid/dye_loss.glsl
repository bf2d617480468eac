// Reads the dye before and after advection, and its room. Writes partial sums: of what was lost in
// even rows, and of the room in odd ones.
#include "common/sum.glsl"

uniform sampler2D before, after, room;

vec4 term(ivec2 cell)
{
    ivec2 texel = ivec2(cell.x, cell.y >> 1);
    return (cell.y & 1) == 1 ? texelFetch(room, texel, 0)
                             : texelFetch(before, texel, 0) - texelFetch(after, texel, 0);
}
