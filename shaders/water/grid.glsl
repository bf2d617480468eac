// The ripples' staggered grid. A texel of the state holds the cell's height; the flux through its
// east and north faces, over the wave speed, which is in metres too; and its foam.
uniform sampler2D state, solid;
uniform ivec2 grid;
uniform vec2 cell_size;

vec4 state_at(ivec2 cell)
{
    return texelFetch(state, clamp(cell, ivec2(0), grid - 1), 0);
}

float is_inside(ivec2 cell)
{
    return float(clamp(cell, ivec2(0), grid - 1) == cell);
}

float is_clear_of_solids(ivec2 cell)
{
#if OBSTACLES
    return step(texelFetch(solid, clamp(cell, ivec2(0), grid - 1), 0).r, 0.5);
#else
    return 1.0;
#endif
}

float openness(ivec2 cell)
{
    return is_inside(cell) * is_clear_of_solids(cell);
}
