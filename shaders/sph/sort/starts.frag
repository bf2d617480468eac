// Reads the sorted cells. Writes where each row of the grid starts, or from that where each cell
// does. Most rows are empty, and their cells then need no search.
#include "common/array_pass.glsl"

out vec4 target;

uniform sampler2D order, row_starts;
uniform int bound;
uniform ivec3 cells;
uniform bool is_for_rows;

void main()
{
    uint index = thread_index(), row = index / uint(cells.x);
    float cell = float(is_for_rows ? index * uint(cells.x) : index);
    uvec2 span = is_for_rows ? uvec2(0, bound)
                             : uvec2(texelFetch(row_starts, texel_of(row), 0).x,
                                     texelFetch(row_starts, texel_of(row + 1u), 0).x);
    while (span.x < span.y) {
        uint middle = (span.x + span.y) / 2u;
        span = texelFetch(order, texel_of(middle), 0).x < cell ? uvec2(middle + 1u, span.y)
                                                               : uvec2(span.x, middle);
    }
    target = vec4(span.x);
}
