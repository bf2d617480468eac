/* An empirical model, whose rates are chosen by eye. Each quantity decays to exactly zero. */
#include "effects/bottle/surface/froth.h"

#define CALM_SLOPE 0.2f /* a gentler slosh entrains no air */
#define CHURN_STIRRING 0.25f
#define TURBULENCE_RATE 7.0f
#define MAX_BUBBLE_SPEED 0.11f /* m/s */
#define MAX_BUBBLE_TIME 12.0f
#define SMALL_BUBBLES 0.45f /* their size, relative to the large ones */

static float relax(float value, float goal, float rate, float dt)
{
    value += (goal - value) * smoothing_factor(rate, dt);
    return value > 2e-3f || goal > 0 ? value : 0;
}

/* Stokes's law, limited to MAX_BUBBLE_SPEED. */
static float terminal_velocity(const tarn_bottle_params *params, float size)
{
    float drive = glms_vec3_norm(vector_load(params->gravity)) * size * size / 18;
    return drive / (drive / MAX_BUBBLE_SPEED + params->viscosity + 1e-20f);
}

void tarn_froth_step(bottle_froth *froth, const tarn_bottle_params *params,
                     const bottle_slosh *slosh, float vessel_radius, float churn, float dt)
{
    float rate = slosh->omega;
    float gravity = square(rate) / slosh->stiffness[0];
    float has_air = params->fill > 0 && params->fill < 1 ? 1 : 0;

    /* The surface breaks when it is steep, or when the vessel is pulled away from under it. */
    float slope = glms_vec3_norm(slosh->up_velocity) / rate;
    float thrown = fmaxf(-slosh->normal_gravity, 0) / gravity +
                   0.25f * fmaxf(slosh->lateral_gravity / gravity - 0.8f, 0);
    float breaking = has_air * fminf(1.2f * fmaxf(slope - CALM_SLOPE, 0) + thrown, 1);
    float calming = 1 / params->calm_time;
    froth->agitation =
        relax(froth->agitation, breaking, breaking > froth->agitation ? 6 : calming, dt);
    float fluidity = slosh_fluidity(slosh);
    froth->turbulence = relax(froth->turbulence, square(breaking),
                              TURBULENCE_RATE * (0.25f + 0.75f * fluidity), dt);

    float churned = CHURN_STIRRING * square(churn);
    float stirring = square(froth->agitation) + churned;
    if (stirring > 0)
        froth->poured += (churned / stirring - froth->poured) * smoothing_factor(40 * stirring, dt);
    float foaming = 1.2f * params->foam * stirring * (0.15f + 0.85f * fluidity);
    froth->foam = clamp_float(froth->foam + dt * (foaming - 1 / params->foam_time), 0, has_air);
    float speed = terminal_velocity(params, params->bubble_size);
    float clearing = fminf(4 * vessel_radius / (speed + 1e-9f), MAX_BUBBLE_TIME);
    froth->bubbles = clamp_float(
        froth->bubbles + dt * (4 * params->bubbles * stirring - 1 / fmaxf(clearing, 0.5f)), 0,
        has_air);

    float period = BUBBLE_PERIOD * BUBBLE_CELL * params->bubble_size;
    froth->noise_rate = rate * (0.15f + 0.85f * fluidity) / (2 * (float)PI);
    froth->rise_rate[0] = speed / period;
    froth->rise_rate[1] = 0.6f * terminal_velocity(params, SMALL_BUBBLES * params->bubble_size) /
                          (SMALL_BUBBLES * period);
    tarn_froth_advance_phases(froth, dt);
}

void tarn_froth_advance_phases(bottle_froth *froth, float dt)
{
    froth->noise_phase += dt * froth->noise_rate;
    for (int i = 0; i < 2; i++)
        froth->rise_phase[i] += dt * froth->rise_rate[i];
}
