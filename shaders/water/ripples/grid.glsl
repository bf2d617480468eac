// The ripples' staggered grid. A texel of the state holds the cell's height; the flux through its
// east and north faces, over the wave speed, which is in metres too; and its foam.
uniform sampler2D state, solid, openings;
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

// Of the cells that far to the east, west, north and south.
vec4 openness_around(ivec2 cell, int reach)
{
    return vec4(openness(cell + ivec2(reach, 0)), openness(cell - ivec2(reach, 0)),
                openness(cell + ivec2(0, reach)), openness(cell - ivec2(0, reach)));
}

struct Openings {
    float here;
    vec4 next, beyond; // one cell away, and two
};

const ivec4 NEAR_BITS = ivec4(2, 4, 8, 16), FAR_BITS = 16 * NEAR_BITS;

// Among obstacles, one fetch takes the place of nine.
Openings openings_at(ivec2 cell)
{
#if OBSTACLES
    int bits = int(texelFetch(openings, cell, 0).r);
    return Openings(float(bits & 1), vec4(min(bits & NEAR_BITS, 1)), vec4(min(bits & FAR_BITS, 1)));
#else
    return Openings(1.0, openness_around(cell, 1), openness_around(cell, 2));
#endif
}
