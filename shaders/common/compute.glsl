// The start of a shader for tarn_gpu_dispatch.
const uint GROUP_SIZE = 128u;
layout(local_size_x = 128) in;

uint group_index()
{
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

uint thread_index()
{
    return group_index() * GROUP_SIZE + gl_LocalInvocationID.x;
}
