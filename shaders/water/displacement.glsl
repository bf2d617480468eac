// A batch of drops and strokes, as water that they push through a cell's faces.
#include "common/stroke.glsl"

uniform int disturbance_count;
// In pairs: the middle of the path, its radius and half its length; then its direction and depth.
uniform vec4 disturbances[2 * DISTURBANCE_BATCH];

// The volume that crosses a metre of line at `offset` from the disturbance.
vec2 displaced(vec2 offset, vec4 place, vec4 push)
{
    vec2 local = along_and_across(offset / place.z, push.xy);
    if (place.w == 0.0)
        return 0.5 * push.z * offset * exp(-dot(local, local));
    return -1.7724539 * place.z * push.z * push.xy * stroke_weight(local, place.w / place.z);
}

// The depth that leaves to the east, west, north and south.
vec4 displaced_depths(ivec2 cell, vec2 cell_size)
{
    vec2 centre = (vec2(cell) + 0.5) * cell_size;
    vec4 faces = vec4(cell.xxyy + ivec4(1, 0, 1, 0)) * cell_size.xxyy;
    vec4 leaving = vec4(0.0);
    for (int i = 0; i < disturbance_count; i++) {
        vec4 place = disturbances[2 * i], push = disturbances[2 * i + 1];
        vec2 offset = centre - place.xy;
        vec4 side = faces - place.xxyy;
        if (is_out_of_reach(along_and_across(offset / place.z, push.xy), place.w / place.z + 0.5))
            continue;
        leaving += vec4(displaced(vec2(side.x, offset.y), place, push).x,
                        -displaced(vec2(side.y, offset.y), place, push).x,
                        displaced(vec2(offset.x, side.z), place, push).y,
                        -displaced(vec2(offset.x, side.w), place, push).y);
    }
    return leaving / cell_size.xxyy;
}
