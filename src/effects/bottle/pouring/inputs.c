#include "effects/bottle/pouring/inputs.h"

#define FAR 1e9f
#define DRAWDOWN 0.3f /* of the head, at the brink */

/* Each glug's air runs up the neck, and on toward the top of the body. */
static void place_air_pockets(const tarn_bottle *bottle, vec4s air_pockets[AIR_POCKET_COUNT])
{
    const vessel_mouth *mouth = &bottle->vessel->mouth;
    float scale = bottle->motion.scale;
    vec3s up = bottle->slosh.frame.col[1];
    for (int i = 0; i < AIR_POCKET_COUNT && bottle->outflow.glug > 0; i++) {
        float age = wrap_phase(bottle->outflow.glug_phase + 0.25) + (float)i;
        float run = 4.5f * mouth->radius * age;
        float freed = fmaxf(run - (mouth->height - mouth->throat), 0);
        vec3s centre = glms_vec3_muladds(mouth->axis, 0.4f * freed - run, mouth->centre);
        centre = glms_vec3_muladds(up, 0.3f * mouth->radius + 0.5f * freed, centre);
        float radius = mouth->radius * bottle->outflow.glug * (0.55f + 0.3f * fminf(age, 2)) *
                       fminf(2 * (AIR_POCKET_COUNT - age), 1);
        air_pockets[i] = glms_vec4_scale(glms_vec4(centre, radius + 1e-9f), scale);
    }
}

void tarn_pouring_gather(const tarn_bottle *bottle, pouring_inputs *inputs)
{
    const vessel_mouth *mouth = &bottle->vessel->mouth;
    const bottle_slosh *slosh = &bottle->slosh;
    const bottle_neck *neck = &bottle->neck;
    float scale = bottle->motion.scale;
    float strength = bottle->plunge.strength;
    float drawdown =
        DRAWDOWN * (1 - bottle->outflow.glug) * fminf(bottle->outflow.head, scale * mouth->radius);
    vec3s impact_point = glms_mat3_mulv(glms_mat3_transpose(slosh->frame),
                                        glms_vec3_sub(bottle->plunge.point, slosh->centroid));
    bool is_square = bottle->params.shape == TARN_VESSEL_BOX;
    bool has_lid = bottle->params.open && !bottle->mesh;
    float fall = neck->descent * (scale * mouth->height - neck->sill);
    *inputs = (pouring_inputs){
        .neck = {{neck->is_ahead ? neck->front : FAR, neck->sill, neck->descent}},
        .lid = {{has_lid ? scale * (mouth->height - 0.1f * mouth->radius) : FAR,
                 scale * mouth->radius * (is_square ? 0.87f : 0.98f), is_square}},
        .brink = glms_vec4(bottle_from_world(bottle, bottle->outflow.latest.position), drawdown),
        .plunge = {{impact_point.x, 0, impact_point.z, strength}},
        .plunge_phase = 2 * (float)PI * wrap_phase(bottle->plunge.phase),
        .deepest_dent = neck->is_ahead ? 2 * scale * bottle->vessel->tree.radius
                                       : fall + drawdown + 0.67f * strength * slosh->deviation[1],
        .ring_height = 0.37f * strength * slosh->deviation[1],
        .is_pouring = neck->is_ahead || neck->descent + drawdown + strength > 0,
    };
    place_air_pockets(bottle, inputs->air_pockets);
    const gpu_input list[COUNT_OF(inputs->list)] = {
        GPU_ARRAY("mouth_axis", mouth->axis.raw, 3),
        GPU_ARRAY("neck", inputs->neck.raw, 3),
        GPU_ARRAY("lid", inputs->lid.raw, 3),
        GPU_ARRAY("brink", inputs->brink.raw, 4),
        GPU_ARRAY("plunge", inputs->plunge.raw, 4),
        GPU_ARRAY("air_pockets", inputs->air_pockets, 4 * AIR_POCKET_COUNT),
        GPU_ARRAY("plunge_phase", &inputs->plunge_phase, 1),
        GPU_ARRAY("deepest_dent", &inputs->deepest_dent, 1),
        GPU_ARRAY("is_pouring", &inputs->is_pouring, 1),
    };
    memcpy(inputs->list, list, sizeof list);
}
