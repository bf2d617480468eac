// The sorted particles. A shader that changes them in place defines IN_PLACE first.
#include "common/bits.glsl"
#include "sph/grid.glsl"

#if BUFFERS && defined(IN_PLACE)
layout(std430, binding = 1) restrict buffer positions_block
{
    uvec4 positions[];
};
layout(std430, binding = 2) restrict buffer velocities_block
{
    uvec4 velocities[];
};
#else
INPUT_ARRAY(1, positions_block, positions);
INPUT_ARRAY(2, velocities_block, velocities);
#endif

vec3 position_of(uint index)
{
    return uintBitsToFloat(LOAD(positions, index).xyz);
}

// Pressure is over density squared, for a rest density of 1.
vec4 position_and_pressure(uint index)
{
    return uintBitsToFloat(LOAD(positions, index));
}

vec4 velocity_and_density(uint index)
{
    return uintBitsToFloat(LOAD(velocities, index));
}
