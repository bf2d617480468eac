#include "runtime/world.h"

#include "renderer/picture.h"
#include "scene/keyframes.h"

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

static tarn_status hand_over(const live_effect *owner, int index, const gpu_field *it)
{
    switch (owner->source->type) {
    case SECTION_FLUID:
        return tarn_fluid_set_picture(owner->object, it->texture, it->width, it->height);
    case SECTION_WATER:
        return tarn_water_set_normal_map(owner->object, it->texture, it->width, it->height);
    case SECTION_BOTTLE:
        return tarn_bottle_set_foam_texture(owner->object, it->texture, it->width, it->height);
    default:
        return tarn_rain_set_tile(owner->object, (tarn_rain_field)(TARN_RAIN_RUNS + index - 1),
                                  it->texture, it->width, it->height);
    }
}

/* The world keeps a background. The library copies any other picture, so ours can go at once. */
static tarn_status give_picture(world *it, const live_effect *owner, int index)
{
    section_type type = owner->source->type;
    const image *source = &owner->source->texts[index].picture;
    if (type == SECTION_INK || (type == SECTION_RAIN && index == 0)) {
        it->background = picture_upload(&it->pictures, source, PICTURE_COLOR, 0).texture;
        return tarn_gpu_pool_check(&it->pictures);
    }
    float size[2];
    scene_domain(it->scene, size);
    gpu_pool pool = tarn_gpu_pool(it->context);
    gpu_field picture = type == SECTION_FLUID
                            ? picture_upload(&pool, source, PICTURE_COLOR, size[0] / size[1])
                            : picture_upload(&pool, source, PICTURE_DATA, 0);
    tarn_status status = tarn_gpu_pool_check(&pool);
    if (!status)
        status = hand_over(owner, index, &picture);
    tarn_gpu_pool_release(&pool);
    return status;
}

static bool add_effect(world *it, const section *source, problem *why)
{
    tarn_error error = {0};
    live_effect *added = &it->effects[it->effect_count];
    *added = (live_effect){source, effect_calls_of(source->type), NULL};
    added->object = added->calls->create(it->context, source->parts[0], &error);
    if (!added->object)
        return FAIL_LIBRARY(why, &error);
    it->effect_count++;

    tarn_status status = TARN_OK;
    for (int i = 0; i < MAX_SECTION_TEXTS && !status; i++) {
        if (source->texts[i].picture.pixels)
            status = give_picture(it, added, i);
    }
    const triangle_mesh *mesh = &source->texts[0].mesh;
    if (status || !mesh->triangle_count)
        return succeeded(status, it->context, why);
    status = tarn_bottle_set_mesh(added->object, mesh->positions, mesh->vertex_count, mesh->indices,
                                  mesh->triangle_count);
    if (succeeded(status, it->context, why))
        return true;
    problem_place(why, "%s", source->texts[0].text);
    return false;
}

static bool add_obstacle(world *it, const section *source, problem *why)
{
    tarn_obstacle *obstacle = &it->obstacles[it->obstacle_count];
    it->obstacle_sections[it->obstacle_count++] = source;
    *obstacle = *(const tarn_obstacle *)source->parts[0];
    if (source->texts[0].picture.pixels)
        obstacle->mask =
            picture_upload(&it->pictures, &source->texts[0].picture, PICTURE_MASK, 0).texture;
    return succeeded(tarn_gpu_pool_check(&it->pictures), it->context, why);
}

const live_effect *world_effect(const world *it, const section *source)
{
    for (int i = 0; i < it->effect_count; i++) {
        if (it->effects[i].source == source)
            return &it->effects[i];
    }
    return NULL;
}

static void *single_effect(const world *it, section_type type)
{
    const live_effect *found = world_effect(it, it->scene->single[type]);
    return found ? found->object : NULL;
}

bool world_add_rain(world *it, problem *why)
{
    bool ok = add_effect(it, it->scene->single[SECTION_RAIN], why);
    it->rain = single_effect(it, SECTION_RAIN);
    return ok;
}

void world_remove_rain(world *it)
{
    tarn_rain_destroy(it->rain);
    it->rain = NULL;
    it->effect_count--;
}

static bool create_parts(world *it, problem *why)
{
    it->effects =
        calloc((size_t)it->scene->bottle_count + FIRST_NAMED_SECTION, sizeof *it->effects);
    it->renderer = renderer_create(it->context);
    if (!it->effects || !it->renderer)
        return FAIL_MEMORY(why);
    for (int i = 0; i < it->scene->count; i++) {
        const section *each = it->scene->sections[i];
        if ((effect_calls_of(each->type) && !add_effect(it, each, why)) ||
            (each->type == SECTION_OBSTACLE && !add_obstacle(it, each, why)))
            return scene_blame(it->scene, each->place, why);
    }
    it->fluid = single_effect(it, SECTION_FLUID);
    it->water = single_effect(it, SECTION_WATER);
    it->ink = single_effect(it, SECTION_INK);
    it->rain = single_effect(it, SECTION_RAIN);
    it->sph = single_effect(it, SECTION_SPH);
    if (it->scene->single[SECTION_CAMERA]) {
        it->camera = *(const camera_params *)scene_params(it->scene, SECTION_CAMERA);
        it->stage_params = *(const stage_params *)scene_params(it->scene, SECTION_STAGE);
    }
    return bodies_create(&it->bodies, it->scene, it->effects, it->effect_count, why) &&
           world_sort_events(it, why) && world_reset(it, why);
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
    renderer_destroy(it->renderer);
    bodies_destroy(&it->bodies);
    for (int i = 0; i < it->effect_count; i++)
        it->effects[i].calls->destroy(it->effects[i].object);
    tarn_gpu_pool_release(&it->pictures);
    free(it->effects);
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
    keyframes_apply(source, source->single[SECTION_CAMERA], now, &it->camera);
    keyframes_apply(source, source->single[SECTION_STAGE], now, &it->stage_params);

    tarn_status status = TARN_OK;
    for (const live_effect *each = it->effects; each < it->effects + it->effect_count && !status;
         each++) {
        keyed_params params = {.struct_size = *(const uint32_t *)each->source->parts[0]};
        status = each->calls->get_params(each->object, &params);
        if (!status && keyframes_apply(source, each->source, now, &params))
            status = each->calls->set_params(each->object, &params);
    }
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
    if (it->rain) {
        tarn_rain_reset(it->rain);
        tarn_rain_set_time(it->rain, settings->clock);
    }
    bool ok = world_place_obstacles(it, 0, true, why) &&
              succeeded(bodies_reset(&it->bodies), it->context, why) &&
              world_add_first_blocks(it, why);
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
    if (!status && it->rain)
        status = tarn_rain_step(it->rain, it->step);
    return status ? status : bodies_step(&it->bodies, (double)(it->steps + 1) * it->step, it->step);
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
