#include "effects/sph/tuning.h"

#define COURANT 1.0f       /* the acoustic CFL number, in spacings per substep */
#define MAX_TRAVEL 0.6f    /* spacings that a particle may move in a substep */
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

sph_tuning tarn_sph_tune(const tarn_sph_params *params)
{
    float spacing = params->spacing;
    float shortest = 1 / (60.0f * (float)params->max_substeps);
    float stiffest = COURANT * spacing / shortest;

    /* The sound speed must exceed the speeds that surface tension and gravity give one particle. */
    float capillary =
        fminf(10 * sqrtf(params->surface_tension / (params->density * spacing)), stiffest);
    float falling = 3 * sqrtf(glms_vec3_norm(vector_load(params->gravity)) * spacing);
    sph_tuning tuning = {
        .sound_speed = fminf(fmaxf(params->sound_speed, fmaxf(capillary, falling)), stiffest),
        .max_speed = fminf(params->max_speed, MAX_TRAVEL * spacing / shortest),
        .viscosity = fminf(params->viscosity, VISCOUS_LIMIT * square(spacing) / shortest),
        .tension = square(capillary / 10) < MIN_TENSION * square(falling / 3)
                       ? 0
                       : square(capillary / 10) * spacing,
    };
    float acoustic = tuning.sound_speed * (1 + 2 * fmaxf(params->artificial_viscosity - 0.1f, 0)) /
                     (COURANT * spacing);
    float viscous = tuning.viscosity / (VISCOUS_LIMIT * square(spacing));
    tuning.substep = 1 / fmaxf(viscous / 2 + hypotf(viscous / 2, acoustic),
                               tuning.max_speed / (MAX_TRAVEL * spacing));
    return tuning;
}
