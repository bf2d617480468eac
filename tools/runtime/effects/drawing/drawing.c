/* [wall], [erase] and [nozzle]. The walls are one mask, which obstacle.c adds to its list. */
#include "runtime/effects/drawing/drawing.h"

#include "runtime/effects/fluid/fluid.h"
#include "runtime/effects/obstacle.h"
#include "runtime/effects/water/water.h"
#include "runtime/pictures.h"

#include <stdlib.h>

#define RAMP_TEXELS 6.0f /* from a wall's outline to where the mask is black or white */
#define MAX_FLOW 1e6f    /* m³/s */
#define MIN_RADIUS 1.5f  /* texels */

/* clang-format off */
#define PARAMS mark_params
static const tarn_param MARK_ROWS[] = {
    {PARAM_POINT(position, "Where it is in the domain, or where its stroke starts.")},
    {PARAM(FLOAT, radius), {0.02}, {1e-6, 1e5}, {0.005, 0.2}, "m", "Half the width of the stroke."},
};
LOCAL_TABLE(mark_table, "wall", MARK_ROWS)
#undef PARAMS

#define PARAMS nozzle_flow
static const tarn_param FLOW_ROWS[] = {
    {PARAM(FLOAT, flow), {0}, {-MAX_FLOW, MAX_FLOW}, {-1, 1}, "m³/s", "How much water it adds, unless the model is ripples. Negative drains."},
};
LOCAL_TABLE(flow_table, "nozzle", FLOW_ROWS)
/* clang-format on */

static bool require_domain(struct scene *scene, struct section *section, problem *why)
{
    return scene->domain[0] > 0 ||
           REFUSE(scene, section, "", why, "[%s] needs a [fluid] or [water] section",
                  section->kind->name);
}

bool has_free_obstacle_slot(const struct scene *scene)
{
    return scene_count(scene, &OBSTACLE_SECTION) < TARN_MAX_OBSTACLES;
}

static bool complete_wall(struct scene *scene, struct section *section, problem *why)
{
    return require_domain(scene, section, why) &&
           (has_free_obstacle_slot(scene) ||
            REFUSE(scene, section, "", why,
                   "the walls count as one obstacle, and the scene has %d already",
                   TARN_MAX_OBSTACLES));
}

const section_kind WALL_SECTION = {
    .name = "wall",
    .help =
        "A post, or with `to` a wall, which stands until it is erased. There may be any number.",
    EVENT_KIND(mark_section, mark_table, event_stroke_table, EVENT_BRIEF),
    .is_drawing = true,
    .complete = complete_wall,
};

const section_kind ERASE_SECTION = {
    .name = "erase",
    .help = "Rubs out the walls and the nozzles at a point, or along a stroke.",
    EVENT_KIND(mark_section, mark_table, event_stroke_table, EVENT_BRIEF),
    .is_drawing = true,
    .complete = require_domain,
};

const section_kind NOZZLE_SECTION = {
    .name = "nozzle",
    .help =
        "An emitter and a spring that pours until it is erased, or another takes its place. The "
        "last " TEXT_OF(MAX_NOZZLES) " are kept.",
    .size = sizeof(nozzle_section),
    .is_named = true,
    .timing = EVENT_BRIEF,
    .tables = {SECTION_TABLE(nozzle_section, params, tarn_splat_table),
               SECTION_TABLE(nozzle_section, water, flow_table),
               SECTION_TABLE(nozzle_section, event.span, event_moment_table)},
    .is_drawing = true,
    .complete = require_domain,
};

static void stop(struct effect *effect)
{
    free(((drawing_state *)effect->state)->walls.pixels);
}

static bool reset(struct effect *effect, problem *why)
{
    (void)why;
    drawing_state *state = effect->state;
    stop(effect);
    *state = (drawing_state){.version = state->version + 1};
    return true;
}

typedef struct capsule {
    vec2s from, to;
    float radius;
} capsule;

static capsule capsule_of(const struct effect *effect, const event_section *event)
{
    mark_params mark = ((const mark_section *)event)->params;
    capsule shape = {.radius = mark.radius};
    event_path(&event->span, world_now(effect->world), mark.position, shape.to.raw);
    memcpy(shape.from.raw, mark.position, sizeof mark.position);
    return shape;
}

static float capsule_distance(const capsule *shape, vec2s point)
{
    vec2s axis = glms_vec2_sub(shape->to, shape->from);
    vec2s offset = glms_vec2_sub(point, shape->from);
    float along =
        clamp_float(glms_vec2_dot(offset, axis) / fmaxf(glms_vec2_norm2(axis), 1e-20f), 0, 1);
    return glms_vec2_distance(offset, glms_vec2_scale(axis, along)) - shape->radius;
}

/* The union of the walls and the capsule, or their difference. */
static void paint(struct effect *effect, capsule shape, bool adds)
{
    drawing_state *state = effect->state;
    const float *domain = effect->world->live.domain;
    const int size[] = {state->walls.width, state->walls.height};
    const vec2s texel = {{domain[0] / (float)size[0], domain[1] / (float)size[1]}};
    float ramp = RAMP_TEXELS * texel.x;
    shape.radius = fmaxf(shape.radius, MIN_RADIUS * texel.x);
    int low[2];
    int high[2];
    for (int axis = 0; axis < 2; axis++) {
        float least = fminf(shape.from.raw[axis], shape.to.raw[axis]) - shape.radius - ramp;
        float most = fmaxf(shape.from.raw[axis], shape.to.raw[axis]) + shape.radius + ramp;
        low[axis] = (int)clamp_float(least / texel.raw[axis], 0, (float)size[axis]);
        high[axis] = (int)clamp_float(most / texel.raw[axis] + 1, 0, (float)size[axis]);
    }
    for (int y = low[1]; y < high[1]; y++) {
        for (int x = low[0]; x < high[0]; x++) {
            uint8_t *pixel = state->walls.pixels[(size[1] - 1 - y) * size[0] + x];
            vec2s point = {{((float)x + 0.5f) * texel.x, ((float)y + 0.5f) * texel.y}};
            int outside = (int)lroundf(
                127.5f * (1 + clamp_float(capsule_distance(&shape, point) / ramp, -1, 1)));
            int value = adds ? max_int(pixel[0], 255 - outside) : min_int(pixel[0], outside);
            state->is_stale = state->is_stale || value != pixel[0];
            memset(pixel, value, 3);
        }
    }
}

static bool create_walls(struct effect *effect, problem *why)
{
    image *walls = &((drawing_state *)effect->state)->walls;
    int32_t size[2];
    fit_grid(size, effect->world->live.domain[0], effect->world->live.domain[1], WALL_TEXELS, 2);
    if (!image_allocate(walls, size[0], size[1], why))
        return false;
    for (size_t i = 0; i < image_area(walls); i++)
        memcpy(walls->pixels[i], (const uint8_t[]){0, 0, 0, 255}, 4);
    return true;
}

static tarn_status add_wall(struct effect *effect, const event_section *event)
{
    problem why;
    if (!((drawing_state *)effect->state)->walls.pixels && !create_walls(effect, &why))
        return tarn_fail(tarn_gpu_error(effect->world->context), TARN_ERROR_MEMORY,
                         "no memory for walls");
    paint(effect, capsule_of(effect, event), true);
    return TARN_OK;
}

static void remove_nozzles(drawing_state *state, const capsule *shape)
{
    int kept = 0;
    for (int i = 0; i < state->nozzle_count; i++) {
        const float *position = state->nozzles[i].splat.position;
        if (capsule_distance(shape, (vec2s){{position[0], position[1]}}) > 0)
            state->nozzles[kept++] = state->nozzles[i];
    }
    state->nozzle_count = kept;
}

static tarn_status erase(struct effect *effect, const event_section *event)
{
    drawing_state *state = effect->state;
    capsule shape = capsule_of(effect, event);
    if (state->walls.pixels)
        paint(effect, shape, false);
    remove_nozzles(state, &shape);
    return TARN_OK;
}

static tarn_status add_nozzle(struct effect *effect, const event_section *event)
{
    drawing_state *state = effect->state;
    const nozzle_section *added = (const nozzle_section *)event;
    vec2s place = {{added->params.position[0], added->params.position[1]}};
    remove_nozzles(state, &(capsule){place, place, added->params.radius / 2});
    if (state->nozzle_count == MAX_NOZZLES)
        memmove(state->nozzles, state->nozzles + 1, (size_t)--state->nozzle_count * sizeof(nozzle));
    state->nozzles[state->nozzle_count++] = (nozzle){added->params, added->water.flow};
    return TARN_OK;
}

static tarn_status upload_walls(struct effect *effect)
{
    drawing_state *state = effect->state;
    tarn_gpu_pool_release(&effect->pictures);
    state->texture = picture_upload(&effect->pictures, &state->walls, PICTURE_MASK, 0);
    state->is_stale = false;
    state->version++;
    return tarn_gpu_pool_check(&effect->pictures);
}

/* The scene's own springs come first, if there are more than the water can have. */
static tarn_status pour(struct world *world, const nozzle *from)
{
    struct effect *water = world_effect(world, &WATER_SECTION);
    water_state *springs = water ? water->state : NULL;
    if (springs && from->flow != 0 && springs->spring_count < TARN_WATER_MAX_SPRINGS) {
        tarn_spring *spring = &springs->springs[springs->spring_count++];
        *spring = tarn_spring_defaults();
        memcpy(spring->position, from->splat.position, sizeof spring->position);
        spring->radius = from->splat.radius;
        spring->flow = from->flow;
    }
    return world_fluid(world) ? fluid_pour(world, &from->splat, world->step) : TARN_OK;
}

static tarn_status before_step(struct effect *effect)
{
    const drawing_state *state = effect->state;
    tarn_status status = state->is_stale ? upload_walls(effect) : TARN_OK;
    for (int i = 0; i < state->nozzle_count && !status; i++)
        status = pour(effect->world, &state->nozzles[i]);
    return status;
}

static bool is_still(struct effect *effect)
{
    return ((const drawing_state *)effect->state)->nozzle_count == 0;
}

static void archive_walls(struct effect *effect, archive *stream)
{
    drawing_state *state = effect->state;
    problem why;
    if (!state->walls.pixels)
        create_walls(effect, &why);
    if (!state->walls.pixels) {
        tarn_fail(&stream->error, TARN_ERROR_MEMORY, "no memory for walls");
        return;
    }
    tarn_archive_expect(stream, "the size of the walls' mask",
                        (const int32_t[]){state->walls.width, state->walls.height}, 2);
    archive_span span = tarn_archive_span(stream, image_area(&state->walls));
    for (size_t i = 0; span.output && i < image_area(&state->walls); i++)
        span.output[i] = state->walls.pixels[i][0];
    for (size_t i = 0; span.input && i < image_area(&state->walls); i++)
        memset(state->walls.pixels[i], span.input[i], 3);
    if (span.input)
        tarn_archive_check(stream, upload_walls(effect),
                           tarn_context_error(effect->world->context));
}

static void archive_state(struct effect *effect, archive *stream)
{
    drawing_state *state = effect->state;
    bool has_walls = state->texture.texture != 0;
    tarn_archive_bool(stream, &has_walls);
    if (archive_is_loading(stream))
        reset(effect, NULL);
    if (has_walls && tarn_archive_require(stream, has_free_obstacle_slot(&effect->world->live)))
        archive_walls(effect, stream);
    tarn_archive_int(stream, &state->nozzle_count, 0, MAX_NOZZLES);
    for (nozzle *each = state->nozzles; each < state->nozzles + state->nozzle_count; each++) {
        if (stream->input)
            each->splat = tarn_splat_defaults();
        tarn_archive_params(stream, tarn_splat_table(), &each->splat);
        tarn_archive_floats(stream, &each->flow, 1, MAX_FLOW);
    }
}

const effect_type DRAWING_EFFECT = {
    .sections = (const section_kind *const[]){&WALL_SECTION, &ERASE_SECTION, &NOZZLE_SECTION, NULL},
    .companion_of = {&FLUID_SECTION, &WATER_SECTION},
    .state_size = sizeof(drawing_state),
    .stop = stop,
    .reset = reset,
    .events =
        (const event_handler[]){
            {&WALL_SECTION, add_wall}, {&ERASE_SECTION, erase}, {&NOZZLE_SECTION, add_nozzle}, {0}},
    .before_step = before_step,
    .is_still = is_still,
    .archive = archive_state,
    .tools = DRAWING_TOOLS,
};
