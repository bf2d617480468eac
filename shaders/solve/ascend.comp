// Reads x and b of a level, and x of the next coarser. In one dispatch, writes x corrected and then
// swept once or twice.
#define TWO_LEVELS
#include "solve/correction.glsl"
#include "solve/tile.glsl"

uniform sampler2D solution;
uniform ivec2 level_cells[2]; // this level's, and the coarser one's
uniform vec4 level_spacing[4];
uniform int sweeps;

void choose_level(int level)
{
    cells = level_cells[level];
    spacing[0] = level_spacing[2 * level];
    spacing[1] = level_spacing[2 * level + 1];
}

void main()
{
    choose_level(0);
    ivec2 texel = own_texel();
    ivec3 home = wrapped_texel(texel);
    vec4 b = texelFetch(right_side, home.xy, 0), x = texelFetch(solution, home.xy, 0);
    choose_level(1);
    x = float(home.z) * (x + correction_at(home.xy));
    choose_level(0);

    Operator a = operator_at(home.xy);
    x = float(home.z) * sweep(a, b, exchange(0, home.xy, x));
    Block swept = exchange(1, home.xy, x);
    if (is_interior() && home == ivec3(texel, 1))
        imageStore(first_target, texel, sweeps > 1 ? sweep(a, b, swept) : x);
}
