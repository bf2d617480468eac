/* A scene that is running: its effects, made and stepped through the library's public calls. */
#ifndef TARN_RUNTIME_WORLD_H
#define TARN_RUNTIME_WORLD_H

#include "renderer/renderer.h"
#include "runtime/bodies.h"
#include "runtime/effects.h"
#include "runtime/floats.h"

typedef struct timed_event {
    int64_t first_step;
    int order; /* in the scene */
    const section *event;
} timed_event;

typedef struct world {
    tarn_context *context;
    const scene *scene;
    double step;
    int64_t steps; /* taken so far */

    live_effect *effects;
    int effect_count;
    tarn_fluid *fluid; /* these are in that list too, or NULL */
    tarn_water *water;
    tarn_ink *ink;
    tarn_rain *rain;
    tarn_sph *sph;
    bodies bodies;
    renderer *renderer;
    camera_params camera;
    stage_params stage_params;
    floats floats;

    gpu_pool pictures;
    uint32_t background;

    const section *obstacle_sections[TARN_MAX_OBSTACLES];
    tarn_obstacle obstacles[TARN_MAX_OBSTACLES]; /* as they are now */
    int obstacle_count;

    /* Sorted by first step. Those before `begun` have begun, and `running` lists those not over. */
    timed_event *events;
    const section **running;
    int event_count, begun, running_count;
} world;

/* The scene must outlive the world. Returns NULL on failure. */
world *world_create(tarn_context *context, const scene *source, problem *why);
void world_destroy(world *it);

/* Follow a [rain] section that has been added to the scene since, or that is about to go again. */
bool world_add_rain(world *it, problem *why);
void world_remove_rain(world *it);

/* Back to the start. The camera stays. */
bool world_reset(world *it, problem *why);

/* `extras` act in this step, after the scene's own events, just as they would if they were added to
 * the end of the scene. */
bool world_step(world *it, section *const *extras, int extra_count, problem *why);

/* The steps that `seconds` stands for, and the step in which an event at that time acts. */
int64_t world_steps_in(const world *it, double seconds);
int64_t world_step_at(const world *it, double seconds);

/* What a section became, or NULL. */
const live_effect *world_effect(const world *it, const section *source);

/* What the fluid, if there is one, gives the water. */
tarn_water_inputs world_water_inputs(const world *it);

/* events.c */
bool world_sort_events(world *it, problem *why);
bool world_run_events(world *it, section *const *extras, int extra_count, problem *why);

/* Adds the blocks that are there from the start. */
bool world_add_first_blocks(world *it, problem *why);

/* obstacles.c: puts them where they are at `seconds`. */
bool world_place_obstacles(world *it, double seconds, bool even_if_still, problem *why);

/* draw.c. Of the view, only the framebuffer and the viewport are read. */
bool world_draw(world *it, const tarn_view *view, problem *why);

/* Sets the view's matrices, in a world that has a camera. */
void world_aim(const world *it, tarn_view *view);

/* The point of the domain under `screen`, which runs from 0 0 at the bottom left to 1 1. In a pool
 * it is where the ray is `height` above the water. */
bool world_pick(const world *it, const tarn_view *view, const float screen[2], float height,
                float position[2]);

#endif
