// Reads the particles as they were. Writes each to its cell, behind those of the cell that were
// before it.
#include "sph/grid.glsl"

layout(std430, binding = 1) writeonly buffer positions_block
{
    vec4 positions[];
};
layout(std430, binding = 2) writeonly buffer velocities_block
{
    vec4 velocities[];
};
layout(std430, binding = 3) readonly buffer tags_block
{
    uvec4 tags[];
};
layout(std430, binding = 4) readonly buffer order_block
{
    uint order[];
};
layout(std430, binding = 5) readonly buffer spare_positions_block
{
    uvec4 spare_positions[];
};
layout(std430, binding = 6) readonly buffer spare_velocities_block
{
    vec4 spare_velocities[];
};
layout(std430, binding = 7) writeonly buffer spare_tags_block
{
    uvec4 spare_tags[];
};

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
