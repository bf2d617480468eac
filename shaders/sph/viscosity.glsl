// A thick liquid's viscosity. Reads the sorted particles and their stresses. Writes the velocities
// and the stresses a substep later.
//
// An explicit viscous term limits the substep to spacing^2 / viscosity. So only a little of the
// viscosity is explicit, and the rest is an elastic stress that relaxes, as in Jeffreys's model of
// a viscoelastic fluid. Shear then spreads no faster than sound, and a steady flow is exact.
//
// Only motion along the line between two particles counts, and forces act along it too. So a rigid
// rotation meets no resistance, and a thread can buckle and coil. The force is the transpose of the
// strain, so the stress cannot add energy.
#include "common/array_pass.glsl"
#include "sph/neighbors.glsl"

const float MOMENT =
    0.675; // the pair weight's fourth, which is the same on a lattice as in disorder
const float MAX_STRESS = 0.125; // of the sound speed squared
const float LEVELS = 1048575.0; // to each side of zero

INPUT_ARRAY(3, stresses_block, stresses);
OUTPUT_ARRAY(5, 0, spare_stresses_block, spare_stresses);
OUTPUT_ARRAY(6, 1, spare_velocities_block, spare_velocities);

uniform float dt, sound_speed;
uniform float explicit_viscosity, shear_modulus, relaxation_time; // over the density
uniform float dither;

// A symmetric matrix: xx, yy and zz, and then xy, yz and zx. Each has 21 bits.
mat2x3 stress_of(uint index)
{
    ivec4 words = ivec4(LOAD(stresses, index));
    ivec3 rest = (words.xyz << 21) >> 11 | (ivec3(words.w) >> ivec3(0, 10, 20) & 1023);
    return mat2x3(vec3(words.xyz >> 11), vec3(rest)) *
           (MAX_STRESS / LEVELS * sound_speed * sound_speed);
}

// It may relax by less than one level in a substep, so the rounding is dithered.
uvec4 pack_stress(mat2x3 stress)
{
    stress *= LEVELS / (MAX_STRESS * sound_speed * sound_speed);
    ivec3 diagonal = ivec3(clamp(floor(stress[0] + dither), -LEVELS, LEVELS));
    ivec3 rest = ivec3(clamp(floor(stress[1] + dither), -LEVELS, LEVELS));
    ivec3 low = (rest & 1023) << ivec3(0, 10, 20);
    return uvec4(ivec4(diagonal << 11 | (rest >> 10 & 2047), low.x | low.y | low.z));
}

void main()
{
    uint index = thread_index();
    if (index >= particle_count())
        return;
    vec3 position = position_of(index), acceleration = vec3(0.0);
    vec4 motion = velocity_and_density(index);
    mat2x3 stress = stress_of(index), strain_rate = mat2x3(0.0);
    float support = 0.0; // of a whole neighbourhood
    for (Search search = start_search(index); load_runs(search, position, to_unit_cube);) {
        while (has_neighbor(search)) {
            uint other = take_neighbor(search);
            vec3 apart = position_of(other) - position;
            vec4 theirs = velocity_and_density(other);
            float squared = max(dot(apart, apart), 1e-6 * support_squared),
                  left = 1.0 - squared / support_squared;
            float weight =
                left * left * 2.0 / (MOMENT * spacing * spacing * max(motion.w + theirs.w, 2.0));
            mat2x3 dyad = mat2x3(apart * apart, apart * apart.yzx) / squared,
                   both = stress + stress_of(other);
            float separation = dot(theirs.xyz - motion.xyz, apart);
            support += weight * squared / 15.0;
            strain_rate += weight * separation * dyad;
            acceleration += weight * apart *
                            (dot(both[0], dyad[0]) + 2.0 * dot(both[1], dyad[1]) +
                             2.0 * explicit_viscosity * separation / squared);
        }
    }
    // At a wall or the surface, a particle feels only half of the shear across it.
    strain_rate /= clamp(support * support, 0.5, 1.0);
    STORE(spare_stresses, pack_stress((stress + 0.5 * dt * shear_modulus * strain_rate) /
                                      (1.0 + dt / relaxation_time)));
    STORE(spare_velocities, floatBitsToUint(motion + vec4(dt * acceleration, 0.0)));
}
