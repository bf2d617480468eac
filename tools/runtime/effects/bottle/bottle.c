/* Bottles in a world. Their section is in sections.c. */
#include "runtime/effects/bottle/bottle.h"

#include "runtime/effects/bottle/fit.h"
#include "runtime/pictures.h"

#include <stdlib.h>

DEFINE_LIBRARY_CALLS(bottle)

static tarn_status set_foam_texture(void *bottle, const gpu_field *picture)
{
    return tarn_bottle_set_foam_texture(bottle, picture->texture, picture->width, picture->height);
}

static bool set_mesh(const struct effect *effect, const bottle_section *bottle, problem *why)
{
    triangle_mesh mesh;
    bool ok = section_mesh(&bottle->mesh, &bottle->mesh_object, &bottle->frame, &mesh, why) &&
              succeeded(tarn_bottle_set_mesh(effect->objects[bottle->base.ordinal], mesh.positions,
                                             mesh.vertex_count, mesh.indices, mesh.triangle_count),
                        effect->world->context, why);
    mesh_free(&mesh);
    if (ok)
        return true;
    problem_place(why, "%s", bottle->mesh.text);
    return scene_blame(&effect->world->live, bottle->base.place, why);
}

static bool start(struct effect *effect, problem *why)
{
    for (const bottle_section *bottle = effect->section; bottle; bottle = bottle->base.next) {
        tarn_bottle *object = effect->objects[bottle->base.ordinal];
        if (!effect_send_picture(effect, &bottle->foam_texture, PICTURE_DATA, 0, set_foam_texture,
                                 object, why) ||
            (bottle->mesh.file && !set_mesh(effect, bottle, why)))
            return false;
        aabb bounds;
        tarn_bottle_get_bounds(object, bounds.min.raw, bounds.max.raw);
        if (bottle_cork(bottle).radius > 0 && !bottle->params.open)
            bounds.max.y += 0.4f * fminf(bottle->params.radius, bottle->params.height);
        bodies_set_bounds(&effect->world->bodies, bottle_body(effect, bottle->base.ordinal),
                          aabb_centre(bounds), glms_vec3_scale(aabb_size(bounds), 0.5f));
    }
    return succeeded(bottles_start_spill(effect), effect->world->context, why);
}

static void stop(struct effect *effect)
{
    bottles_state *state = effect->state;
    tarn_spill_destroy(state->spill);
    free(state->land.values);
}

static tarn_status move_cork(struct effect *effect, const event_section *event)
{
    const cork_section *cork = (const cork_section *)event;
    ((bottles_state *)effect->state)->corks[cork->target_ordinal] =
        cork->params.open ? CORK_OUT : CORK_IN;
    return TARN_OK;
}

/* A [cork] outranks the section's own key, which the live scene keeps as it was. */
static tarn_status follow_corks(struct effect *effect)
{
    tarn_status status = TARN_OK;
    for (const bottle_section *bottle = effect->section; bottle && !status;
         bottle = bottle->base.next) {
        tarn_bottle *object = effect->objects[bottle->base.ordinal];
        tarn_bottle_params params = {.struct_size = sizeof params};
        status = tarn_bottle_get_params(object, &params);
        if (!status && params.open != bottle_is_open(effect, bottle)) {
            params.open = !params.open;
            status = tarn_bottle_set_params(object, &params);
        }
    }
    return status;
}

static tarn_status follow_body(tarn_bottle *bottle, const struct body *body)
{
    float matrix[16];
    body_matrix(body, matrix);
    return (body->has_jumped ? tarn_bottle_teleport : tarn_bottle_move)(bottle, matrix);
}

static bool reset(struct effect *effect, problem *why)
{
    bottles_state *state = effect->state;
    memset(state->corks, CORK_AS_GIVEN, sizeof state->corks);
    free(state->land.values);
    state->land.values = NULL;
    if (state->spill)
        tarn_spill_reset(state->spill);
    tarn_status status = follow_corks(effect);
    for (int i = 0; i < effect->object_count && !status; i++) {
        tarn_bottle_reset(effect->objects[i]);
        status = follow_body(effect->objects[i], bottle_body(effect, i));
    }
    return succeeded(status, effect->world->context, why);
}

static tarn_status step(struct effect *effect)
{
    tarn_status status = follow_corks(effect);
    for (int i = 0; i < effect->object_count && !status; i++) {
        status = follow_body(effect->objects[i], bottle_body(effect, i));
        if (!status)
            status = tarn_bottle_step(effect->objects[i], effect->world->step);
    }
    return status ? status : bottles_step_spill(effect);
}

static bool is_still(struct effect *effect)
{
    const tarn_spill *spill = ((bottles_state *)effect->state)->spill;
    bool still = !spill || tarn_spill_activity(spill) == TARN_ASLEEP;
    for (int i = 0; i < effect->object_count && still; i++)
        still = tarn_bottle_activity(effect->objects[i]) == TARN_ASLEEP;
    return still;
}

static void archive_state(struct effect *effect, archive *stream)
{
    bottles_state *state = effect->state;
    for (int i = 0; i < effect->object_count; i++) {
        int32_t cork = state->corks[i];
        tarn_archive_int(stream, &cork, CORK_AS_GIVEN, CORK_OUT);
        state->corks[i] = (uint8_t)cork;
    }
    if (archive_is_loading(stream))
        tarn_archive_check(stream, follow_corks(effect),
                           tarn_context_error(effect->world->context));
    bottles_archive_spill(effect, stream);
}

static tarn_status draw_liquid(void *bottle, const render_background *behind, const tarn_view *view)
{
    tarn_bottle_inputs inputs = bottle_inputs_of(behind);
    return tarn_bottle_draw(bottle, &inputs, view);
}

static tarn_status draw_shadow(void *bottle, const tarn_view *from_light)
{
    return tarn_bottle_draw_shadow(bottle, from_light);
}

static tarn_status draw_caustics(void *bottle, const tarn_view *from_light, float floor_height)
{
    return tarn_bottle_draw_caustics(bottle, from_light, floor_height);
}

/* The mouth of a traced box is as wide as the box, so it gets a square cap. */
static void add_cork(frame_builder *builder, const bottle_section *bottle, mat4s model)
{
    static const float CORK_COLOR[] = HEX_COLOR(0xb98d5c);
    static const float CAP_COLOR[] = HEX_COLOR(0x2a2422);
    const tarn_bottle_params *params = &bottle->params;
    cork_shape cork = bottle_cork(bottle);
    float half_cap = params->radius + 1.6f * params->glass_thickness;
    if (params->shape == TARN_VESSEL_BOX && cork.low < params->height)
        frame_add_prop(builder, PROP_BOX, model, point3(0, (cork.low + cork.high) / 2, 0),
                       point3(half_cap, (cork.high - cork.low) / 2, half_cap), CAP_COLOR);
    else if (cork.radius > 0)
        frame_add_prop(builder, PROP_CORK, model, point3(0, cork.low, 0),
                       point3(cork.radius, cork.high - cork.low, cork.radius), CORK_COLOR);
}

static set_kind default_set(const struct scene *scene)
{
    (void)scene;
    return SET_TABLE;
}

static void draw(struct effect *effect, frame_builder *builder)
{
    frame_request_set(builder, SET_TABLE);
    for (const bottle_section *bottle = effect->section; bottle; bottle = bottle->base.next) {
        const struct body *body = bottle_body(effect, bottle->base.ordinal);
        mat4s model = tarn_pose_matrix(body->shown);
        frame_add_volume(builder,
                         (render_volume){.object = effect->objects[bottle->base.ordinal],
                                         .model = model,
                                         .bounds = {glms_vec3_sub(body->centre, body->half_size),
                                                    glms_vec3_add(body->centre, body->half_size)},
                                         .draw = draw_liquid,
                                         .draw_shadow = draw_shadow,
                                         .draw_caustics = draw_caustics});
        if (!bottle_is_open(effect, bottle))
            add_cork(builder, bottle, model);
    }
    bottles_draw_spill(effect, builder);
}

static bool add_stats(struct effect *effect, struct stats_line *line, problem *why)
{
    (void)why;
    double brimming = 0; /* heaped over a brim, and on its way out */
    for (const struct section *bottle = effect->section; bottle; bottle = bottle->next) {
        tarn_bottle_stats stats = tarn_bottle_get_stats(effect->objects[bottle->ordinal]);
        stats_line_add(line, bottle, "agitation", stats.agitation);
        stats_line_add(line, bottle, "foam", stats.foam);
        stats_line_add(line, bottle, "bubbles", stats.bubbles);
        stats_line_add(line, bottle, "frequency", stats.frequency);
        tarn_parcel contents = tarn_parcel_defaults();
        tarn_bottle_get_contents(effect->objects[bottle->ordinal], &contents);
        double volume = fminf(contents.volume, stats.capacity);
        brimming += contents.volume - volume;
        stats_line_add(line, bottle, "fill", volume / stats.capacity);
        stats_line_add(line, bottle, "volume", volume);
    }
    const tarn_spill *spill = ((bottles_state *)effect->state)->spill;
    tarn_spill_stats outside = spill ? tarn_spill_get_stats(spill) : (tarn_spill_stats){0};
    const struct section all = {.kind = &BOTTLE_SECTION, .name = ""};
    stats_line_add(line, &all, "spilled",
                   brimming + outside.falling + outside.puddled + outside.landed);
    stats_line_add(line, &all, "falling", brimming + outside.falling);
    return true;
}

static bool open_mesh(const char *path, char *overrides[MAX_FILE_OVERRIDES], problem *why)
{
    triangle_mesh mesh;
    mesh_frame frame;
    bool is_read = mesh_load(path, &mesh, why);
    bool is_fitted = is_read && bottle_fit_mesh(&mesh, &frame, why);
    mesh_free(&mesh);
    if (is_read && !is_fitted)
        problem_place(why, "%s", path);
    if (!is_fitted)
        return false;
    const float *offset = frame.mesh_offset;
    overrides[0] = string_format("bottle.red.mesh=%s", path);
    overrides[1] = string_format("bottle.red.mesh_scale=%g", frame.mesh_scale);
    overrides[2] = string_format("bottle.red.mesh_up=%s", MESH_UP_NAMES[frame.mesh_up]);
    overrides[3] =
        string_format("bottle.red.mesh_offset=%.7g %.7g %.7g", offset[0], offset[1], offset[2]);
    return (overrides[0] && overrides[1] && overrides[2] && overrides[3]) || FAIL_MEMORY(why);
}

static const field_kind FIELDS[] = {
    {.name = "plane", .field = TARN_BOTTLE_PLANE},
    {.name = "waves", .field = TARN_BOTTLE_WAVES},
    {0},
};

/* clang-format off */
static const preset PRESETS[] = {
    {"water", {{"style", "realistic"}, {"viscosity", "1e-6"}, {"fizz", "0"}, {"foam", "0.3"},
        {"body_color", "#d8f0f8"}, {"top_color", "#e8f6fa"}, {"foam_color", "#fff"}, {"glow", "0"}}},
    {"beer", {{"style", "realistic"}, {"viscosity", "2e-6"}, {"fizz", "0.7"}, {"foam", "3"},
        {"body_color", "#f0b030"}, {"top_color", "#f8d078"}, {"foam_color", "#fff6e0"}, {"glow", "0"}}},
    {"honey", {{"style", "realistic"}, {"viscosity", "7e-3"}, {"fizz", "0"}, {"foam", "0"},
        {"body_color", "#f09818"}, {"top_color", "#f6b858"}, {"foam_color", "#fde8c0"}, {"glow", "0"}}},
    {"cartoon", {{"style", "flat"}}},
    {0},
};
/* clang-format on */

const effect_type BOTTLE_EFFECT = {
    .sections = (const section_kind *const[]){&BOTTLE_SECTION, &CORK_SECTION, NULL},
    .library = &LIBRARY,
    .state_size = sizeof(bottles_state),
    .start = start,
    .stop = stop,
    .events = (const event_handler[]){{&CORK_SECTION, move_cork}, {0}},
    .reset = reset,
    .step = step,
    .is_still = is_still,
    .archive = archive_state,
    .interpolate = bottles_interpolate_spill,
    .draw = draw,
    .default_set = default_set,
    .has_volumes = true,
    .fields = FIELDS,
    .add_stats = add_stats,
    .grab = bottle_grab,
    .drag = bottle_drag,
    .tools = BOTTLE_TOOLS,
    .autoplay = bottle_autoplay,
    .hint = "left drag picks a bottle up, right drag tilts it, a click on its cork opens it",
    .presets = PRESETS,
    .opens = &(const file_handler){TEXT_MESH, "potion", open_mesh},
};
