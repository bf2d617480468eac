#include "scene/world.h"

#include "scene/keyframes.h"
#include "stage/picture.h"

#include <math.h>
#include <stdlib.h>

int64_t world_steps_in(const world *it, double seconds)
{
    return llround(seconds / it->step);
}

int64_t world_step_at(const world *it, double seconds)
{
    return (int64_t)floor(seconds / it->step + 1e-6);
}

/* A picture that the library copies, so that ours can go at once. */
static bool hand_over_picture(world *it, const section *owner, problem *why)
{
    float size[2];
    scene_domain(it->scene, size);
    bool is_dye = owner->type == SECTION_FLUID;
    gpu_pool pool = tarn_gpu_pool(it->context);
    gpu_field picture =
        picture_upload(&pool, &owner->picture, is_dye ? PICTURE_COLOR : PICTURE_DATA,
                       is_dye ? size[0] / size[1] : 0);
    tarn_status status = tarn_gpu_pool_check(&pool);
    if (!status)
        status = is_dye ? tarn_fluid_set_picture(it->fluid, picture.texture, picture.width,
                                                 picture.height)
                        : tarn_water_set_normal_map(it->water, picture.texture, picture.width,
                                                    picture.height);
    tarn_gpu_pool_release(&pool);
    return succeeded(status, it->context, why);
}

static bool create_effect(world *it, const section *source, problem *why)
{
    tarn_error error = {0};
    if (source->type == SECTION_FLUID)
        it->fluid = tarn_fluid_create(it->context, source->parts[0], &error);
    else if (source->type == SECTION_WATER)
        it->water = tarn_water_create(it->context, source->parts[0], &error);
    else
        it->ink = tarn_ink_create(it->context, source->parts[0], &error);
    if (error.status)
        return FAIL_LIBRARY(why, &error);

    if (!source->picture.pixels)
        return true;
    if (source->type != SECTION_INK)
        return hand_over_picture(it, source, why);
    it->background = picture_upload(&it->pictures, &source->picture, PICTURE_COLOR, 0).texture;
    return succeeded(tarn_gpu_pool_check(&it->pictures), it->context, why);
}

static bool add_obstacle(world *it, const section *source, problem *why)
{
    tarn_obstacle *obstacle = &it->obstacles[it->obstacle_count];
    it->obstacle_sections[it->obstacle_count++] = source;
    *obstacle = *(const tarn_obstacle *)source->parts[0];
    if (source->picture.pixels)
        obstacle->mask = picture_upload(&it->pictures, &source->picture, PICTURE_MASK, 0).texture;
    return succeeded(tarn_gpu_pool_check(&it->pictures), it->context, why);
}

static bool create_parts(world *it, problem *why)
{
    for (int i = 0; i < it->scene->count; i++) {
        const section *each = it->scene->sections[i];
        bool is_effect =
            each->type == SECTION_FLUID || each->type == SECTION_WATER || each->type == SECTION_INK;
        if ((is_effect && !create_effect(it, each, why)) ||
            (each->type == SECTION_OBSTACLE && !add_obstacle(it, each, why)))
            return scene_blame(it->scene, each->place, why);
    }
    if (it->water) {
        it->camera = *(const stage_camera *)scene_params(it->scene, SECTION_CAMERA);
        it->stage_params = *(const stage_params *)scene_params(it->scene, SECTION_STAGE);
    }
    return world_sort_events(it, why) && world_reset(it, why);
}

world *world_create(tarn_context *context, const scene *source, problem *why)
{
    world *it = calloc(1, sizeof *it);
    if (!it) {
        problem_set(why, EXIT_MACHINE, "out of memory");
        return NULL;
    }
    it->context = context;
    it->scene = source;
    it->step = ((const scene_settings *)scene_params(source, SECTION_SCENE))->step;
    it->pictures = tarn_gpu_pool(context);

    tarn_context_begin(context);
    bool ok = create_parts(it, why);
    tarn_context_end(context);
    if (!ok)
        world_destroy(it);
    return ok ? it : NULL;
}

void world_destroy(world *it)
{
    if (!it)
        return;
    stage_destroy(it->stage);
    tarn_ink_destroy(it->ink);
    tarn_water_destroy(it->water);
    tarn_fluid_destroy(it->fluid);
    tarn_gpu_pool_release(&it->pictures);
    free(it->events);
    free(it->running);
    free(it);
}

/* Gives every keyed parameter its value for the present step. */
static bool follow_keys(world *it, problem *why)
{
    const scene *source = it->scene;
    if (source->keyed_count == 0)
        return true;
    double now = (double)it->steps * it->step;
    keyframes_apply(source, SECTION_CAMERA, now, &it->camera);
    keyframes_apply(source, SECTION_STAGE, now, &it->stage_params);

    tarn_fluid_params fluid = tarn_fluid_defaults();
    tarn_water_params water = tarn_water_defaults();
    tarn_ink_params ink = tarn_ink_defaults();
    tarn_status status = TARN_OK;
    if (it->fluid && !tarn_fluid_get_params(it->fluid, &fluid) &&
        keyframes_apply(source, SECTION_FLUID, now, &fluid))
        status = tarn_fluid_set_params(it->fluid, &fluid);
    if (!status && it->water && !tarn_water_get_params(it->water, &water) &&
        keyframes_apply(source, SECTION_WATER, now, &water))
        status = tarn_water_set_params(it->water, &water);
    if (!status && it->ink && !tarn_ink_get_params(it->ink, &ink) &&
        keyframes_apply(source, SECTION_INK, now, &ink))
        status = tarn_ink_set_params(it->ink, &ink);
    return succeeded(status, it->context, why);
}

bool world_reset(world *it, problem *why)
{
    const scene_settings *settings = scene_params(it->scene, SECTION_SCENE);
    it->steps = 0;
    it->begun = it->running_count = 0;
    if (!follow_keys(it, why))
        return false;
    if (it->fluid)
        tarn_fluid_reset(it->fluid);
    if (it->water) {
        tarn_water_reset(it->water);
        tarn_water_set_time(it->water, settings->clock);
    }
    bool ok = world_place_obstacles(it, 0, true, why);
    floats_start(&it->floats, it->scene, it->obstacles, it->obstacle_count);
    return ok;
}

tarn_water_inputs world_water_inputs(const world *it)
{
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    if (it->fluid) {
        inputs.dye = tarn_fluid_texture(it->fluid, TARN_FLUID_DYE);
        inputs.velocity = tarn_fluid_texture(it->fluid, TARN_FLUID_VELOCITY);
    }
    return inputs;
}

static tarn_status step_effects(world *it)
{
    tarn_status status = floats_step(&it->floats, it->fluid, it->water, (float)it->step);
    if (!status && it->fluid)
        status = tarn_fluid_step(it->fluid, it->step);
    if (!status && it->water) {
        tarn_water_inputs inputs = world_water_inputs(it);
        status = tarn_water_step(it->water, &inputs, it->step);
    }
    return status;
}

bool world_step(world *it, section *const *extras, int extra_count, problem *why)
{
    tarn_context_begin(it->context);
    bool ok = world_run_events(it, extras, extra_count, why) &&
              world_place_obstacles(it, (double)(it->steps + 1) * it->step, false, why) &&
              succeeded(step_effects(it), it->context, why);
    tarn_context_end(it->context);
    it->steps++;
    return ok && follow_keys(it, why);
}
