// Reads the binned particles. Writes each into its cell's range, ranked by its old index, so the
// sort is stable. That index is its position's w.
#include "common/array_pass.glsl"
#include "sph/grid.glsl"

layout(std430, binding = 1) writeonly buffer positions_block
{
    uvec4 positions[];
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
    uvec4 binned = index < uint(bound) ? spare_positions[index] : uvec4(NO_CELL);
    if (binned.w == NO_CELL)
        return;
    uint slot = starts[binned.w];
    for (uint i = slot, end = starts[binned.w + 1u]; i < end; i++)
        slot += uint(order[i] < index);
    positions[slot] = uvec4(binned.xyz, index);
    velocities[slot] = spare_velocities[index];
    spare_tags[slot] = tags[index];
}
