// Reads the sorted positions. Writes pressure over density squared into each position's w, and
// density into each velocity's w, both for a rest density of 1. With surface tension it writes
// normals too.
//
// A particle that is added in a compressed region gets an offset to its rest density, which then
// decays, so that the region expands slowly.
#include "sph/grid.glsl"
#include "sph/kernel.glsl"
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

layout(std430, binding = 4) writeonly buffer normals_block
{
    vec4 normals[];
};

uniform float dt, sound_speed, tension, relaxation, compression_kept;

float density_at(vec3 position)
{
    float density = 0.0, scale = 0.5 / spacing;
    ivec3 cell = cell_of(position);
    TARN_GRID_WALK (other, starts, cell, cells)
        density += cubic_spline(scale * distance(positions[other].xyz, position));

    vec3 place = (to_tank * vec4(position, 1.0)).xyz;
    float open = 1.0;
    for (int solid = 0; solid < solid_count(); solid++)
        open *= 1.0 - wall_density(contact_with(solid, place).gap / spacing).x;
    return density + 1.0 - open;
}

// Outward, with the surface's area for a unit of volume in w. Only the liquid's half of the step in
// density is sampled, so that counts twice.
vec4 normal_at(vec3 position)
{
    vec3 sum = vec3(0.0), place = (to_tank * vec4(position, 1.0)).xyz;
    ivec3 cell = cell_of(position);
    TARN_GRID_WALK (other, starts, cell, cells) {
        vec3 apart = (position - positions[other].xyz) / spacing;
        float gap = length(apart);
        sum += gap < 2.0 ? apart * cubic_spline_slope(0.5 * gap) / max(gap, 1e-6) : vec3(0.0);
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
    float density = density_at(positions[index].xyz), old_offset = uintBitsToFloat(tags[index].w);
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
        normals[index] = normal_at(positions[index].xyz);
}
