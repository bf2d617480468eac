/* What disturbs the surface in a step: a host's drops and strokes, rain, inflows and moving
 * obstacles. */
#include "effects/water/solver/disturbances.h"
#include "core/table.h"
#include "effects/water/solver/springs.h"
#include "geometry/path.h"

#define RAIN_RADIUS 0.012f     /* metres, of a middling drop */
#define RAIN_STEEPNESS 0.3f    /* its depth over its radius */
#define OBSTACLE_DRAUGHT 0.18f /* a moving solid's wake depth, over its radius */
#define IMPACT_FRACTION                                                       \
    0.15f /* of an inflow's momentum that the surface takes: the rest plunges \
           */

void tarn_water_disturb(tarn_water *water, const tarn_drop *drop, const float *to)
{
    stroke_path path = path_between(drop->position, to);
    if (to && path.half_length == 0)
        return;
    float radius = resolved_radius(&water->params, drop->radius);
    water->disturbances[water->disturbance_count++] = (disturbance){
        .place = {path.middle[0], path.middle[1], radius, path.half_length},
        .push = {path.direction[0], path.direction[1], drop->depth},
    };
}

static void add_rain(tarn_water *water, double dt)
{
    const tarn_water_params *params = &water->params;
    water->raindrops_due += (double)params->rainfall * params->size[0] * params->size[1] * dt;
    for (int i = 0; i < MAX_RAINDROPS && water->raindrops_due >= 1; i++) {
        tarn_drop drop;
        drop.position[0] = random_between(&water->rain, 0, params->size[0]);
        drop.position[1] = random_between(&water->rain, 0, params->size[1]);
        drop.radius = RAIN_RADIUS * random_between(&water->rain, 0.7f, 1.4f);
        drop.depth = RAIN_STEEPNESS * drop.radius;
        tarn_water_disturb(water, &drop, NULL);
        /* The gap averages one drop, and is random so that drops do not fall at a fixed rate. */
        water->raindrops_due -= random_between(&water->rain, 0, 2);
    }
    water->raindrops_due = fmin(water->raindrops_due, 1);
}

static void add_wake(tarn_water *water, const tarn_obstacle *obstacle, float dt)
{
    float reach = obstacle->shape == TARN_OBSTACLE_CIRCLE
                      ? obstacle->radius
                      : (obstacle->size[0] + obstacle->size[1]) / 4;
    const float *now = obstacle->position;
    tarn_drop drop = {
        .position = {now[0] - obstacle->velocity[0] * dt, now[1] - obstacle->velocity[1] * dt},
        .radius = 1.3f * reach,
        .depth = OBSTACLE_DRAUGHT * reach,
    };
    tarn_water_disturb(water, &drop, now);
}

/* A pressure impulse P raises a wave of height P omega / (rho g). The momentum comes in bursts, so
 * that a steady stream makes rings too. */
static void add_impact(tarn_water *water, const tarn_parcel *inflow)
{
    vec2s point = water_to_domain(&water->params, vector_load(inflow->position));
    float radius = resolved_radius(&water->params, tarn_plume_radius(inflow));
    float impulse = inflow->volume * fabsf(inflow->velocity[1]) / ((float)PI * square(radius));
    float depth = IMPACT_FRACTION * impulse * sqrtf(2 / (GRAVITY * radius));
    depth = fminf(depth, RAIN_STEEPNESS * radius) * random_between(&water->rain, 0.2f, 1.8f);
    tarn_water_disturb(
        water, &(tarn_drop){.position = {point.x, point.y}, .radius = radius, .depth = depth},
        NULL);
}

void tarn_water_gather_disturbances(tarn_water *water, double dt)
{
    add_rain(water, dt);
    for (int i = 0; i < water->inflow_count; i++)
        add_impact(water, &water->inflows[i]);
    for (int i = 0; i < water->obstacles.count; i++)
        add_wake(water, &water->obstacles.items[i], (float)dt);
}

static tarn_status enqueue(tarn_water *water, const tarn_drop *drop, const float *to)
{
    tarn_error *error = tarn_gpu_error(water->context);
    tarn_drop ours;
    if (!drop)
        return tarn_fail(error, TARN_ERROR_INVALID, "the drop is NULL");
    if (tarn_params_import(tarn_drop_table(), drop, &ours, error))
        return TARN_ERROR_INVALID;
    if (water->disturbance_count >= MAX_DISTURBANCES)
        return tarn_fail(error, TARN_ERROR_INVALID, "the drop queue is full: at most %d in a step",
                         MAX_DISTURBANCES);
    tarn_water_disturb(water, &ours, to);
    return TARN_OK;
}

tarn_status tarn_water_drop(tarn_water *water, const tarn_drop *drop)
{
    return tarn_gpu_report(water->context, enqueue(water, drop, NULL));
}

tarn_status tarn_water_stroke(tarn_water *water, const tarn_drop *drop, const float to[2])
{
    tarn_status status = path_check_end(to, tarn_gpu_error(water->context));
    return tarn_gpu_report(water->context, status ? status : enqueue(water, drop, to));
}
