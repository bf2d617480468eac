// Reads the openness of a level's faces, and its cells' parents. Writes the next coarser level's:
// for each face, the sum of the finer ones between the children of its two cells.
#include "solve/parents.glsl"

uniform sampler2D west_openness, south_openness;

// Openness times length.
float opening(ivec2 face, int axis)
{
    face = min(face, cells);
    return (axis == 0 ? unpacked(west_openness, face) : unpacked(south_openness, face)) *
           width_of(face[1 - axis], 1 - axis);
}

float opening_to(ivec2 other_parent, ivec2 cell)
{
    float sum = 0.0;
    for (int way = 1; way < 5; way++) {
        ivec2 other = cell + PARENT_WAYS[way];
        bool inside = all(greaterThanEqual(min(cell, other), ivec2(0))) &&
                      all(lessThan(max(cell, other), cells));
        if (inside &&
            (other >> 1) + PARENT_WAYS[max(int(lane_of(parents_at(other >> 1), other)), 0)] ==
                other_parent)
            sum += opening(max(cell, other), way / 3);
    }
    return sum;
}

float coarse_openness(ivec2 parent, int axis, bool is_plain)
{
    ivec2 before = parent - ivec2(1 - axis, axis), along = ivec2(axis, 1 - axis);
    float sum = 0.0;
    if (is_plain || !is_texel(parent) || !is_texel(before)) {
        sum = opening(2 * parent, axis) + opening(2 * parent + along, axis);
    } else {
        for (int i = 0; i < 20; i++) {
            if (children_by(parent, i / 4)[i % 4] > 0.5)
                sum += opening_to(before, lane_cell(parent - PARENT_WAYS[i / 4], i % 4));
        }
    }
    int first = 2 * parent[1 - axis];
    return sum / max(width_of(first, 1 - axis) + width_of(first + 1, 1 - axis), 1e-4);
}

vec4 kernel(ivec2 texel, out vec4 south)
{
    // Nearly everywhere, no cell nearby has left its texel.
    float moved = 0.0;
    for (int i = 0; i < 25; i++)
        moved += dot(max(parents_at(2 * texel + ivec2(i % 5, i / 5) - 2), 0.0), vec4(1.0));

    vec4 west;
    for (int lane = 0; lane < 4; lane++) {
        west[lane] = coarse_openness(lane_cell(texel, lane), 0, moved == 0.0);
        south[lane] = coarse_openness(lane_cell(texel, lane), 1, moved == 0.0);
    }
    return west;
}
