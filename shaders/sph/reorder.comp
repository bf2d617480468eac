// Reads the particles as they were. Writes each to its cell, behind those of the cell that were before
// it.
#include "sph/grid.glsl"

BUFFER(1, writeonly, vec4, positions);
BUFFER(2, writeonly, vec4, velocities);
BUFFER(3, readonly, uvec4, tags);
BUFFER(4, readonly, uint, order);
BUFFER(5, readonly, uvec4, spare_positions);
BUFFER(6, readonly, vec4, spare_velocities);
BUFFER(7, writeonly, uvec4, spare_tags);

void main()
{
    uint index = thread_index();
    uvec4 filed = index < uint(bound) ? spare_positions[index] : uvec4(GONE);
    if (filed.w == GONE)
        return;
    uint slot = starts[filed.w];
    for (uint i = slot, end = starts[filed.w + 1u]; i < end; i++)
        slot += uint(order[i] < index);
    positions[slot] = vec4(uintBitsToFloat(filed.xyz), 0.0);
    velocities[slot] = spare_velocities[index];
    spare_tags[slot] = tags[index];
}
