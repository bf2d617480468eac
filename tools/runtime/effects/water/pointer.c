/* What the pointer does to the water and its bed. */
#include "core/random.h"
#include "runtime/effects/fluid/fluid.h"
#include "runtime/effects/water/water.h"
#include "runtime/fields.h"
#include "runtime/view.h"

#include <stdlib.h>

/* Shares of the domain's shorter side. */
#define FINGER_RADIUS 0.022f
#define FINGER_DEPTH 0.0022f
#define TAP_DEPTH 0.007f

/* In hand sizes. */
#define SPADE_RADIUS 3.5f
#define SPADE_RATE 5.0f /* a second */
#define DAM_RADIUS 1.8f
#define DAM_HEIGHT 4.0f
#define POUR_RADIUS 1.3f
#define POUR_SPEED 0.5f /* times sqrt(g radius), at which it wells up */

#define STALE_SECONDS 0.1 /* after which the heights are read again */
#define MARCH_STEPS 512

/* It waits for the GPU. What it finds reaches the water only as events, so replays do not. */
static const npy_array *recent_heights(struct effect *effect)
{
    water_state *state = effect->state;
    double age = (double)(effect->world->steps - state->heights_step) * effect->world->step;
    if (state->heights.values && age >= 0 && age < STALE_SECONDS)
        return &state->heights;
    free(state->heights.values);
    problem unused;
    state->heights_step = effect->world->steps;
    if (effect_read(effect, TARN_WATER_HEIGHT, &state->heights, &unused))
        return &state->heights;
    free(state->heights.values);
    state->heights.values = NULL;
    return NULL;
}

float water_height_at(struct effect *effect, const float point[2])
{
    const npy_array *heights =
        ((water_state *)effect->state)->is_on_land ? recent_heights(effect) : NULL;
    size_t index = 0;
    for (int axis = 1; axis >= 0 && heights; axis--) {
        float fraction = point[axis] / effect->world->live.domain[axis];
        if (!(fraction >= 0 && fraction < 1))
            return 0;
        size_t count = (size_t)heights->extent[1 - axis];
        index = index * count + (size_t)fminf(fraction * (float)count, (float)count - 1);
    }
    return heights ? heights->values[index] : 0;
}

static bool is_under_surface(struct effect *effect, view_ray ray, float along)
{
    vec3s point = glms_vec3_muladds(ray.direction, along, ray.start);
    return point.y < water_height_at(effect, (const float[]){point.x, -point.z});
}

/* On land it marches along the ray, as far as the domain's far side. */
bool water_pick(void *effect, const tarn_view *view, const float screen[2], float height,
                float position[2])
{
    struct effect *water = effect;
    const float *size = water->world->live.domain;
    view_ray ray;
    if (((water_state *)water->state)->is_on_land && tarn_view_ray(view, screen, &ray)) {
        float diagonal = hypotf(size[0], size[1]);
        float first = fmaxf(
            glms_vec3_distance(ray.start, point3(size[0] / 2, 0, -size[1] / 2)) - diagonal, 0);
        float stride = 2 * diagonal / MARCH_STEPS;
        for (int i = 0; i < MARCH_STEPS; i++) {
            float along = first + stride * (float)i;
            if (!is_under_surface(water, ray, along + stride))
                continue;
            for (int k = 1; k < 8; k++)
                along += is_under_surface(water, ray, along + ldexpf(stride, -k))
                             ? 0
                             : ldexpf(stride, -k);
            position[0] = ray.start.x + along * ray.direction.x;
            position[1] = -ray.start.z - along * ray.direction.z;
            return true;
        }
    }
    tarn_view raised = *view;
    matrix_store(glms_translate_y(matrix_load(view->view), height), raised.view);
    return tarn_water_pick(water->objects[0], &raised, screen, position);
}

bool water_brush(struct effect *effect, const struct gesture *gesture, problem *why)
{
    float scale = scene_shorter_side(&effect->world->live);
    for (const touch *piece = gesture->touches; piece < gesture->touches + gesture->touch_count;
         piece++) {
        drop_section *event =
            world_post(effect->world, &DROP_SECTION, piece->is_start ? NULL : piece->to, why);
        if (!event)
            return false;
        memcpy(event->params.position, piece->from, sizeof piece->from);
        event->params.radius = fmaxf(FINGER_RADIUS * gesture->brush.size * scale, 1e-6f);
        event->params.depth =
            fminf((piece->is_start ? TAP_DEPTH : FINGER_DEPTH) * gesture->brush.force * scale, 100);
    }
    return true;
}

/* A drip somewhere in a pool that has no fluid to stir it. */
bool water_autoplay(struct effect *effect, int turn, float seconds, problem *why)
{
    struct world *world = effect->world;
    if (world_fluid(world) || ((water_state *)effect->state)->is_on_land ||
        seconds >= (float)world->step)
        return true;
    random_stream random = random_start(turn, 0);
    touch drip = {.is_start = true};
    for (int axis = 0; axis < 2; axis++)
        drip.from[axis] = random_between(&random, 0.2f, 0.8f) * world->live.domain[axis];
    return water_brush(
        effect, &(struct gesture){.brush = brush_defaults(), .touches = &drip, .touch_count = 1},
        why);
}

static bool has_bed_model(struct effect *effect)
{
    return water_has_bed_model(effect->section);
}

static bool is_on_land(struct effect *effect)
{
    return has_bed_model(effect) && ((water_state *)effect->state)->is_on_land;
}

static bool post_dig(struct effect *effect, const brush_params *brush, const float from[2],
                     const float *to, float radius, float depth, problem *why)
{
    drop_section *event = world_post(effect->world, &DIG_SECTION, to, why);
    if (event) {
        memcpy(event->params.position, from, sizeof event->params.position);
        event->params.radius = radius * brush->size * water_hand_size(effect->world);
        event->params.depth =
            clamp_float(depth * brush->force * water_hand_size(effect->world), -100, 100);
    }
    return event != NULL;
}

/* The right button does the opposite. */
static bool use_spade(struct effect *effect, const struct gesture *gesture, float sign,
                      problem *why)
{
    float point[2];
    float depth = (gesture->is_secondary ? -sign : sign) * SPADE_RATE * (float)effect->world->step;
    return !world_pick(effect->world, &gesture->view, gesture->now, 0, point) ||
           post_dig(effect, &gesture->brush, point, NULL, SPADE_RADIUS, depth, why);
}

static bool dig(struct effect *effect, const struct gesture *gesture, problem *why)
{
    return use_spade(effect, gesture, 1, why);
}

static bool heap(struct effect *effect, const struct gesture *gesture, problem *why)
{
    return use_spade(effect, gesture, -1, why);
}

static bool dam(struct effect *effect, const struct gesture *gesture, problem *why)
{
    bool ok = true;
    for (const touch *piece = gesture->touches;
         ok && piece < gesture->touches + gesture->touch_count; piece++)
        ok =
            piece->is_start || post_dig(effect, &gesture->brush, piece->from, piece->to, DAM_RADIUS,
                                        gesture->is_secondary ? DAM_HEIGHT : -DAM_HEIGHT, why);
    return ok;
}

float water_pouring_flow(const struct world *world, const brush_params *brush, float *radius)
{
    *radius = POUR_RADIUS * brush->size * water_hand_size(world);
    float area = (float)PI * *radius * *radius;
    return fminf(POUR_SPEED * brush->force * sqrtf(9.81f * *radius) * area, 1e6f);
}

static bool pour(struct effect *effect, const struct gesture *gesture, problem *why)
{
    float point[2];
    if (!world_pick(effect->world, &gesture->view, gesture->now, 0, point))
        return true;
    spring_section *event = world_post(effect->world, &SPRING_SECTION, NULL, why);
    if (!event)
        return false;
    float flow = water_pouring_flow(effect->world, &gesture->brush, &event->params.radius);
    memcpy(event->params.position, point, sizeof point);
    event->params.flow = gesture->is_secondary ? -flow : flow;
    return true;
}

const effect_tool WATER_TOOLS[] = {
    {"pour", "hold the left button to pour, and the right to drain", has_bed_model, pour,
     "size force", false},
    {"dig", "hold the left button to dig, and the right to heap", is_on_land, dig, "size force",
     false},
    {"heap", "hold the left button to heap, and the right to dig", is_on_land, heap, "size force",
     false},
    {"dam", "left drag builds a dam, and right drag cuts a trench", is_on_land, dam, "size force",
     true},
    {0},
};
