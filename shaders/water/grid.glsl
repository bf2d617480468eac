// The ripples' grid. A texel of the state holds the height, its rate of change, the foam, and 1 if
// the cell is open water.
uniform sampler2D state, solid;
uniform ivec2 grid;
uniform vec2 cell_size;

vec4 state_at(ivec2 cell)
{
    return texelFetch(state, clamp(cell, ivec2(0), grid - 1), 0);
}

float openness(ivec2 cell)
{
    ivec2 inside = clamp(cell, ivec2(0), grid - 1);
#if OBSTACLES
    return float(inside == cell) * step(texelFetch(solid, inside, 0).r, 0.5);
#else
    return float(inside == cell);
#endif
}

vec4 pack_state(vec3 values, ivec2 cell)
{
    return vec4(values, 1.0) * openness(cell);
}
