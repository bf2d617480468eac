// Reads the colliders' states, and the particles that are leaving. Writes what the CPU reads after
// a step: a row for each collider, then one for each of the sink's cells, and last the counts.
#include "sph/particles.glsl"
#include "sph/tags.glsl"

const uint SAMPLES = 8u;

uniform sampler2D collider_states;

// The position of one of its particles, with their count; their mean velocity; their mean colour.
vec4 outflow(uint cell, int part)
{
    uint first = start_of(cell), count = start_of(cell + 1u) - first;
    if (count == 0u)
        return vec4(0.0);
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < SAMPLES; i++) {
        uint index = first + i * count / SAMPLES;
        sum += part == 1 ? velocity_and_density(index) : color_and_foam(LOAD(tags, index));
    }
    return part == 0 ? vec4(position_of(first + count / 2u), count) : sum / float(SAMPLES);
}

vec4 kernel(ivec2 texel)
{
    int row = texel.y - textureSize(collider_states, 0).y;
    uint retired = uint(cell_count) + SINK_CELLS;
    if (row < 0)
        return texelFetch(collider_states, texel, 0);
    if (bound == 0)
        return vec4(0.0);
    if (row < int(SINK_CELLS))
        return outflow(uint(cell_count + row), texel.x);
    return vec4(particle_count(), start_of(retired) - particle_count(),
                start_of(retired + RETIRED_CELLS) - start_of(retired), 0.0);
}
