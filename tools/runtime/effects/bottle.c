/* Bottles in a world. Their section is in bottle_sections.c. */
#include "runtime/effects/bottle.h"

#include "runtime/effects/bottle_fit.h"
#include "runtime/pictures.h"

#define TILT_PER_WIDTH 540.0f /* degrees, for a drag across the window */
#define TILT_PER_NOTCH 20.0f
#define TILT_LIFT 0.6f /* of its half height, while it is tilted */
#define SHAKE_SECONDS 2.6f

DEFINE_LIBRARY_CALLS(bottle)

static struct body *body_of(const struct effect *effect, int ordinal)
{
    return bodies_find(&effect->world->bodies, &BOTTLE_SECTION, ordinal);
}

/* How far its cork stands above its glass; 0 if it has none. */
static float cork_height(const bottle_section *bottle)
{
    const tarn_bottle_params *params = &bottle->params;
    return bottle->mesh.file || params->shape == TARN_VESSEL_SPHERE
               ? 0
               : 0.4f * fminf(params->radius, params->height);
}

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
        if (!effect_give_picture(effect, &bottle->foam_texture, PICTURE_DATA, 0, set_foam_texture,
                                 object, why) ||
            (bottle->mesh.file && !set_mesh(effect, bottle, why)))
            return false;
        aabb bounds;
        tarn_bottle_get_bounds(object, bounds.min.raw, bounds.max.raw);
        bounds.max.y += cork_height(bottle);
        bodies_set_bounds(&effect->world->bodies, body_of(effect, bottle->base.ordinal),
                          aabb_centre(bounds), glms_vec3_scale(aabb_size(bounds), 0.5f));
    }
    return true;
}

static tarn_status follow_body(tarn_bottle *bottle, const struct body *body)
{
    float matrix[16];
    body_matrix(body, matrix);
    return (body->has_jumped ? tarn_bottle_teleport : tarn_bottle_move)(bottle, matrix);
}

static bool reset(struct effect *effect, problem *why)
{
    tarn_status status = TARN_OK;
    for (int i = 0; i < effect->object_count && !status; i++) {
        tarn_bottle_reset(effect->objects[i]);
        status = follow_body(effect->objects[i], body_of(effect, i));
    }
    return succeeded(status, effect->world->context, why);
}

static tarn_status step(struct effect *effect)
{
    tarn_status status = TARN_OK;
    for (int i = 0; i < effect->object_count && !status; i++) {
        status = follow_body(effect->objects[i], body_of(effect, i));
        if (!status)
            status = tarn_bottle_step(effect->objects[i], effect->world->step);
    }
    return status;
}

static bool is_still(struct effect *effect)
{
    bool still = true;
    for (int i = 0; i < effect->object_count && still; i++)
        still = tarn_bottle_activity(effect->objects[i]) == TARN_ASLEEP;
    return still;
}

static tarn_status draw_liquid(void *bottle, const render_background *behind, const tarn_view *view)
{
    tarn_bottle_inputs inputs = tarn_bottle_inputs_defaults();
    inputs.background = behind->color;
    inputs.defocus = behind->defocus;
    inputs.edge_rays = behind->quality == QUALITY_HIGH ? 4 : 1;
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

static void add_cork(frame_builder *builder, const bottle_section *bottle, mat4s model)
{
    static const float COLOR[] = HEX_COLOR(0xb98d5c);
    const tarn_bottle_params *params = &bottle->params;
    bool has_neck = params->shape == TARN_VESSEL_FLASK || params->shape == TARN_VESSEL_WINE;
    float share = has_neck ? TARN_BOTTLE_NECK : params->shape == TARN_VESSEL_BOX ? 0.55f : 0.9f;
    float radius = share * params->radius;
    float height = cork_height(bottle) + params->glass_thickness;
    float plug = params->style == TARN_BOTTLE_TRACED ? params->stopper_depth : 0;
    frame_add_prop(builder, PROP_CORK, model, point3(0, params->height - plug, 0),
                   point3(radius, height + plug, radius), COLOR);
}

static set_kind usual_set(const struct scene *scene)
{
    (void)scene;
    return SET_TABLE;
}

static void draw(struct effect *effect, frame_builder *builder)
{
    frame_ask_for_set(builder, SET_TABLE);
    for (const bottle_section *bottle = effect->section; bottle; bottle = bottle->base.next) {
        const struct body *body = body_of(effect, bottle->base.ordinal);
        mat4s model = tarn_pose_matrix(body->now);
        frame_add_volume(builder,
                         (render_volume){.object = effect->objects[bottle->base.ordinal],
                                         .model = model,
                                         .low = glms_vec3_sub(body->centre, body->half_size),
                                         .high = glms_vec3_add(body->centre, body->half_size),
                                         .draw = draw_liquid,
                                         .draw_shadow = draw_shadow,
                                         .draw_caustics = draw_caustics});
        if (cork_height(bottle) > 0)
            add_cork(builder, bottle, model);
    }
}

static bool add_figures(struct effect *effect, struct figures *figures, problem *why)
{
    (void)why;
    for (const struct section *bottle = effect->section; bottle; bottle = bottle->next) {
        tarn_bottle_stats stats = tarn_bottle_get_stats(effect->objects[bottle->ordinal]);
        figures_add(figures, bottle, "agitation", stats.agitation);
        figures_add(figures, bottle, "foam", stats.foam);
        figures_add(figures, bottle, "bubbles", stats.bubbles);
        figures_add(figures, bottle, "frequency", stats.frequency);
    }
    return true;
}

static bool grab(struct effect *effect, const struct gesture *gesture, struct grip *grip)
{
    for (int i = 0; i < effect->object_count; i++) {
        vec3s met;
        if (!tarn_bottle_pick(effect->objects[i], &gesture->view, gesture->now, met.raw))
            continue;
        struct body *body = body_of(effect, i);
        float distance = glms_vec3_distance(met, gesture->ray.start);
        if (!grip->body || distance < grip->distance)
            *grip = (struct grip){.distance = distance,
                                  .body = body,
                                  .point = glms_vec3_sub(met, vector_load(body->offset.position)),
                                  .takes_wheel = !gesture->is_secondary};
    }
    return grip->body != NULL;
}

/* The left button carries it in the plane that faces the eye, and the right one tilts it. */
static bool drag(struct effect *effect, struct gesture *gesture, problem *why)
{
    const struct grip *grip = &gesture->grip;
    const float *view = gesture->view.view;
    float degrees = -TILT_PER_NOTCH * gesture->wheel;
    vec3s offset;
    if (!gesture->is_secondary &&
        gesture_meets_plane(gesture, grip->point, point3(view[2], view[6], view[10]), &offset)) {
        offset = glms_vec3_sub(offset, grip->point);
    } else {
        offset = point3(0, TILT_LIFT * grip->body->half_size.y, 0);
        degrees += TILT_PER_WIDTH * (gesture->now[0] - gesture->start[0]);
    }
    return world_post_hold(effect->world, grip->body, offset,
                           glms_vec3_scale(gesture->forward, degrees), why);
}

/* Shakes one bottle after another. */
static bool autoplay(struct effect *effect, int turn, float seconds, problem *why)
{
    const struct body *body = body_of(effect, (3 * turn + 3) % effect->object_count);
    float vigour = sinf((float)PI / SHAKE_SECONDS * seconds);
    float reach = body->half_size.x * vigour;
    vec3s offset =
        point3(0.7f * reach * sinf(14 * seconds), reach * (1.6f + 0.4f * sinf(23 * seconds)), 0);
    return seconds > SHAKE_SECONDS ||
           world_post_hold(effect->world, body, offset,
                           point3(0, 0, 40 * vigour * sinf(3.5f * seconds)), why);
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
    .sections = (const section_kind *const[]){&BOTTLE_SECTION, NULL},
    .library = &LIBRARY,
    .start = start,
    .reset = reset,
    .step = step,
    .is_still = is_still,
    .draw = draw,
    .usual_set = usual_set,
    .has_volumes = true,
    .fields = FIELDS,
    .figures = add_figures,
    .grab = grab,
    .drag = drag,
    .autoplay = autoplay,
    .hint = "left drag picks a bottle up, right drag tilts it",
    .presets = PRESETS,
    .opens = &(const file_handler){TEXT_MESH, "potion", open_mesh},
};
