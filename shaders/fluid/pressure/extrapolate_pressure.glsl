// Reads the pressure and the solids. Writes the pressure, extended into the cells that a solid has
// just left. A region's pressure has an arbitrary offset, which is huge where it is sealed and
// compressed, so the zero in such a cell would act as a violent force.
#include "fluid/domain.glsl"

const int MAX_REACH = 16; // cells

uniform sampler2D pressure;

vec4 kernel(ivec2 cell)
{
    float value = texelFetch(pressure, cell, 0).x;
    // The nearest old fluid along an axis, with no solid in between.
    int nearest = solid_at(cell).rg == vec2(0.0, 1.0) ? MAX_REACH + 1 : 0;
    for (int way = 0; way < 4 && nearest > 0; way++) {
        ivec2 other = cell;
        for (int reach = 1; reach < nearest; reach++) {
            other = wrap_or_clamp(other + unit(way / 2) * (2 * (way & 1) - 1), grid);
            vec2 map = solid_at(other).rg;
            if (map.r > 0.5)
                break;
            if (map.g < 0.5) {
                value = texelFetch(pressure, other, 0).x;
                nearest = reach;
            }
        }
    }
    return vec4(value);
}
