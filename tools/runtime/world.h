/* A scene that is running. Data flows one way: the scene and the event queue drive the effects, and
 * the effects describe a frame for the renderer. */
#ifndef TARN_RUNTIME_WORLD_H
#define TARN_RUNTIME_WORLD_H

#include "runtime/bodies.h"
#include "runtime/effects.h"
#include "runtime/events.h"

#define STEP_SLACK 1e-4 /* of a step: a moment this near to its end is at its end */

struct world {
    tarn_context *context;
    struct scene live; /* the parameters in force: a fork of the scene, which is `live.origin` */
    double step;
    int64_t steps;         /* taken so far */
    bool has_keyed_change; /* the last step's keyframes changed a value */
    double lag;            /* seconds by which what is drawn is before the end of the last step */
    bool has_stepped; /* since it was reset or restored, so that there is a step to draw within */
    double script_delay; /* seconds by which poses and keyframes are behind: see runtime/loop.h */

    struct effect
        effects[MAX_EFFECTS]; /* as in EFFECT_TYPES; the `type` of an absent one is NULL */
    event_queue events;
    body_list bodies;

    int64_t bed_version; /* for the renderer, which outlives the effects */
    frame_builder builder;
    struct renderer *renderer;
};

/* Queues the shaders of the scene's effects and of its set: see tarn_context_poll_shaders. */
void world_precompile(tarn_context *context, const struct scene *scene);

/* The scene must outlive the world. These return NULL on failure. */
struct world *world_create(tarn_context *context, const struct scene *scene, problem *why);

/* A world with no effects yet, so that `live` can be changed before world_start. */
struct world *world_prepare(tarn_context *context, const struct scene *scene, problem *why);

/* Makes the effects from `live`, in place of any that there are. */
bool world_start(struct world *world, problem *why);

void world_destroy(struct world *world);

/* Back to time zero. The live parameters stay. */
bool world_reset(struct world *world, problem *why);

bool world_step(struct world *world, problem *why);

/* Until the next step, draws show the moment that far through the last one, from 0 to 1. */
bool world_interpolate(struct world *world, double fraction, problem *why);

/* Steps until the moment lies in the last step, and has draws show it. One that is further back
 * than that is drawn as the start of the step. */
bool world_show_time(struct world *world, double seconds, problem *why);

/* Sets the live scene's keyed values to those of the present. */
bool world_apply_keyframes(struct world *world, problem *why);

/* Whether nothing moves, so that the picture stays as it is until the timeline or the pointer does
 * something. */
bool world_is_still(struct world *world);

/* Takes the values of `edited`, which is a copy of a live section. A failure changes nothing. */
bool world_edit(struct world *world, const struct section *edited, problem *why);

/* Adds an effect to a running world, which has none of its kind. */
bool world_add_effect(struct world *world, const section_kind *kind, const preset *settings,
                      problem *why);

/* Removes the one that was added last. */
void world_remove_effect(struct world *world);

/* The steps that `seconds` stands for. */
static inline int64_t world_steps_in(const struct world *world, double seconds)
{
    return llround(seconds / world->step);
}

/* The steps after which that moment can be drawn. */
static inline int64_t world_steps_to_show(const struct world *world, double seconds)
{
    return (int64_t)ceil(seconds / world->step - STEP_SLACK);
}

static inline double world_time(const struct world *world)
{
    return (double)world->steps * world->step;
}

/* The time of poses and keyframes. */
static inline double world_script_time(const struct world *world)
{
    return world_time(world) - world->script_delay;
}

/* The step that is being taken, or is next. */
static inline step_time world_now(const struct world *world)
{
    return (step_time){world->steps, world->step};
}

/* The next effect that is present: the first after NULL, and NULL after the last. */
static inline struct effect *world_next_effect(struct world *world, struct effect *effect)
{
    effect = effect ? effect + 1 : world->effects;
    while (effect < world->effects + MAX_EFFECTS && !effect->type)
        effect++;
    return effect < world->effects + MAX_EFFECTS ? effect : NULL;
}

#define EACH_PRESENT_EFFECT(name, world) \
    for (struct effect *name = NULL; (name = world_next_effect(world, name));)

/* The effect whose first kind of section this is, or NULL if the world has none. */
static inline struct effect *world_effect(struct world *world, const section_kind *kind)
{
    EACH_PRESENT_EFFECT (effect, world) {
        if (effect->type->sections[0] == kind)
            return effect;
    }
    return NULL;
}

/* The library's object for the first section of that kind, or NULL. */
static inline void *world_object(struct world *world, const section_kind *kind)
{
    struct effect *effect = world_effect(world, kind);
    return effect && effect->object_count > 0 ? effect->objects[0] : NULL;
}

/* See events_post. */
static inline void *world_post(struct world *world, const section_kind *kind, const float *to,
                               problem *why)
{
    return events_post(&world->events, world_now(world), kind, to, why);
}

static inline bool world_post_hold(struct world *world, const struct body *body, vec3s offset,
                                   vec3s degrees, problem *why)
{
    pose_section *hold = world_post(world, &HOLD_SECTION, NULL, why);
    if (!hold)
        return false;
    memcpy(hold->params.position, offset.raw, sizeof hold->params.position);
    memcpy(hold->params.rotation, degrees.raw, sizeof hold->params.rotation);
    return pose_set_target(hold, body->section, why);
}

#endif
