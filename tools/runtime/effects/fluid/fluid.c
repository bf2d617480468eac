/* The 2D fluid in a world. Its sections are in sections.c. */
#include "runtime/effects/fluid/fluid.h"

#include "core/random.h"
#include "runtime/fields.h"
#include "runtime/pictures.h"
#include "scene/keyframes.h"

#define BRUSH_RADIUS 0.035f /* of the domain's shorter side */
#define BRUSH_DRAG 0.8f     /* the fraction of the pointer's speed that the fluid takes */
#define BRUSH_DYE 1.5f
#define HUE_PER_PRESS 0.2
#define HUE_PER_LENGTH 0.04
#define MAX_POURS 32.0f /* of an emitter in a step */
#define AUTOPLAY_SECONDS 1.5f

typedef struct fluid_state {
    double hue;
    ink_layer viewer; /* shows one field in place of the scene, if it has an ink */
} fluid_state;

DEFINE_LIBRARY_CALLS(fluid)

static tarn_status set_picture(void *fluid, const gpu_field *picture)
{
    return tarn_fluid_set_picture(fluid, picture->texture, picture->width, picture->height);
}

typedef struct picture_job {
    tarn_fluid *fluid;
    const picture_section *section;
} picture_job;

static tarn_status add_picture(void *user, const gpu_field *picture)
{
    const picture_job *job = user;
    tarn_picture placed = job->section->params;
    placed.texture = picture->texture;
    placed.texture_size[0] = picture->width;
    placed.texture_size[1] = picture->height;
    placed.delay = (float)job->section->entry.at;
    return tarn_fluid_add_picture(job->fluid, &placed);
}

static bool start(struct effect *effect, problem *why)
{
    const fluid_section *fluid = effect->section;
    const color_list *colors = &fluid->listed_colors;
    const float *domain = effect->world->live.domain;
    picture_job job = {effect->objects[0], scene_first(&effect->world->live, &PICTURE_SECTION)};
    bool ok =
        succeeded(tarn_fluid_set_palette(job.fluid, (const float *)colors->srgb, colors->count),
                  effect->world->context, why) &&
        effect_send_picture(effect, &fluid->picture, PICTURE_COLOR, domain[0] / domain[1],
                            set_picture, job.fluid, why);
    for (; job.section && ok; job.section = job.section->base.next)
        ok = effect_send_picture(effect, &job.section->file, PICTURE_COLOR, 0, add_picture, &job,
                                 why);
    return ok;
}

static void stop(struct effect *effect)
{
    tarn_ink_destroy(((fluid_state *)effect->state)->viewer.ink);
}

static bool reset(struct effect *effect, problem *why)
{
    (void)why;
    tarn_fluid_reset(effect->objects[0]);
    return true;
}

tarn_status fluid_pour(struct world *world, const tarn_splat *emitter, double seconds)
{
    tarn_splat splat = *emitter;
    splat.velocity[0] *= (float)seconds;
    splat.velocity[1] *= (float)seconds;
    splat.amount *= (float)seconds;
    return tarn_fluid_splat(world_fluid(world), &splat);
}

/* One that moves further than its radius in a step pours at several places, so as to leave a line.
 */
static tarn_status pour_keyed(struct effect *effect, const event_section *event)
{
    struct world *world = effect->world;
    tarn_splat splat = ((const splat_section *)event)->params;
    key_track path = keyframes_track(&world->live, &event->base, "position");
    double start = world_script_time(world);
    double seconds = fmin(event->span.until, world_time(world) + world->step) -
                     fmax(event->span.at, world_time(world));
    float end[2] = {splat.position[0], splat.position[1]};
    track_sample(path, start + world->step, end);
    float radii = hypotf(end[0] - splat.position[0], end[1] - splat.position[1]) / splat.radius;
    int count = (int)fminf(1 + radii, MAX_POURS);
    tarn_status status = TARN_OK;
    for (int i = 0; i < count && seconds > 0 && !status; i++) {
        track_sample(path, start + world->step * (i + 0.5) / count, splat.position);
        status = fluid_pour(world, &splat, seconds / count);
    }
    return status;
}

static tarn_status add_splat(struct effect *effect, const event_section *event)
{
    const event_span *span = &event->span;
    tarn_fluid *fluid = effect->objects[0];
    tarn_splat splat = ((const splat_section *)event)->params;
    step_time now = world_now(effect->world);
    float end[2];
    event_path(span, now, splat.position, end);
    if (span->is_stroke)
        return tarn_fluid_stroke(fluid, &splat, end);
    if (event->base.kind == &SPLAT_SECTION && span->until == span->at)
        return tarn_fluid_splat(fluid, &splat);
    if (event->base.keyframe_count > 0)
        return pour_keyed(effect, event);
    bool starts = now.index == step_index_at(span->at, now.length);
    return starts ? tarn_fluid_emit(fluid, &splat, span->until - span->at) : TARN_OK;
}

static tarn_status step(struct effect *effect)
{
    return tarn_fluid_step(effect->objects[0], effect->world->step);
}

static bool is_still(struct effect *effect)
{
    return tarn_fluid_activity(effect->objects[0]) == TARN_ASLEEP;
}

static void set_view(struct effect *effect, int view)
{
    ink_layer *viewer = &((fluid_state *)effect->state)->viewer;
    tarn_ink_params params = tarn_ink_defaults();
    params.show = view - 1;
    memcpy(params.size, effect->world->live.domain, sizeof params.size);
    tarn_ink_destroy(viewer->ink);
    viewer->ink = view > 0 ? tarn_ink_create(effect->world->context, &params, NULL) : NULL;
    viewer->fluid = effect->objects[0];
}

static void draw(struct effect *effect, frame_builder *builder)
{
    fluid_state *state = effect->state;
    if (state->viewer.ink)
        frame_set_ink(builder, &state->viewer);
}

static bool add_stats(struct effect *effect, struct stats_line *line, problem *why)
{
    array_summary speed;
    array_summary divergence;
    array_summary dye;
    if (!effect_summarize(effect, TARN_FLUID_VELOCITY, &speed, why) ||
        !effect_summarize(effect, TARN_FLUID_DIVERGENCE, &divergence, why) ||
        !effect_summarize(effect, TARN_FLUID_DYE, &dye, why))
        return false;
    const float *domain = effect->world->live.domain;
    double area = (double)domain[0] * domain[1];
    stats_line_add(line, effect->section, "energy", area * speed.squares / speed.count / 2);
    stats_line_add(line, effect->section, "max_speed", speed.largest);
    stats_line_add(line, effect->section, "divergence",
                   sqrt(divergence.squares / divergence.count));
    stats_line_add(line, effect->section, "dye", area * dye.sum / dye.count);
    return true;
}

/* `hue` moves on by HUE_PER_PRESS from one colour to the next. */
static void choose_color(const fluid_section *fluid, const brush_params *brush, double hue,
                         float color[3])
{
    if (brush && brush->palette == BRUSH_ONE_COLOR)
        memcpy(color, brush->color, sizeof brush->color);
    else if (brush && brush->palette >= BRUSH_FIRST_PALETTE)
        tarn_palette_color((tarn_palette)(brush->palette - BRUSH_FIRST_PALETTE), hue, color);
    else if (fluid->listed_colors.count > 0)
        tarn_color_list_at(&fluid->listed_colors, hue / HUE_PER_PRESS, color);
    else
        tarn_palette_color((tarn_palette)fluid->params.palette, hue, color);
}

void fluid_next_color(struct effect *effect, const brush_params *brush, float color[3])
{
    fluid_state *state = effect->state;
    state->hue += HUE_PER_PRESS;
    choose_color(effect->section, brush, state->hue, color);
}

/* The left button adds dye, and the right one only stirs. */
static bool brush(struct effect *effect, const struct gesture *gesture, problem *why)
{
    const fluid_section *fluid = effect->section;
    fluid_state *state = effect->state;
    float scale = scene_shorter_side(&effect->world->live);
    for (const touch *piece = gesture->touches; piece < gesture->touches + gesture->touch_count;
         piece++) {
        if (piece->is_start && gesture->is_secondary)
            continue;
        splat_section *event =
            world_post(effect->world, &SPLAT_SECTION, piece->is_start ? NULL : piece->to, why);
        if (!event)
            return false;
        tarn_splat *splat = &event->params;
        float length = hypotf(piece->to[0] - piece->from[0], piece->to[1] - piece->from[1]);
        for (int axis = 0; axis < 2; axis++) {
            float heading = length > 0 ? (piece->to[axis] - piece->from[axis]) / length : 0;
            splat->position[axis] = piece->from[axis];
            splat->velocity[axis] = clamp_float(
                BRUSH_DRAG * gesture->brush.force * gesture->speed * heading, -1000, 1000);
        }
        splat->radius = fmaxf(BRUSH_RADIUS * gesture->brush.size * scale, 1e-6f);
        splat->amount = gesture->is_secondary ? 0 : BRUSH_DYE;
        if (!gesture->is_secondary)
            state->hue += piece->is_start ? HUE_PER_PRESS : HUE_PER_LENGTH * length / scale;
        choose_color(fluid, &gesture->brush, state->hue, splat->color);
    }
    return true;
}

/* A curved stroke across the domain, unless the fluid keeps moving by itself. */
static bool autoplay(struct effect *effect, int turn, float seconds, problem *why)
{
    const fluid_section *fluid = effect->section;
    if (fluid->params.stir > 0 || fluid->params.left == TARN_EDGE_INFLOW ||
        seconds > AUTOPLAY_SECONDS)
        return true;
    const float *size = effect->world->live.domain;
    float dt = (float)effect->world->step;
    random_stream random = random_start(turn, 0);
    float bend = random_between(&random, -4, 4);
    float heading = random_between(&random, 0, 2 * (float)PI);
    float ends[2][2];
    for (int end = 0; end < 2; end++) {
        float along = (seconds + (float)end * dt) / AUTOPLAY_SECONDS - 0.5f;
        float angle = heading + bend * along;
        ends[end][0] = size[0] * (0.5f + 0.75f * along * cosf(angle));
        ends[end][1] = size[1] * (0.5f + 0.75f * along * sinf(angle) + 0.1f * cosf(3 * heading));
    }
    splat_section *event = world_post(effect->world, &SPLAT_SECTION, ends[1], why);
    if (!event)
        return false;
    tarn_splat *splat = &event->params;
    for (int axis = 0; axis < 2; axis++) {
        splat->position[axis] = ends[0][axis];
        splat->velocity[axis] = 0.7f * (ends[1][axis] - ends[0][axis]) / dt;
    }
    splat->radius = 0.04f * fminf(size[0], size[1]);
    splat->amount = fluid_has_pictures(&effect->world->live) ? 0 : 1;
    choose_color(fluid, NULL, heading + 0.2 * seconds / AUTOPLAY_SECONDS, splat->color);
    return true;
}

static bool open_picture(const char *path, char *overrides[MAX_FILE_OVERRIDES], problem *why)
{
    overrides[0] = string_format("fluid.picture=%s", path);
    return overrides[0] || FAIL_MEMORY(why);
}

static const field_kind FIELDS[] = {
    {.name = "u", .field = TARN_FLUID_U},
    {.name = "v", .field = TARN_FLUID_V},
    {.name = "velocity", .field = TARN_FLUID_VELOCITY},
    {.name = "pressure", .field = TARN_FLUID_PRESSURE},
    {.name = "divergence", .field = TARN_FLUID_DIVERGENCE},
    {.name = "dye", .field = TARN_FLUID_DYE},
    {.name = "solid", .field = TARN_FLUID_SOLID},
    {0},
};

/* clang-format off */
static const preset PRESETS[] = {
    {"water", {{"viscosity", "0"}, {"vorticity", "4"}, {"velocity_fade", "0.25"}, {"buoyancy", "0"}}},
    {"smoke", {{"viscosity", "0"}, {"vorticity", "14"}, {"velocity_fade", "0.2"}, {"buoyancy", "0.5"}}},
    {"syrup", {{"viscosity", "0.004"}, {"vorticity", "0"}, {"velocity_fade", "0.8"}, {"buoyancy", "0"}}},
    {0},
};

const effect_type FLUID_EFFECT = {
    .sections = (const section_kind *const[]){&FLUID_SECTION, &SPLAT_SECTION, &EMITTER_SECTION, &PICTURE_SECTION, NULL},
    .library = &LIBRARY,
    .state_size = sizeof(fluid_state),
    .start = start,
    .stop = stop,
    .reset = reset,
    .events = (const event_handler[]){{&SPLAT_SECTION, add_splat}, {&EMITTER_SECTION, add_splat}, {0}},
    .step = step,
    .is_still = is_still,
    .draw = draw,
    .fields = FIELDS,
    .add_stats = add_stats,
    .brush = brush,
    .brush_keys = "size force palette color",
    .autoplay = autoplay,
    .hint = "left drag adds dye, right drag stirs",
    .presets = PRESETS,
    .opens = &(const file_handler){TEXT_PICTURE, "marble", open_picture},
    .views = (const char *const[]){"the scene", "dye", "velocity", "pressure", "divergence", "curl", NULL},
    .set_view = set_view,
    .grids = (const coarsenable_grid[]){{"grid", 48}, {"dye_grid", 128}, {0}},
};
/* clang-format on */
