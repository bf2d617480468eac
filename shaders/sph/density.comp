// Reads the sorted positions. Writes pressure over density squared into each position's w, and
// density into each velocity's w, both for a rest density of 1. Writes the neighbour lists, and
// with surface tension the normals.
//
// A particle that is added in a compressed region gets an offset to its rest density, which then
// decays, so that the region expands slowly.
#include "sph/kernel.glsl"
#include "sph/neighbors.glsl"
#include "sph/solids.glsl"

const float BULK_VISCOSITY = 0.14; // of the sound speed times the spacing: damps sound waves
const float OFFSET_DECAY = 0.002;  // of the sound speed over the spacing
const float USUAL_COMPRESSION = 0.004;

layout(std430, binding = 1) restrict buffer positions_block
{
    vec4 positions[];
};
layout(std430, binding = 2) restrict buffer velocities_block
{
    vec4 velocities[];
};
layout(std430, binding = 3) restrict buffer tags_block
{
    uvec4 tags[];
};

layout(std430, binding = 5) writeonly buffer normals_block
{
    vec4 normals[];
};

uniform float inverse_support, dt, sound_speed, tension, relaxation, compression_kept;

vec3 position_of(uint index)
{
    return positions[index].xyz;
}

void weigh(vec3 apart, inout vec2 terms, inout uint marks)
{
    float squared = dot(apart, apart);
    terms += cubic_spline_terms(inverse_support * sqrt(squared));
    marks = with_mark(marks, squared);
}

// Adds a span's particles to `terms`, and returns marks for its first 32. It goes backward, so the
// marks of any more are shifted out, and three at a time, so that loads overlap.
uint weigh_span(uvec2 span, vec3 position, inout vec2 terms)
{
    uint marks = 0u, end = span.y;
    for (; end >= span.x + 3u; end -= 3u) {
        vec3 first = position_of(end - 1u), second = position_of(end - 2u),
             third = position_of(end - 3u);
        weigh(first - position, terms, marks);
        weigh(second - position, terms, marks);
        weigh(third - position, terms, marks);
    }
    for (; end > span.x; end--)
        weigh(position_of(end - 1u) - position, terms, marks);
    return marks;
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
            uint marks = without_self(weigh_span(span, position, terms), span.x, index);
            uint before = cell + row_offset(side) - near.x;
            if (index < uint(listed))
                lists[list_word(index, 3 * side.y + side.x + 4)] =
                    before << MARKS | (marks & ALL_MARKS);
            longest = max(longest, span.y - span.x);
        }
    }
    if (index < uint(listed))
        lists[list_word(index, ROWS)] = cell | (longest > MARKS ? OVERFLOWED : 0u);
    return cubic_spline(terms);
}

float density_at(uint index, vec3 position)
{
    float density = sum_and_list_neighbors(index, position);
    vec3 place = (to_tank * vec4(position, 1.0)).xyz;
    float open = 1.0;
    for (int solid = 0; solid < solid_count(); solid++)
        open *= 1.0 - wall_density(contact_with(solid, place).gap / spacing).x;
    return density + 1.0 - open;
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
    for (int solid = 0; solid < solid_count(); solid++) {
        Contact contact = contact_with(solid, place);
        sum += wall_density(contact.gap / spacing).y * contact.normal * mat3(to_tank);
    }
    float steepness = length(sum);
    return vec4(sum / max(steepness, 1e-6),
                min(steepness, 1.5) * smoothstep(0.1, 0.3, steepness) / spacing);
}

// `excess` is the density over that at rest, and `rise` its change since the last pass.
float new_offset(float offset, float excess, float rise)
{
    if (offset < 0.0) // it has just been added
        return max(excess - USUAL_COMPRESSION * relaxation, 0.0);
    offset -= min(OFFSET_DECAY * relaxation * sound_speed / spacing * dt, 1.0) * (offset + 0.1);
    if (dt == 0.0) {
        // No time has passed, so any rise comes from a new neighbour or solid.
        offset += (1.0 - relaxation) * max(rise, 0.0);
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
    float density = density_at(index, position), old_offset = uintBitsToFloat(tags[index].w);
    float density_offset = new_offset(old_offset, density - 1.0, density - velocities[index].w);
    if (density_offset != old_offset)
        tags[index].w = floatBitsToUint(density_offset);
    float rate = dt > 0.0 ? (density - velocities[index].w) / dt : 0.0;
    float compression =
        density - 1.0 - density_offset + BULK_VISCOSITY * spacing / sound_speed * rate;
    positions[index].w =
        sound_speed * sound_speed * max(compression, 0.0) / (density * density) * min(density, 1.5);
    velocities[index].w = density;
    if (tension > 0.0)
        normals[index] = normal_at(index, position);
}
