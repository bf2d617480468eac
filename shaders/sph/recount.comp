// Reads the particles, and any that were added behind them. Hands them to the sort, moved by `shift`.
#include "sph/file.glsl"

BUFFER(1, readonly, vec4, positions);
BUFFER(2, readonly, vec4, velocities);

uniform int added;
uniform mat4 shift;

void main()
{
    uint index = thread_index();
    if (index >= min(particle_count() + uint(added), uint(bound)) || positions[index].w < 0.0)
        drop_particle(index);
    else
        file_particle(index, (shift * vec4(positions[index].xyz, 1.0)).xyz,
                      vec4(mat3(shift) * velocities[index].xyz, velocities[index].w));
}
