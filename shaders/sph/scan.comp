// Reads the cells' counts, a block to a group. With SUMS writes each block's sum; and else, from
// those, where each cell starts.
#include "common/compute.glsl"

const uint TEAM = 16u; // threads

layout(std430, binding = 0) readonly buffer counts_block
{
    uvec4 counts[];
};
layout(std430, binding = 1) restrict buffer block_sums_block
{
    uint block_sums[];
};
#if !SUMS
layout(std430, binding = 2) writeonly buffer starts_block
{
    uvec4 starts[];
};
#endif

uniform ivec3 cells;

shared uvec2 by_thread[GROUP_SIZE], by_team[GROUP_SIZE / TEAM];

// The sum of x over the threads before this one, and of y over them all.
uvec2 sum_across_group(uvec2 own)
{
    uint thread = gl_LocalInvocationID.x;
    by_thread[thread] = own;
    barrier();
    uvec2 sum = uvec2(0u);
    for (uint i = thread - thread % TEAM; i < thread; i++)
        sum += by_thread[i];
    if (thread % TEAM == TEAM - 1u)
        by_team[thread / TEAM] = sum + own;
    barrier();
    sum.y = 0u;
    for (uint team = 0u; team < GROUP_SIZE / TEAM; team++)
        sum += by_team[team] * uvec2(team < thread / TEAM, 1u);
    return sum;
}

uvec4 running_sum(uvec4 values)
{
    values.yw += values.xz;
    values.zw += values.yy;
    return values;
}

void main()
{
    uint block = group_index(), at = 2u * thread_index();
    bool is_there = block * GROUP_SIZE * 8u <= uint(cells.x * cells.y * cells.z);
    uvec4 first = is_there ? counts[at] : uvec4(0u),
          second = is_there ? counts[at + 1u] : uvec4(0u);
    uvec4 to_first = running_sum(first), to_second = running_sum(second) + to_first.w;
#if SUMS
    uint total = sum_across_group(uvec2(0u, to_second.w)).y;
    if (is_there && gl_LocalInvocationID.x == 0u)
        block_sums[block] = total;
#else
    uint earlier = 0u;
    for (uint i = gl_LocalInvocationID.x; i < block && is_there; i += GROUP_SIZE)
        earlier += block_sums[i];
    uvec2 before = sum_across_group(uvec2(to_second.w, earlier));
    if (is_there) {
        starts[at] = before.x + before.y + to_first - first;
        starts[at + 1u] = before.x + before.y + to_second - second;
    }
#endif
}
