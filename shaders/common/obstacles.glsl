// Reads the map so far and a batch of obstacles. Writes the map: red is 1 in a solid cell, green is
// 1 where one was before the obstacles moved, and blue and alpha are the solid's velocity.
#include "common/stroke.glsl"

const int CIRCLE = 0, BOX = 1;

uniform sampler2D solid, mask;
uniform vec2 cell_size;
uniform bool first_batch, keep_history;
uniform int count;
uniform vec4 placement[BATCH]; // centre, and the cosine and sine of the rotation
uniform vec4 extent[BATCH];    // half the size, the shape, and the spin in radians a second
uniform vec2 motion[BATCH];

// A wall between two cell centres, however thin, crosses the centre lines of one of the cells.
bool mask_crosses(vec2 centre, vec2 span)
{
    int taps = int(clamp(ceil(length(span * vec2(textureSize(mask, 0))) - 0.01), 1.0, 64.0));
    for (int i = 0; i < taps; i++) {
        vec2 uv = centre + span * ((float(i) + 0.5) / float(taps) - 0.5);
        if (all(lessThanEqual(abs(uv - 0.5), vec2(0.5))) && textureLod(mask, uv, 0.0).r > 0.5)
            return true;
    }
    return false;
}

bool covers(int index, vec2 offset)
{
    vec2 turn = placement[index].zw, half_size = extent[index].xy;
    vec2 local = along_and_across(offset, turn);
    vec2 across = along_and_across(vec2(cell_size.x, 0.0), turn), up = along_and_across(vec2(0.0, cell_size.y), turn);
    vec2 half_cell = 0.501 * max(abs(across), abs(up));

    int shape = int(extent[index].z);
    if (shape == CIRCLE)
        return length(offset) <= half_size.x || all(lessThan(abs(offset), 0.5 * cell_size));
    if (shape == BOX)
        return all(lessThanEqual(abs(local), max(half_size, half_cell)));
    vec2 to_uv = 0.5 / half_size;
    return mask_crosses(local * to_uv + 0.5, across * to_uv) ||
           mask_crosses(local * to_uv + 0.5, up * to_uv);
}

vec4 kernel(ivec2 cell)
{
    vec4 map = texelFetch(solid, cell, 0);
    if (first_batch)
        map = vec4(0.0, max(map.r, keep_history ? map.g : 0.0), 0.0, 0.0);

    for (int i = 0; i < count; i++) {
        vec2 offset = (vec2(cell) + 0.5) * cell_size - placement[i].xy;
        if (covers(i, offset))
            map = vec4(1.0, map.g, motion[i] + extent[i].w * vec2(-offset.y, offset.x));
    }
    return map;
}
