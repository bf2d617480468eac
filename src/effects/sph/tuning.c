#include "effects/sph/tuning.h"

#define COURANT 1.0f       /* the acoustic CFL number, in spacings per substep */
#define MAX_TRAVEL 0.6f    /* spacings that a particle may move in a substep */
#define REBOUND 2.0f       /* liquid may leave a collider at this many times its speed */
#define VISCOUS_LIMIT 0.2f /* of spacing² / viscosity */
#define MIN_TENSION 0.01f  /* of a particle's weight; less is not worth its cost */

/* Spilt liquid stops because it spreads into a film, far thinner than a particle. On an open floor
 * a drag on the lowest layer stands for that. It is in units of sqrt(gravity / spacing). */
#define FLOOR_DRAG 0.25f

/* Of a thick liquid: see sph/viscosity.glsl. */
#define THICK 0.03f             /* it is thick above this ratio of viscous to acoustic rate */
#define EXPLICIT_PART 0.11f     /* in spacings² a substep */
#define SHEAR_LIMIT 0.055f      /* the shear modulus, in (spacings a substep)² */
#define RELAXATION_TIME 0.02f   /* seconds; substeps are shortened to keep under it, */
#define MIN_THICK_SUBSTEP 0.25f /* between these fractions of the acoustic limit */
#define MAX_THICK_SUBSTEP 0.7f

float tarn_sph_sound_speed(float gravity, float depth, float fall)
{
    /* The mean compression at rest is g h / 2 c². An impact's is about half the Mach number
     * squared. */
    return fmaxf(fmaxf(sqrtf(fabsf(gravity * depth) / (2 * 0.004f)),
                       4.5f * sqrtf(2 * fabsf(gravity * fall))),
                 1);
}

sph_tuning tarn_sph_tune(const tarn_sph_params *params, float fastest_collider)
{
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
        .max_speed = fminf(fmaxf(params->max_speed, REBOUND * fastest_collider),
                           MAX_TRAVEL * spacing / shortest),
        .tension = square(capillary / 10) < MIN_TENSION * square(falling / 3)
                       ? 0
                       : square(capillary / 10) * spacing,
        .floor_drag = params->walls == TARN_WALLS_FLOOR ? FLOOR_DRAG * sqrtf(gravity / spacing) : 0,
    };
    float needed = tarn_sph_sound_speed(fmaxf(gravity, 1), params->tank[1], params->tank[1]);
    tuning.relaxation = fminf(fmaxf(needed, capillary) / tuning.sound_speed, 1);

    /* Substeps a second. */
    float acoustic = tuning.sound_speed * (1 + 2 * fmaxf(params->artificial_viscosity - 0.1f, 0)) /
                     (COURANT * spacing);
    float viscous = params->viscosity / (VISCOUS_LIMIT * square(spacing));
    float rate = viscous / 2 + hypotf(viscous / 2, acoustic);
    tuning.is_thick = viscous > THICK * acoustic;
    if (tuning.is_thick)
        rate = fmaxf(fminf(sqrtf(params->viscosity / (SHEAR_LIMIT * RELAXATION_TIME)) / spacing,
                           fminf(acoustic / MIN_THICK_SUBSTEP, 1 / shortest)),
                     acoustic / MAX_THICK_SUBSTEP);
    tuning.substep = 1 / fmaxf(rate, tuning.max_speed / (MAX_TRAVEL * spacing));
    tuning.explicit_viscosity =
        fminf(EXPLICIT_PART * square(spacing) / tuning.substep, params->viscosity);
    tuning.shear_modulus = SHEAR_LIMIT * square(spacing / tuning.substep);
    return tuning;
}
