// Prolongation around solids: linear, and never across a closed face. A cell of the coarser level
// is a texel of the finer. The chosen level must be the coarser one.
#include "solve/operator.glsl"

uniform sampler2D correction, coarse_west_openness, coarse_south_openness, parents;

vec4 correction_at(ivec2 cell)
{
    Block coarse = block_at(correction, cell >> 1);
    Sides around = neighbors_of(coarse),
          coupling = couplings_at(cell >> 1, 0.0, coarse_west_openness, coarse_south_openness);
    float own = lane_of(coarse.own, cell);
    vec4 beside = vec4(lane_of(around.west, cell), lane_of(around.east, cell),
                       lane_of(around.south, cell), lane_of(around.north, cell));
    vec4 slope =
        (beside - own) * vec4(lane_of(coupling.west, cell), lane_of(coupling.east, cell),
                              lane_of(coupling.south, cell), lane_of(coupling.north, cell));

    // Each child's centre is half of its sibling's width away from the parent's.
    vec2 whole = vec2(width_of(cell.x, 0), width_of(cell.y, 1));
    vec2 first = min(whole, 0.5), second = whole - first;
    vec4 rise = 0.5 * slope * vec4(second.x, first.x, second.y, first.y);
    vec4 change = own + rise.xyxy + rise.zzww;

    // A cell that has joined a neighbour takes that one's value: see parents.glsl.
    vec4 parent = texelFetch(parents, cell, 0);
    for (int way = 1; way < 5; way++)
        change = mix(change, vec4(beside[way - 1]), equal(parent, vec4(way)));
    return change * sign(vec2(first.x, second.x).xyxy * vec2(first.y, second.y).xxyy);
}
