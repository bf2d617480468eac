// Reads an older grid's bed, and the height map for where that did not reach. Writes the bed, with
// a hollow dug in it or a heap raised.
#include "common/filter.glsl"
#include "water/old_grid.glsl"

uniform sampler2D old_bed, map;
uniform bool has_map;
uniform vec2 map_scale, map_shift; // from a position in cells to the map's texels
uniform float flat_height, highest;
uniform vec2 cell_size;
uniform vec4 dig; // the centre, 1 / radius, and the depth

vec4 kernel(ivec2 cell)
{
    float height = flat_height;
    if (was_covered(cell))
        height = old_value(old_bed, cell).x;
    else if (has_map)
        height = box_filtered(map, (vec2(cell) + 0.5) * map_scale + map_shift - 0.5, map_scale).x;
    vec2 offset = ((vec2(cell) + 0.5) * cell_size - dig.xy) * dig.z;
    float spread = dot(offset, offset);
    return vec4(clamp(height - (spread < 9.0 ? dig.w * exp(-spread) : 0.0), -highest, highest));
}
