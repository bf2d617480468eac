// Reads the sorted positions. Writes, in the w of each: pressure over density squared beside the
// position, and density beside the velocity, both for a density of 1 at rest.
//
// A particle that is born in a crowd is given slack, a higher density at rest, which then runs out. So
// the crowd eases apart and does not burst.
#include "sph/grid.glsl"
#include "sph/kernel.glsl"
#include "sph/solids.glsl"

const float BULK_VISCOSITY = 0.14; // of the sound speed times the spacing: it quiets the sound waves
const float SLACK_RATE = 0.004;    // of the sound speed over the spacing
const float USUAL_CROWDING = 0.01;

BUFFER(1, restrict, vec4, positions);
BUFFER(2, restrict, vec4, velocities);
BUFFER(3, restrict, uvec4, tags);

uniform float dt, sound_speed;

float density_at(vec3 position)
{
    float density = 0.0, scale = 0.5 / spacing;
    ivec3 cell = cell_of(position);
    TARN_GRID_WALK (other, starts, cell, cells)
        density += spline(scale * distance(positions[other].xyz, position));

    vec3 place = (to_tank * vec4(position, 1.0)).xyz;
    float open = 1.0;
    for (int solid = 0; solid < solid_count(); solid++)
        open *= 1.0 - wall_share(contact_with(solid, place).gap / spacing).x;
    return density + 1.0 - open;
}

void main()
{
    uint index = thread_index();
    if (index >= particle_count())
        return;
    float density = density_at(positions[index].xyz), slack = uintBitsToFloat(tags[index].w);
    if (slack != 0.0) {
        float left = slack - min(SLACK_RATE * sound_speed / spacing * dt, 1.0) * (slack + 0.1);
        slack = max(slack < 0.0 ? density - 1.0 - USUAL_CROWDING : min(left, density - 1.0), 0.0);
        tags[index].w = floatBitsToUint(slack);
    }
    float rate = dt > 0.0 ? (density - velocities[index].w) / dt : 0.0;
    float squeeze = density - 1.0 - slack + BULK_VISCOSITY * spacing / sound_speed * rate;
    positions[index].w = sound_speed * sound_speed * max(squeeze, 0.0) / (density * density) * min(density, 1.5);
    velocities[index].w = density;
}
