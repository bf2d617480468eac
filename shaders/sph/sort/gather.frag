// Reads the binned particles and their order. Writes them sorted, with each one's old index as its
// position's w.
#include "common/array_pass.glsl"

uniform usampler2D spare_positions, spare_velocities, tags;
uniform sampler2D order;

layout(location = 0) out uvec4 positions;
layout(location = 1) out uvec4 velocities;
layout(location = 2) out uvec4 spare_tags;

void main()
{
    uint index = uint(texelFetch(order, ivec2(gl_FragCoord.xy), 0).y);
    positions = uvec4(LOAD(spare_positions, index).xyz, index);
    velocities = LOAD(spare_velocities, index);
    spare_tags = LOAD(tags, index);
}
