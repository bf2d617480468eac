#include "sdl_bottle.h"
#include "sdl_renderer.h"

#include <cglm/cglm.h>

#include <string.h>

#define STEEPEST_DEGREES 105.0f

tarn_bottle *bottle_create(tarn_context *tarn)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.shape = TARN_VESSEL_WINE;
    params.height = 0.28f;
    params.fill = 0.8f;
    params.open = 1;
    return tarn_bottle_create(tarn, &params, NULL);
}

/* What lands on the lake is handed over. On the shore it lies as a puddle. */
static float ground(void *user, const float position[3], int *takes_liquid)
{
    (void)user;
    float height = renderer_terrain_height(position[0], position[2]);
    *takes_liquid = height < 0;
    return fmaxf(height, 0);
}

tarn_spill *spill_create(tarn_context *tarn)
{
    tarn_spill *spill = tarn_spill_create(tarn, NULL, NULL);
    if (spill)
        tarn_spill_set_ground(spill, ground, NULL);
    return spill;
}

void bottle_hold(tarn_bottle *bottle, const float view[16], float tilt, double elapsed)
{
    mat4 hand;
    memcpy(hand, view, sizeof hand);
    glm_inv_tr(hand);
    glm_translate(hand, (vec3){0.3f, 0.2f * tilt, -0.85f});
    glm_rotate_z(hand, glm_rad(STEEPEST_DEGREES * glm_smoothstep(0, 1, tilt)), hand);
    glm_translate_y(hand, -0.1f); /* it is held by its middle */
    tarn_bottle_follow(bottle, (const float *)hand, elapsed);
}

void bottle_step(tarn_bottle *bottle, tarn_spill *spill, tarn_water *lake, double dt)
{
    tarn_parcel landed[TARN_SPILL_MAX_LANDINGS] = {tarn_parcel_defaults()};
    tarn_bottle_step(bottle, dt);
    tarn_spill_step(spill, &bottle, 1, dt);
    tarn_water_pour(lake, landed, tarn_spill_read_landings(spill, landed, TARN_SPILL_MAX_LANDINGS));
}

void bottle_draw(tarn_bottle *bottle, tarn_spill *spill, uint32_t background, const tarn_view *view)
{
    tarn_bottle_inputs inputs = tarn_bottle_inputs_defaults();
    inputs.background = background;
    tarn_spill_draw(spill, TARN_SPILL_OUTSIDE, &inputs, view);
    tarn_bottle_draw(bottle, &inputs, view);
    tarn_spill_draw(spill, TARN_SPILL_INSIDE, &inputs, view);
}
