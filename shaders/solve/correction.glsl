// What a coarser level's x adds to a texel of the finer: interpolated linearly, and never across a
// closed face. The level's uniforms must be the coarser one's.
#include "solve/operator.glsl"

uniform sampler2D correction, parents;

vec4 correction_at(ivec2 cell) // a texel of the finer level is a cell of the coarser
{
#if !WEIGHTED
    // Nearly every cell is away from the borders, where there is nothing to work out.
    if (SHORTCUTS == 1 && all(greaterThan(cell, ivec2(0))) && all(lessThan(cell + 2, cells))) {
        ivec2 texel = cell >> 1, side = 2 * (cell & 1) - 1;
        vec4 own = texelFetch(correction, texel, 0);
        float here = lane_of(own, cell);
        vec2 across = vec2(lane_of(own, cell + X),
                           lane_of(texelFetch(correction, texel + side * X, 0), cell + X));
        vec2 up = vec2(lane_of(own, cell + Y),
                       lane_of(texelFetch(correction, texel + side * Y, 0), cell + Y));
        return 0.5 * here +
               0.25 * ((side.x > 0 ? across : across.yx).xyxy + (side.y > 0 ? up : up.yx).xxyy);
    }
#endif
    Block coarse = block_at(correction, cell >> 1);
    Sides around = neighbors_of(coarse), coupling = couplings_at(cell >> 1, 0.0);
    float west = lane_of(coupling.west * (around.west - coarse.own), cell);
    float east = lane_of(coupling.east * (around.east - coarse.own), cell);
    float south = lane_of(coupling.south * (around.south - coarse.own), cell);
    float north = lane_of(coupling.north * (around.north - coarse.own), cell);

    // Each child's centre is half of its sibling's width away from the parent's.
    vec2 whole = vec2(width_of(cell.x, 0), width_of(cell.y, 1));
    vec2 first = min(whole, 0.5), second = whole - first;
    vec2 along_x = 0.5 * vec2(west * second.x, east * first.x);
    vec2 along_y = 0.5 * vec2(south * second.y, north * first.y);
    vec4 in_grid = sign(vec2(first.x, second.x).xyxy * vec2(first.y, second.y).xxyy);
    vec4 change = lane_of(coarse.own, cell) + along_x.xyxy + along_y.xxyy;
#if WEIGHTED
    // A cell that has joined a neighbour takes that one's value: see parents.glsl.
    vec4 parent = texelFetch(parents, cell, 0);
    change = mix(change, vec4(lane_of(around.west, cell)), equal(parent, vec4(1.0)));
    change = mix(change, vec4(lane_of(around.east, cell)), equal(parent, vec4(2.0)));
    change = mix(change, vec4(lane_of(around.south, cell)), equal(parent, vec4(3.0)));
    change = mix(change, vec4(lane_of(around.north, cell)), equal(parent, vec4(4.0)));
#endif
    return in_grid * change;
}
