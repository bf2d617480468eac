// The ways out of the liquid: drains, the sink, and a fall that nothing can stop.
#include "sph/grid.glsl"

const float MAX_DISTANCE = 65536.0; // spacings, past which a float cannot place a particle
const float OUTFLOW_WIDTH = 4.0;    // spacings

uniform int drain_count, sink_channel;
uniform vec4 drains[32];
uniform bool is_last_substep, has_sink, has_sink_heights;
uniform vec4 fall_limit; // a plane in the tank's frame
uniform mat4 to_sink;    // its rectangle is from 0 to 1 in x and z
uniform sampler2D sink_heights;

bool is_in_sink(vec3 position)
{
    vec3 point = (to_sink * vec4(position, 1.0)).xyz;
    if (!has_sink || point.xz != clamp(point.xz, 0.0, 0.99999))
        return false;
    return point.y <
           (has_sink_heights ? textureLod(sink_heights, point.xz, 0.0)[sink_channel] : 0.0);
}

// `cell`, unless the particle leaves. Those that enter the sink near each other share a cell.
uint cell_or_exit(uint cell, vec3 place, vec3 position)
{
    for (int i = 0; i < drain_count; i++) {
        if (clamp(place, drains[2 * i].xyz, drains[2 * i + 1].xyz) == place)
            return NO_CELL;
    }
#ifdef BARE
    return cell;
#else
    if (!is_last_substep)
        return cell;
    if (is_in_sink(position)) {
        uvec2 patch_of_sink = uvec2(ivec2(floor(position.xz / (OUTFLOW_WIDTH * spacing))));
        uvec2 mixed = (patch_of_sink + (patch_of_sink.yx >> 3u) * 3u) & 7u;
        return uint(cell_count) + mixed.x * 8u + mixed.y;
    }
    bool is_lost =
        dot(fall_limit, vec4(place, 1.0)) > 0.0 || length(place) > MAX_DISTANCE * spacing;
    return is_folded && is_lost ? uint(cell_count) + SINK_CELLS + thread_index() % RETIRED_CELLS
                                : cell;
#endif
}
