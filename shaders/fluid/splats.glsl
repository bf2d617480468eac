// A batch of splats and strokes.
#include "common/stroke.glsl"
#include "fluid/domain.glsl"

uniform int splat_count;
uniform vec4 splat_place[SPLAT_BATCH]; // the middle of the path, its radius and half its length
uniform vec4 splat_push[SPLAT_BATCH];  // the path's direction, and the velocity
uniform vec4 splat_dye[SPLAT_BATCH];

// From the middle of the path, the short way round a periodic axis.
vec2 splat_offset(int index, vec2 position)
{
    vec2 size = vec2(grid) * cell_size, offset = position - splat_place[index].xy;
    return mix(offset, offset - size * round(offset / size), WRAPS);
}

// `position` and `spacing` are in metres.
float splat_weight(int index, vec2 position, float spacing)
{
    vec4 place = splat_place[index];
    vec2 offset = splat_offset(index, position);

    // A splat narrower than the grid is widened, and keeps its integral.
    float radius = max(place.z, 0.7 * spacing), thinning = place.z / radius;
    vec2 local = along_and_across(offset / radius, splat_push[index].xy);
    if (is_out_of_reach(local, place.w / radius))
        return 0.0;
    return place.w == 0.0 ? thinning * thinning * exp(-dot(local, local))
                          : thinning * stroke_weight(local, place.w / radius);
}
