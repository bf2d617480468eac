// Reads the particles, and `added` new ones from the normals' array. Bins them all for the sort,
// transformed by `shift`, but for new ones that a solid or other liquid is in the way of.
#define IN_PLACE
#include "common/array_pass.glsl"
#include "sph/bin.glsl"
#include "sph/particles.glsl"
#include "sph/solids/contacts.glsl"
#include "sph/tags.glsl"

INPUT_ARRAY(4, normals_block, normals); // a position, and then perhaps a velocity and foam
#if !BUFFERS
layout(location = 2) out uvec4 spare_tags;
#endif

uniform int added, first_id;
uniform bool replace_all; // `bound` particles have just been uploaded
uniform mat4 shift;
uniform float clearance;
uniform vec3 new_velocity, new_color;
uniform bool has_motions;

bool is_clear(vec3 position)
{
    vec3 place = (to_tank * vec4(position, 1.0)).xyz, point = grid_point(to_unit_cube, position);
    bool clear = true;
    for (int axis = 0; axis < 3; axis++)
        clear = clear && wall_contact(axis, place).gap > 0.1 * spacing;
    for (Nearby near = colliders_near(place); find_collider(near);)
        clear = clear && collider_contact(near.collider, place).gap > 0.4 * spacing;
    for (int row = 0; row < ROWS; row++) {
        uvec2 span = span_of(cells_near(point, side_of_row(row)));
        for (uint other = span.x; other < span.y; other++)
            clear = clear && distance(position_of(other), position) > clearance * spacing;
    }
    return clear;
}

void main()
{
    uint index = thread_index(), count = replace_all ? uint(bound) : particle_count(),
         cell = NO_CELL;
    vec3 position = vec3(0.0);
    vec4 motion = vec4(new_velocity, 1.0);
#if !BUFFERS
    spare_tags = LOAD(tags, index);
#endif
    if (index < min(count, uint(bound))) {
        position = (shift * vec4(position_of(index), 1.0)).xyz;
        motion = velocity_and_density(index);
        motion.xyz = mat3(shift) * motion.xyz;
        cell = cell_of(position);
    } else if (index < min(count + uint(added), uint(bound))) {
        uint entry = (index - count) << uint(has_motions);
        vec4 staged =
            has_motions ? uintBitsToFloat(LOAD(normals, entry + 1u)) : vec4(new_velocity, 0.0);
        uvec4 tag = uvec4(uint(first_id) + index - count, pack_unorm16(new_color.rg),
                          pack_unorm16(vec2(new_color.b, staged.w)), JUST_ADDED);
#if BUFFERS
        tags[index] = tag;
#else
        spare_tags = tag;
#endif
        position = uintBitsToFloat(LOAD(normals, entry).xyz);
        motion.xyz = staged.xyz;
        cell = is_clear(position) ? cell_of(position) : NO_CELL;
    }
    bin_particle(cell, position, motion);
}
