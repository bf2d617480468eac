#include "effects/sph/jet.h"

#define EDDY_SIZE 4.0f  /* radii; about that of the fastest Rayleigh-Plateau mode's half wave */
#define FINE_SHARE 0.5f /* of the eddies' speed, in those that are as small as a particle */

spout_jet tarn_jet_of(const tarn_spout *spout, const tarn_sph_params *params, float speed)
{
    spout_jet jet = {.mouth = vector_load(spout->position),
                     .speed = speed,
                     .radius = spout->radius,
                     .aeration = spout->aeration,
                     .eddy_size = EDDY_SIZE * fmaxf(spout->radius, params->spacing),
                     .eddy_speed = spout->turbulence * speed,
                     .random = random_start(params->seed, 0)};
    vec3s along = normalize_or(vector_load(spout->velocity), GLMS_YUP);
    jet.sides[0] = glms_vec3_normalize(glms_vec3_ortho(along));
    jet.sides[1] = glms_vec3_cross(along, jet.sides[0]);
    jet.velocity = glms_vec3_scale(along, speed);
    jet.random.state = random_bits(&jet.random);
    return jet;
}

/* The axial strain rate is g / v. That has no bound as v falls, so it is capped at sqrt(g / r). */
void tarn_jet_set_gravity(spout_jet *jet, vec3s gravity)
{
    jet->gravity = gravity;
    if (jet->speed > 0)
        jet->strain_rate = fminf(glms_vec3_dot(gravity, jet->velocity) / square(jet->speed),
                                 sqrtf(glms_vec3_norm(gravity) / jet->radius));
}

static vec3s random_vector(random_stream *random, float most)
{
    vec3s vector;
    for (int axis = 0; axis < 3; axis++)
        vector.raw[axis] = random_between(random, -most, most);
    return vector;
}

/* Value noise, with a node at each eddy. */
jet_eddies tarn_jet_eddies(const spout_jet *jet, double length)
{
    double place = fmod(length / jet->eddy_size, 0x1p32);
    float share = glm_smoothstep(0, 1, wrap_phase(place));
    jet_eddies eddies = {.foam = jet->aeration};
    float swing = jet->eddy_speed > 0 ? fminf(jet->aeration, 1 - jet->aeration) : 0;
    for (int node = 0; node < 2; node++) {
        random_stream random = {jet->random.state + (uint64_t)(int64_t)place + (uint64_t)node};
        float speed = jet->eddy_speed * (node ? share : 1 - share);
        eddies.mean = glms_vec3_add(eddies.mean, random_vector(&random, speed));
        for (int side = 0; side < 2; side++)
            eddies.shears[side] =
                glms_vec3_add(eddies.shears[side], random_vector(&random, speed / jet->radius));
        eddies.foam += (node ? share : 1 - share) * random_between(&random, -swing, swing);
    }
    return eddies;
}

/* By continuity, a stretching jet has a radial velocity of -r / 2 times its axial strain rate.
 * Pressure is never negative and cannot supply that, so the particles start with it. */
vec3s tarn_jet_velocity(const spout_jet *jet, const jet_eddies *eddies, vec2s across,
                        random_stream *random)
{
    vec3s velocity = jet->velocity;
    for (int side = 0; side < 2 && jet->strain_rate > 0; side++)
        velocity = glms_vec3_muladds(jet->sides[side], -0.5f * jet->strain_rate * across.raw[side],
                                     velocity);
    if (jet->eddy_speed == 0)
        return velocity;
    velocity = glms_vec3_add(velocity, eddies->mean);
    for (int side = 0; side < 2; side++)
        velocity = glms_vec3_muladds(eddies->shears[side], across.raw[side], velocity);
    return glms_vec3_add(velocity, random_vector(random, FINE_SHARE * jet->eddy_speed));
}
