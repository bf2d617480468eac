// Reads the sorted positions. Writes pressure over density squared into each position's w, and
// density into each velocity's w, both for a rest density of 1. Writes the neighbour lists, and
// with surface tension the normals.
//
// A particle that is added in a compressed region gets an offset to its rest density, which then
// decays, so that the region expands slowly.
#define IN_PLACE
#include "common/array_pass.glsl"
#include "sph/kernel.glsl"
#include "sph/neighbors.glsl"
#include "sph/solids/contacts.glsl"
#include "sph/tags.glsl"

const float BULK_VISCOSITY = 0.14; // of the sound speed times the spacing: damps sound waves
const float OFFSET_DECAY = 0.002;  // of the sound speed over the spacing
const float TYPICAL_COMPRESSION = 0.004;

OUTPUT_ARRAY(5, 0, normals_block, normals);
#if !BUFFERS
layout(location = 1) out uvec4 spare_positions;
layout(location = 2) out uvec4 spare_velocities;
layout(location = 3) out uvec4 spare_tags;
#endif

uniform float inverse_support, dt, sound_speed, tension, relaxation, compression_kept;

void add_neighbor(vec3 apart, inout vec2 terms, inout uint mask)
{
    float squared = dot(apart, apart);
    terms += cubic_spline_terms(inverse_support * sqrt(squared));
    mask = push_mask_bit(mask, squared);
}

// Adds a span's particles to `terms`, and returns a bit mask of its first 32. It goes backward, so
// the bits of any more are shifted out, and three at a time, so that loads overlap.
uint sum_span(uvec2 span, vec3 position, inout vec2 terms)
{
    uint mask = 0u, end = span.y;
    for (; end >= span.x + 3u; end -= 3u) {
        vec3 first = position_of(end - 1u), second = position_of(end - 2u),
             third = position_of(end - 3u);
        add_neighbor(first - position, terms, mask);
        add_neighbor(second - position, terms, mask);
        add_neighbor(third - position, terms, mask);
    }
    for (; end > span.x; end--)
        add_neighbor(position_of(end - 1u) - position, terms, mask);
    return mask;
}

// The particles' part of the density.
float sum_and_list_neighbors(uint index, vec3 position)
{
    vec3 point = grid_point(to_unit_cube, position);
    uint cell = tarn_grid_index(cell_at(point), cells), longest = 0u;
    vec2 terms = vec2(0.0);
    for (ivec2 side = ivec2(-1); side.y < 2; side.y++) {
        for (side.x = -1; side.x < 2; side.x++) {
            uvec2 near = cells_near(point, side), span = span_of(near);
            uint mask = without_self(sum_span(span, position, terms), span.x, index);
#if BUFFERS
            uint before = cell + row_offset(side) - near.x;
            if (index < uint(listed))
                lists[list_word(index, 3 * side.y + side.x + 4)] =
                    before << MASK_BITS | (mask & FULL_MASK);
            longest = max(longest, span.y - span.x);
#endif
        }
    }
#if BUFFERS
    if (index < uint(listed))
        lists[list_word(index, ROWS)] = cell | (longest > MASK_BITS ? OVERFLOWED : 0u);
#endif
    return cubic_spline(terms);
}

float density_at(uint index, vec3 position)
{
    float density = sum_and_list_neighbors(index, position);
    vec3 place = (to_tank * vec4(position, 1.0)).xyz;
    float open = 1.0;
    for (int axis = 0; axis < 3; axis++)
        open *= 1.0 - wall_density(wall_contact(axis, place).gap / spacing).x;
    for (Nearby near = colliders_near(place); find_collider(near);)
        open *= 1.0 - wall_density(collider_contact(near.collider, place).gap / spacing).x;
    return density + 1.0 - open;
}

vec3 solid_gradient(Contact contact)
{
    return wall_density(contact.gap / spacing).y * contact.normal * mat3(to_tank);
}

// Outward, with the surface's area for a unit of volume in w. Only the liquid's half of the step in
// density is sampled, so that counts twice.
vec4 normal_at(uint index, vec3 position)
{
    vec3 sum = vec3(0.0), place = (to_tank * vec4(position, 1.0)).xyz;
    for (Search search = start_search(index); load_runs(search, position, to_unit_cube);) {
        while (has_neighbor(search)) {
            vec3 apart = (position - position_of(take_neighbor(search))) / spacing;
            float gap = length(apart);
            sum += apart * cubic_spline_slope(0.5 * gap) / max(gap, 1e-6);
        }
    }
    for (int axis = 0; axis < 3; axis++)
        sum += solid_gradient(wall_contact(axis, place));
    for (Nearby near = colliders_near(place); find_collider(near);)
        sum += solid_gradient(collider_contact(near.collider, place));
    float steepness = length(sum);
    return vec4(sum / max(steepness, 1e-6),
                min(steepness, 1.5) * smoothstep(0.1, 0.3, steepness) / spacing);
}

// `excess` is the density over that at rest, and `rise` its change since the last pass.
float new_offset(float offset, float excess, float rise)
{
    if (offset < 0.0) // it has just been added
        return max(excess - TYPICAL_COMPRESSION * relaxation, 0.0);
    offset -= min(OFFSET_DECAY * relaxation * sound_speed / spacing * dt, 1.0) * (offset + 0.1);
    if (dt == 0.0) {
        // No time has passed, so any rise comes from a new neighbour or solid.
        offset += max(rise, 0.0);
        offset += (1.0 - compression_kept) * max(excess - offset, 0.0);
    }
    return max(min(offset, excess), 0.0);
}

void main()
{
    uint index = thread_index();
    if (index >= particle_count())
        return;
    vec3 position = position_of(index);
    float density = density_at(index, position), rise = density - velocity_and_density(index).w;
    float old_offset = uintBitsToFloat(LOAD(tags, index).w);
    float offset = new_offset(old_offset, density - 1.0, rise);
    float compression = density - 1.0 - offset +
                        BULK_VISCOSITY * spacing / sound_speed * (dt > 0.0 ? rise / dt : 0.0);
    float pressure =
        sound_speed * sound_speed * max(compression, 0.0) / (density * density) * min(density, 1.5);
#if BUFFERS
    positions[index].w = floatBitsToUint(pressure);
    velocities[index].w = floatBitsToUint(density);
    if (offset != old_offset)
        tags[index].w = floatBitsToUint(offset);
#else
    spare_positions = floatBitsToUint(vec4(position, pressure));
    spare_velocities = uvec4(LOAD(velocities, index).xyz, floatBitsToUint(density));
    spare_tags = uvec4(LOAD(tags, index).xyz, floatBitsToUint(offset));
#endif
    if (tension > 0.0)
        STORE(normals, floatBitsToUint(normal_at(index, position)));
}
