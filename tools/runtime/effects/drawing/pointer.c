/* The tools that draw walls, erase them and place emitters. */
#include "runtime/effects/drawing/drawing.h"
#include "runtime/effects/fluid/fluid.h"
#include "runtime/effects/water/water.h"
#include "runtime/view.h"

/* Shares of the domain's shorter side. */
#define WALL_RADIUS 0.014f
#define ERASER_RADIUS 0.045f
#define NOZZLE_RADIUS 0.02f
#define NOZZLE_PUSH 4.0f /* a second, each second */
#define MIN_AIM_LENGTH 0.02f

#define NOZZLE_DYE 12.0f /* a second */

static float brush_scale(const struct world *world, const struct gesture *gesture)
{
    return gesture->brush.size * scene_shorter_side(&world->live);
}

static bool mark(struct effect *effect, const struct gesture *gesture, bool erases, problem *why)
{
    float radius = (erases ? ERASER_RADIUS : WALL_RADIUS) * brush_scale(effect->world, gesture);
    for (const touch *piece = gesture->touches; piece < gesture->touches + gesture->touch_count;
         piece++) {
        mark_section *event = world_post(effect->world, erases ? &ERASE_SECTION : &WALL_SECTION,
                                         piece->is_start ? NULL : piece->to, why);
        if (!event)
            return false;
        memcpy(event->params.position, piece->from, sizeof piece->from);
        event->params.radius = clamp_float(radius, 1e-6f, 1e5f);
    }
    return true;
}

static bool draw_wall(struct effect *effect, const struct gesture *gesture, problem *why)
{
    return mark(effect, gesture, gesture->is_secondary, why);
}

static bool erase(struct effect *effect, const struct gesture *gesture, problem *why)
{
    return mark(effect, gesture, true, why);
}

/* Each move places it again, aimed at the pointer. One that is not aimed points up. */
static bool place_nozzle(struct effect *effect, const struct gesture *gesture, problem *why)
{
    struct world *world = effect->world;
    drawing_state *state = effect->state;
    struct effect *fluid = world_effect(world, &FLUID_SECTION);
    vec2s place;
    if (gesture->is_secondary)
        return erase(effect, gesture, why);
    if (gesture->touch_count == 0 ||
        !world_pick(world, &gesture->view, gesture->start, 0, place.raw))
        return true;
    nozzle_section *event = world_post(world, &NOZZLE_SECTION, NULL, why);
    if (!event)
        return false;
    const float *pointed = gesture->touches[gesture->touch_count - 1].to;
    float side = scene_shorter_side(&world->live);
    vec2s aim = {{pointed[0] - place.x, pointed[1] - place.y}};
    aim = glms_vec2_norm(aim) > MIN_AIM_LENGTH * side ? glms_vec2_normalize(aim) : (vec2s){{0, 1}};
    tarn_splat *splat = &event->params;
    for (int axis = 0; axis < 2; axis++) {
        splat->position[axis] = clamp_float(place.raw[axis], -MAX_POSITION, MAX_POSITION);
        splat->velocity[axis] =
            fminf(NOZZLE_PUSH * side * gesture->brush.force, 1000) * aim.raw[axis];
    }
    splat->radius = fmaxf(NOZZLE_RADIUS * brush_scale(world, gesture), 1e-6f);
    splat->amount = NOZZLE_DYE;
    if (fluid && gesture->is_new)
        fluid_next_color(fluid, &gesture->brush, state->next_color);
    memcpy(splat->color, state->next_color, sizeof splat->color);
    if (!fluid)
        event->water.flow = water_pouring_flow(world, &gesture->brush, &splat->radius);
    return true;
}

/* On land there is the dam. */
static bool can_have_walls(struct effect *effect)
{
    const struct effect *water = world_effect(effect->world, &WATER_SECTION);
    return has_free_obstacle_slot(&effect->world->live) &&
           !(water && ((const water_state *)water->state)->is_on_land);
}

static bool has_fluid(struct effect *effect)
{
    return world_fluid(effect->world) != NULL;
}

static bool can_have_springs(struct effect *effect)
{
    return !has_fluid(effect) &&
           water_has_bed_model(scene_first(&effect->world->live, &WATER_SECTION));
}

static bool can_erase(struct effect *effect)
{
    return can_have_walls(effect) || has_fluid(effect) || can_have_springs(effect);
}

/* clang-format off */
const effect_tool DRAWING_TOOLS[] = {
    {"wall", "left drag draws a wall, and right drag erases", can_have_walls, draw_wall, "size", true},
    {"emitter", "a click places one, and a drag aims it; the right button erases", has_fluid, place_nozzle, "size force palette color", true},
    {"spring", "a click places one that goes on pouring; the right button erases", can_have_springs, place_nozzle, "size force", true},
    {"erase", "a drag rubs out the walls, emitters and springs that you made", can_erase, erase, "size", true},
    {0},
};
/* clang-format on */
