/* Where a scene's obstacles are at a given time. */
#include "core/numeric.h"
#include "runtime/world.h"

static tarn_obstacle obstacle_at(const section *source, double seconds, double step)
{
    tarn_obstacle it = *(const tarn_obstacle *)source->parts[0];
    const obstacle_motion *motion = source->parts[1];
    double now = fmin(fmax(seconds, motion->at), motion->until) - motion->at;
    double before = fmin(fmax(seconds - step, motion->at), motion->until) - motion->at;
    double sway = sin(2 * PI * now / motion->period);
    double swayed = sway - sin(2 * PI * before / motion->period);

    /* The velocity is the mean over the step that ends now. */
    double moving = fabs(now - before - step) < 1e-6 * step ? 1 : (now - before) / step;
    for (int axis = 0; axis < 2; axis++) {
        double place = it.position[axis] + it.velocity[axis] * now + motion->swing[axis] * sway;
        double speed = it.velocity[axis] * moving + motion->swing[axis] * swayed / step;
        it.position[axis] = clamp_float((float)place, -MAX_POSITION, MAX_POSITION);
        it.velocity[axis] = clamp_float((float)speed, -1000, 1000);
    }
    it.rotation_degrees = (float)fmod(it.rotation_degrees + it.spin_degrees * now, 360);
    it.spin_degrees *= (float)moving;
    return it;
}

static bool same_pose(const tarn_obstacle *a, const tarn_obstacle *b)
{
    return a->position[0] == b->position[0] && a->position[1] == b->position[1] &&
           a->velocity[0] == b->velocity[0] && a->velocity[1] == b->velocity[1] &&
           a->rotation_degrees == b->rotation_degrees && a->spin_degrees == b->spin_degrees;
}

bool world_place_obstacles(world *it, double seconds, bool even_if_still, problem *why)
{
    bool changed = even_if_still;
    for (int i = 0; i < it->obstacle_count; i++) {
        tarn_obstacle now = obstacle_at(it->obstacle_sections[i], seconds, it->step);
        now.mask = it->obstacles[i].mask;
        changed = changed || !same_pose(&now, &it->obstacles[i]);
        it->obstacles[i] = now;
    }

    tarn_status status = TARN_OK;
    if (changed && it->fluid)
        status = tarn_fluid_set_obstacles(it->fluid, it->obstacles, it->obstacle_count);
    if (changed && it->water && !status)
        status = tarn_water_set_obstacles(it->water, it->obstacles, it->obstacle_count);
    return succeeded(status, it->context, why);
}
