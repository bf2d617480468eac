// Reads the cells' counts, `rounds` blocks to a group. With SUMS writes each group's sum; and else,
// from those, where each cell starts.
#include "common/compute.glsl"

const uint TEAM = 16u; // threads

layout(std430, binding = 0) readonly buffer counts_block
{
    uvec4 counts[];
};
layout(std430, binding = 1) restrict buffer group_sums_block
{
    uint group_sums[];
};
#if !SUMS
layout(std430, binding = 2) writeonly buffer starts_block
{
    uvec4 starts[];
};
#endif

uniform int blocks, rounds;

shared uint by_thread[GROUP_SIZE], by_team[GROUP_SIZE / TEAM];

// The sum over the threads before this one, and that over them all.
uvec2 sum_across_group(uint own)
{
    uint thread = gl_LocalInvocationID.x;
    by_thread[thread] = own;
    barrier();
    uvec2 sum = uvec2(0u);
    for (uint i = thread - thread % TEAM; i < thread; i++)
        sum.x += by_thread[i];
    if (thread % TEAM == TEAM - 1u)
        by_team[thread / TEAM] = sum.x + own;
    barrier();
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
    uint group = group_index(), thread = gl_LocalInvocationID.x, sum = 0u;
#if !SUMS
    for (uint i = thread; i < group; i += GROUP_SIZE)
        sum += group_sums[i];
    sum = sum_across_group(sum).y;
#endif
    uint end = min((group + 1u) * uint(rounds), uint(blocks));
    for (uint block = group * uint(rounds); block < end; block++) {
        uint at = 2u * (block * GROUP_SIZE + thread);
        uvec4 first = counts[at], second = counts[at + 1u];
        uvec4 to_first = running_sum(first), to_second = running_sum(second) + to_first.w;
#if SUMS
        sum += to_second.w;
#else
        uvec2 in_block = sum_across_group(to_second.w);
        starts[at] = sum + in_block.x + to_first - first;
        starts[at + 1u] = sum + in_block.x + to_second - second;
        sum += in_block.y;
#endif
    }
#if SUMS
    sum = sum_across_group(sum).y;
    if (thread == 0u)
        group_sums[group] = sum;
#endif
}
