#include "runtime/world.h"

#include "scene/complete.h"
#include "scene/environment.h"
#include "scene/keyframes.h"

#include <stdlib.h>

/* ---- Starting and stopping ----------------------------------------------------------------- */

static bool create_objects(struct effect *effect, problem *why)
{
    struct world *world = effect->world;
    int count = scene_count(&world->live, effect->type->sections[0]);
    effect->objects = calloc((size_t)count, sizeof(void *));
    if (!effect->objects)
        return FAIL_MEMORY(why);
    for (const struct section *section = effect->section; section; section = section->next) {
        tarn_error error = {0};
        void *object =
            effect->type->library->create(world->context, section_params(section), &error);
        if (!object)
            return FAIL_LIBRARY(why, &error) || scene_blame(&world->live, section->place, why);
        effect->objects[effect->object_count++] = object;
    }
    return true;
}

static bool start_effect(struct world *world, int index, problem *why)
{
    const effect_type *type = EFFECT_TYPES[index];
    struct effect *effect = &world->effects[index];
    *effect = (struct effect){.type = type,
                              .world = world,
                              .section = scene_first(&world->live, type->sections[0]),
                              .state = calloc(1, type->state_size + 1),
                              .pictures = tarn_gpu_pool(world->context)};
    return (effect->state || FAIL_MEMORY(why)) && (!type->library || create_objects(effect, why)) &&
           (!type->start || type->start(effect, why));
}

static void stop_effect(struct effect *effect)
{
    if (effect->state && effect->type->stop)
        effect->type->stop(effect);
    for (int i = 0; i < effect->object_count; i++)
        effect->type->library->destroy(effect->objects[i]);
    tarn_gpu_pool_release(&effect->pictures);
    free(effect->objects);
    free(effect->state);
    *effect = (struct effect){0};
}

static void stop(struct world *world)
{
    EACH_PRESENT_EFFECT (effect, world)
        stop_effect(effect);
    events_free(&world->events);
    bodies_free(&world->bodies);
}

static bool is_present(const struct scene *scene, const effect_type *type)
{
    const section_kind *const *kind = type->sections;
    while (*kind && !scene_first(scene, *kind))
        kind++;
    bool is_wanted = *kind != NULL;
    for (int i = 0; i < COUNT_OF(type->companion_of); i++)
        is_wanted =
            is_wanted || (type->companion_of[i] && scene_first(scene, type->companion_of[i]));
    return is_wanted;
}

void world_precompile(tarn_context *context, const struct scene *scene)
{
    set_kind set = SET_NONE;
    bool has_volumes = false;
    for (const effect_type *const *each = EFFECT_TYPES; *each; each++) {
        const effect_type *type = *each;
        const struct section *section = scene_first(scene, type->sections[0]);
        if (section && type->default_set && type->default_set(scene) > set)
            set = type->default_set(scene);
        has_volumes |= section && type->has_volumes;
        for (; section && type->library; section = section->next)
            type->library->precompile(context, section_params(section));
    }
    const stage_section *stage = scene_first(scene, &STAGE_SECTION);
    const environment_section *environment = scene_first(scene, &ENVIRONMENT_SECTION);
    if (stage && environment)
        renderer_precompile(context, &(render_frame){.set = stage_is_bare(stage) ? SET_BARE : set,
                                                     .stage = &stage->params,
                                                     .environment = &environment->params,
                                                     .panorama = text_picture(&environment->file),
                                                     .volume_count = has_volumes});
}

bool world_start(struct world *world, problem *why)
{
    stop(world);
    world->step = settings_of(&world->live)->step;
    world_precompile(world->context, &world->live);
    tarn_context_begin(world->context);
    bool ok = events_create(&world->events, &world->live, world->step, why) &&
              bodies_create(&world->bodies, &world->live, why);
    for (int i = 0; EFFECT_TYPES[i] && ok; i++)
        ok = !is_present(&world->live, EFFECT_TYPES[i]) || start_effect(world, i, why);
    ok = ok && world_reset(world, why);
    tarn_context_end(world->context);
    return ok;
}

struct world *world_prepare(tarn_context *context, const struct scene *scene, problem *why)
{
    struct world *world = calloc(1, sizeof *world);
    if (world && (world->renderer = renderer_create(context))) {
        world->context = context;
        if (scene_fork(&world->live, scene, why))
            return world;
    }
    problem_set_out_of_memory(why);
    world_destroy(world);
    return NULL;
}

struct world *world_create(tarn_context *context, const struct scene *scene, problem *why)
{
    struct world *world = world_prepare(context, scene, why);
    if (world && world_start(world, why))
        return world;
    world_destroy(world);
    return NULL;
}

void world_destroy(struct world *world)
{
    if (!world)
        return;
    stop(world);
    renderer_destroy(world->renderer);
    frame_free(&world->builder);
    scene_free(&world->live);
    free(world);
}

/* ---- Live parameters ----------------------------------------------------------------------- */

static tarn_status send_params(struct world *world, struct section *section)
{
    const struct effect *effect = world_effect(world, section->kind);
    scene_derive(&world->live, section);
    return effect && effect->type->library
               ? effect->type->library->set_params(effect->objects[section->ordinal],
                                                   section_params(section))
               : TARN_OK;
}

/* Sends a live section's change to the library, and to the sections that inherit from it. */
static tarn_status propagate(struct world *world, struct section *changed)
{
    tarn_status status = send_params(world, changed);
    for (int i = 0; i < world->live.schema.count && changed->kind == &ENVIRONMENT_SECTION; i++) {
        for (struct section *lit = world->live.lists[i].first;
             lit && kind_is_3d(lit->kind) && !status; lit = lit->next)
            status = send_params(world, lit);
    }
    return status;
}

bool world_apply_keyframes(struct world *world, problem *why)
{
    struct scene *live = &world->live;
    tarn_status status = TARN_OK;
    world->has_keyed_change = false;
    for (int i = 0; i < live->schema.count && live->keyframe_count > 0; i++) {
        for (struct section *section = live->lists[i].first;
             section && live->lists[i].is_keyed && !status; section = section->next) {
            if (keyframes_apply(live, section, world_script_time(world))) {
                world->has_keyed_change = true;
                status = propagate(world, section);
            }
        }
    }
    return succeeded(status, world->context, why);
}

/* A key that has been edited no longer follows its default. */
static void mark_edited_keys(struct section *section, const struct section *before)
{
    section_key keys[MAX_SECTION_KEYS];
    for (int i = 0, count = section_keys(section->kind, keys); i < count; i++) {
        if (keys[i].row && !section_values_match(section, &keys[i], before, &keys[i]))
            section_mark_given(section, i);
    }
}

bool world_edit(struct world *world, const struct section *edited, problem *why)
{
    tarn_error error;
    if (tarn_params_check(edited->kind->tables[0].get(), section_params(edited), &error))
        return FAIL_LIBRARY(why, &error);
    struct section *section = scene_edit_named(&world->live, edited->kind, edited->name);
    struct section *before = section_copy(section);
    if (!before)
        return FAIL_MEMORY(why);
    section_assign(section, edited);
    mark_edited_keys(section, before);
    bool ok = succeeded(propagate(world, section), world->context, why);
    if (!ok)
        section_assign(section, before);
    free(before);
    return ok;
}

bool world_add_effect(struct world *world, const section_kind *kind, const preset *settings,
                      problem *why)
{
    struct section *section = scene_add(&world->live, kind, "", why);
    if (!section)
        return false;
    int index = 0;
    while (EFFECT_TYPES[index]->sections[0] != kind)
        index++;
    tarn_context_begin(world->context);
    bool ok = section_set_keys(section, settings->values, COUNT_OF(settings->values), why) &&
              scene_complete_section(&world->live, section, why) && start_effect(world, index, why);
    tarn_context_end(world->context);
    if (!ok)
        world_remove_effect(world);
    return ok;
}

void world_remove_effect(struct world *world)
{
    struct effect *effect = world_effect(world, world->live.sections[world->live.count - 1]->kind);
    if (effect)
        stop_effect(effect);
    scene_remove_last(&world->live);
}

/* ---- Running ------------------------------------------------------------------------------- */

bool world_reset(struct world *world, problem *why)
{
    world->steps = 0;
    world->has_stepped = false;
    events_reset(&world->events);
    bodies_reset(&world->bodies);
    bool ok = world_apply_keyframes(world, why);
    EACH_PRESENT_EFFECT (effect, world)
        ok = ok && (!effect->type->reset || effect->type->reset(effect, why));
    return ok && world_interpolate(world, 1, why);
}

bool world_interpolate(struct world *world, double fraction, problem *why)
{
    fraction = world->has_stepped && fraction < 1 - STEP_SLACK ? fmax(fraction, 0) : 1;
    world->lag = (1 - fraction) * world->step;
    bodies_interpolate(&world->bodies, (float)fraction);
    tarn_status status = TARN_OK;
    EACH_PRESENT_EFFECT (effect, world) {
        const effect_type *type = effect->type;
        for (int i = 0; i < effect->object_count && type->library->interpolate && !status; i++)
            status = type->library->interpolate(effect->objects[i], fraction);
        if (type->interpolate && !status)
            status = type->interpolate(effect);
    }
    return succeeded(status, world->context, why);
}

bool world_show_time(struct world *world, double seconds, problem *why)
{
    while (world->steps < world_steps_to_show(world, seconds)) {
        if (!world_step(world, why))
            return false;
    }
    return world_interpolate(world, 1 - (world_time(world) - seconds) / world->step, why);
}

static bool perform_event(void *user, const event_section *event, problem *why)
{
    struct world *world = user;
    if (event->base.kind == &HOLD_SECTION) {
        const pose_section *hold = (const pose_section *)event;
        bodies_find(&world->bodies, hold->target_kind, hold->target_ordinal)->goal = hold->params;
    }
    EACH_PRESENT_EFFECT (effect, world) {
        for (const event_handler *handler = effect->type->events; handler && handler->kind;
             handler++) {
            if (handler->kind == event->base.kind)
                return succeeded(handler->perform(effect, event), world->context, why);
        }
    }
    return true;
}

/* Every effect gives the others their inputs before any of them steps. */
static tarn_status step_effects(struct world *world)
{
    tarn_status status = TARN_OK;
    EACH_PRESENT_EFFECT (effect, world) {
        if (!status && effect->type->before_step)
            status = effect->type->before_step(effect);
    }
    EACH_PRESENT_EFFECT (effect, world) {
        if (!status && effect->type->step)
            status = effect->type->step(effect);
    }
    return status;
}

static bool simulate(struct world *world, problem *why)
{
    if (world->lag != 0 && !world_interpolate(world, 1, why))
        return false;
    if (!events_run(&world->events, world_now(world), perform_event, world, why))
        return false;
    double end_time = (double)(world->steps + 1) * world->step - world->script_delay;
    bodies_step(&world->bodies, end_time, world->step);
    return succeeded(step_effects(world), world->context, why);
}

bool world_step(struct world *world, problem *why)
{
    tarn_context_begin(world->context);
    bool ok = simulate(world, why);
    tarn_context_end(world->context);
    world->steps++;
    world->has_stepped = true;
    return ok && world_apply_keyframes(world, why);
}

bool world_is_still(struct world *world)
{
    EACH_PRESENT_EFFECT (effect, world) {
        const effect_type *type = effect->type;
        if (type->is_still ? !type->is_still(effect) : type->step || type->before_step)
            return false;
    }
    return !world->has_keyed_change;
}
