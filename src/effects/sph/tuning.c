#include "effects/sph/tuning.h"

#define COURANT 1.0f       /* the acoustic CFL number, in spacings per substep */
#define MAX_TRAVEL 0.6f    /* spacings that a particle may move in a substep */
#define REBOUND 2.0f       /* liquid may leave a collider at this many times its speed */
#define VISCOUS_LIMIT 0.2f /* of spacing² / viscosity */
#define MIN_TENSION 0.01f  /* of a particle's weight; less is not worth its cost */

float tarn_sph_sound_speed(float gravity, float depth, float fall)
{
    /* The mean compression at rest is g h / 2 c². An impact's is about half the Mach number
     * squared. */
    return fmaxf(fmaxf(sqrtf(fabsf(gravity * depth) / (2 * 0.004f)),
                       4.5f * sqrtf(2 * fabsf(gravity * fall))),
                 1);
}

/* An upper bound on the speed of any part of a collider that is in the tank. */
static float fastest_collider(const tarn_sph *sph)
{
    vec3s half_tank = glms_vec3_scale(vector_load(sph->params.tank), 0.5f);
    float fastest = 0;
    for (int i = 0; i < sph->collider_count; i++) {
        const tarn_collider *collider = &sph->colliders[i];
        float reach =
            collider->shape == TARN_COLLIDER_BOX ? glms_vec3_norm(vector_load(collider->size)) / 2
            : collider->shape == TARN_COLLIDER_CAPSULE ? collider->radius + collider->length / 2
                                                       : collider->radius;
        reach = fminf(reach, glms_vec3_distance(vector_load(collider->position), half_tank) +
                                 glms_vec3_norm(half_tank));
        fastest = fmaxf(
            fastest, glms_vec3_norm(vector_load(collider->velocity)) +
                         reach * to_radians(glms_vec3_norm(vector_load(collider->spin_degrees))));
    }
    return fastest;
}

sph_tuning tarn_sph_tune(const tarn_sph *sph)
{
    const tarn_sph_params *params = &sph->params;
    float gravity = glms_vec3_norm(vector_load(params->gravity));
    float spacing = params->spacing;
    float shortest = 1 / (60.0f * (float)params->max_substeps);
    float stiffest = COURANT * spacing / shortest;

    /* The sound speed must exceed the speeds that surface tension and gravity give one particle. */
    float capillary =
        fminf(10 * sqrtf(params->surface_tension / (params->density * spacing)), stiffest);
    float falling = 3 * sqrtf(gravity * spacing);
    sph_tuning tuning = {
        .sound_speed = fminf(fmaxf(params->sound_speed, fmaxf(capillary, falling)), stiffest),
        .max_speed = fminf(fmaxf(params->max_speed, REBOUND * fastest_collider(sph)),
                           MAX_TRAVEL * spacing / shortest),
        .viscosity = fminf(params->viscosity, VISCOUS_LIMIT * square(spacing) / shortest),
        .tension = square(capillary / 10) < MIN_TENSION * square(falling / 3)
                       ? 0
                       : square(capillary / 10) * spacing,
    };
    float needed = tarn_sph_sound_speed(fmaxf(gravity, 1), params->tank[1], params->tank[1]);
    tuning.relaxation = fminf(fmaxf(needed, capillary) / tuning.sound_speed, 1);
    float acoustic = tuning.sound_speed * (1 + 2 * fmaxf(params->artificial_viscosity - 0.1f, 0)) /
                     (COURANT * spacing);
    float viscous = tuning.viscosity / (VISCOUS_LIMIT * square(spacing));
    tuning.substep = 1 / fmaxf(viscous / 2 + hypotf(viscous / 2, acoustic),
                               tuning.max_speed / (MAX_TRAVEL * spacing));
    return tuning;
}
