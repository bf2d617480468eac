// Reads the map so far and a batch of obstacles. Writes the map. Red is over 0.5 in a solid cell,
// and ramps across the outline so that it can be drawn smoothly. Green is 1 where a solid was
// before the obstacles moved. Blue and alpha are the solid's velocity.
#include "common/stroke.glsl"

const int CIRCLE = 0, BOX = 1;
const float RAMP = 3.0; // cells

uniform sampler2D solid, mask;
uniform vec2 cell_size;
uniform bool first_batch, keep_history;
uniform int count;
uniform vec4 placement[BATCH]; // centre, and the cosine and sine of the rotation
uniform vec4 extent[BATCH];    // half the size, the shape, and the spin in radians a second
uniform vec2 motion[BATCH];

// A wall between two cell centres, however thin, crosses the centre lines of one of the cells. So
// this is the most that the mask has along such a line.
float mask_along(vec2 centre, vec2 span)
{
    float maximum = 0.0;
    int taps = int(clamp(ceil(length(span * vec2(textureSize(mask, 0))) - 0.01), 1.0, 64.0));
    for (int i = 0; i < taps; i++) {
        vec2 uv = centre + span * ((float(i) + 0.5) / float(taps) - 0.5);
        if (all(lessThanEqual(abs(uv - 0.5), vec2(0.5))))
            maximum = max(maximum, textureLod(mask, uv, 0.0).r);
    }
    return maximum;
}

// The signed distance (SDF) of the cell's centre, in cells, positive inside. A mask gives the
// sign, and its greys soften the outline.
float depth_within(int index, vec2 offset)
{
    vec2 turn = placement[index].zw, half_size = extent[index].xy;
    vec2 local = along_and_across(offset, turn);
    vec2 across = along_and_across(vec2(cell_size.x, 0.0), turn);
    vec2 up = along_and_across(vec2(0.0, cell_size.y), turn);

    int shape = int(extent[index].z);
    if (shape == CIRCLE) {
        vec2 in_cell = 0.501 - abs(offset) / cell_size;
        return max((half_size.x - length(offset)) / cell_size.x, min(in_cell.x, in_cell.y));
    }
    if (shape == BOX) {
        vec2 inside = max(half_size, 0.501 * max(abs(across), abs(up))) - abs(local);
        return min(inside.x, inside.y) / cell_size.x;
    }
    vec2 to_uv = 0.5 / half_size, uv = local * to_uv + 0.5;
    float over = max(mask_along(uv, across * to_uv), mask_along(uv, up * to_uv)) - 0.5;
    return over > 0.0 ? 2.0 * RAMP * over : min(2.0 * RAMP * over, -1e-3);
}

vec4 kernel(ivec2 cell)
{
    vec4 map = texelFetch(solid, cell, 0);
    if (first_batch)
        map = vec4(0.0, max(step(0.5, map.r), keep_history ? map.g : 0.0), 0.0, 0.0);

    for (int i = 0; i < count; i++) {
        vec2 offset = (vec2(cell) + 0.5) * cell_size - placement[i].xy;
        float depth = depth_within(i, offset);
        // Kept clear of 0.5, which half precision could round across.
        float side = depth >= 0.0 ? 1.0 : -1.0;
        map.r = max(map.r, 0.5 + side * clamp(abs(depth) / RAMP, 0.01, 0.5));
        if (depth >= 0.0)
            map.ba = motion[i] + extent[i].w * vec2(-offset.y, offset.x);
    }
    return map;
}
