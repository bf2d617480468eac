// Reads x of a level and of the next coarser, whose shape the uniforms give. Writes the finer x
// plus the coarser, interpolated linearly, and never across a closed face.
#include "fluid/elliptic/operator.glsl"

uniform sampler2D solution, correction, parents;

vec4 kernel(ivec2 cell) // a texel of the finer level is a cell of the coarser
{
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
    vec4 alive = sign(vec2(first.x, second.x).xyxy * vec2(first.y, second.y).xxyy);
    vec4 change = lane_of(coarse.own, cell) + along_x.xyxy + along_y.xxyy;
#if WEIGHTED
    // A cell that has joined a neighbour takes that one's value: see parents.glsl.
    vec4 parent = texelFetch(parents, cell, 0);
    change = mix(change, vec4(lane_of(around.west, cell)), equal(parent, vec4(1.0)));
    change = mix(change, vec4(lane_of(around.east, cell)), equal(parent, vec4(2.0)));
    change = mix(change, vec4(lane_of(around.south, cell)), equal(parent, vec4(3.0)));
    change = mix(change, vec4(lane_of(around.north, cell)), equal(parent, vec4(4.0)));
#endif
    return texelFetch(solution, cell, 0) + alive * change;
}
