/* What shaking leaves behind: agitation, foam, bubbles, and a film on the wall. Each falls to
 * exactly zero. The rates are chosen by eye. */
#include "effects/bottle/state.h"

#define CALM_SLOPE 0.2f /* a gentler slosh folds no air in */
#define TURMOIL_RATE 7.0f
#define FASTEST_BUBBLE 0.11f /* m/s */
#define LONGEST_BUBBLE_TIME 12.0f
#define SMALL_BUBBLES 0.45f /* their size, beside the large ones */

static float toward(float value, float goal, float rate, float dt)
{
    value += (goal - value) * approach(rate, dt);
    return value > 2e-3f || goal > 0 ? value : 0;
}

/* Stokes's law while that is slow. */
static float rising_speed(const tarn_bottle_params *params, float size)
{
    float drive = glms_vec3_norm(vector_load(params->gravity)) * size * size / 18;
    return drive / (drive / FASTEST_BUBBLE + params->viscosity + 1e-20f);
}

void tarn_froth_step(tarn_bottle *bottle, float dt)
{
    const tarn_bottle_params *params = &bottle->params;
    const bottle_slosh *slosh = &bottle->slosh;
    bottle_froth *it = &bottle->froth;
    float rate = slosh_rate(bottle);
    float gravity = square(rate) / slosh->stiffness[0];
    float has_air = params->fill > 0 && params->fill < 1 ? 1 : 0;

    /* The surface breaks when it is steep, or when the vessel is pulled away from under it. */
    float slope = glms_vec3_norm(slosh->turning) / rate;
    float thrown =
        fmaxf(-slosh->weight, 0) / gravity + 0.25f * fmaxf(slosh->side_force / gravity - 0.8f, 0);
    float violence = has_air * fminf(1.2f * fmaxf(slope - CALM_SLOPE, 0) + thrown, 1);
    float calming = 1 / params->calm_time;
    it->agitation = toward(it->agitation, violence, violence > it->agitation ? 6 : calming, dt);
    float runny = runniness(bottle);
    it->turmoil = toward(it->turmoil, square(violence), TURMOIL_RATE * (0.25f + 0.75f * runny), dt);

    float stirring = it->agitation * it->agitation;
    float foaming = 1.2f * params->foam * stirring * (0.15f + 0.85f * runny);
    it->foam = clamp_float(it->foam + dt * (foaming - 1 / params->foam_time), 0, has_air);
    float speed = rising_speed(params, params->bubble_size);
    float clearing = fminf(4 * bottle->vessel.tree.reach / (speed + 1e-9f), LONGEST_BUBBLE_TIME);
    it->bubbles =
        clamp_float(it->bubbles + dt * (4 * params->bubbles * stirring - 1 / fmaxf(clearing, 0.5f)),
                    0, has_air);

    it->churned += dt * rate * (0.15f + 0.85f * runny) / (2 * PI);
    float period = BUBBLE_PERIOD * BUBBLE_CELL * params->bubble_size;
    it->risen[0] += dt * speed / period;
    it->risen[1] += dt * 0.6f * rising_speed(params, SMALL_BUBBLES * params->bubble_size) /
                    (SMALL_BUBBLES * period);
}

/* The film's top edge is kept as a signed height on a coarse grid. That is linear wherever one
 * plane has left it, so it interpolates to a crisp edge. */
static void wet_wall(tarn_bottle *bottle, float drained)
{
    const bottle_slosh *slosh = &bottle->slosh;
    vec3s slant = glms_vec3_mul(slosh->frame.col[1], bottle->vessel.half_size);
    float step = 2.0f / (FILM_SIDE - 1);
    float *node = bottle->froth.film;
    for (int z = 0; z < FILM_SIDE; z++) {
        for (int y = 0; y < FILM_SIDE; y++) {
            float row = slant.z * ((float)z * step - 1) + slant.y * ((float)y * step - 1) -
                        slant.x - slosh->level;
            for (int x = 0; x < FILM_SIDE; x++, node++) {
                float height = row + slant.x * step * (float)x;
                *node = *node + drained < height ? *node + drained : height;
            }
        }
    }
}

void tarn_film_dry(tarn_bottle *bottle)
{
    wet_wall(bottle, INFINITY);
}

void tarn_film_step(tarn_bottle *bottle, float dt)
{
    float speed = 0.3f * powf(1e-6f / fmaxf(bottle->params.viscosity, 1e-6f), 0.38f);
    wet_wall(bottle, speed * dt);
}
