// Reads the particles, and any that were appended. Bins them for the sort, transformed by `shift`.
#include "sph/bin.glsl"

layout(std430, binding = 1) readonly buffer positions_block
{
    vec4 positions[];
};
layout(std430, binding = 2) readonly buffer velocities_block
{
    vec4 velocities[];
};

uniform int added;
uniform mat4 shift;

void main()
{
    uint index = thread_index();
    if (index >= min(particle_count() + uint(added), uint(bound)) || positions[index].w < 0.0)
        drop_particle(index);
    else
        bin_particle(index, (shift * vec4(positions[index].xyz, 1.0)).xyz,
                     vec4(mat3(shift) * velocities[index].xyz, velocities[index].w));
}
