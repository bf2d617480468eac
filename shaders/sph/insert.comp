// Reads new particles from the spare buffers. Appends them to the others, with a negative w where a
// solid or other liquid is in the way.
#include "sph/grid.glsl"
#include "sph/solids.glsl"

layout(std430, binding = 1) restrict buffer positions_block
{
    vec4 positions[];
};
layout(std430, binding = 2) writeonly buffer velocities_block
{
    vec4 velocities[];
};
layout(std430, binding = 3) writeonly buffer tags_block
{
    uvec4 tags[];
};
layout(std430, binding = 4) readonly buffer spare_positions_block
{
    vec4 spare_positions[];
};
layout(std430, binding = 5) readonly buffer spare_tags_block
{
    uvec4 spare_tags[];
};

uniform int added;
uniform float clearance;
uniform vec3 velocity;

void main()
{
    uint index = thread_index(), slot = particle_count() + index;
    if (index >= uint(added) || slot >= uint(bound))
        return;
    vec3 position = spare_positions[index].xyz, place = (to_tank * vec4(position, 1.0)).xyz;
    bool is_clear = true;
    for (int solid = 0; solid < solid_count(); solid++)
        is_clear = is_clear && contact_with(solid, place).gap > (solid < 3 ? 0.1 : 0.4) * spacing;
    vec3 point = grid_point(to_unit_cube, position);
    for (int row = 0; row < ROWS; row++) {
        uvec2 span = span_of(cells_near(point, side_of_row(row)));
        for (uint other = span.x; other < span.y; other++)
            is_clear = is_clear && distance(positions[other].xyz, position) > clearance * spacing;
    }

    positions[slot] = vec4(position, is_clear ? 0.0 : -1.0);
    velocities[slot] = vec4(velocity, 1.0);
    tags[slot] = spare_tags[index];
}
