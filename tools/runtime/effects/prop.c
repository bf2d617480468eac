/* [prop]: a user's mesh, which is only drawn. */
#include "renderer/bounds.h"
#include "runtime/pictures.h"
#include "runtime/world.h"
#include "scene/mesh_keys.h"
#include "scene/settings.h"

#include <stdlib.h>

#define MAX_PROPS 256

typedef struct prop_params {
    uint32_t struct_size;
    float color[3];
    float roughness, metalness;
    int32_t materials, framed;
} prop_params;

typedef struct prop_section {
    struct section base;
    prop_params params;
    placement place;
    mesh_frame frame;
    section_text mesh, mesh_object, texture;
} prop_section;

/* Props share what they can: each points to the first that has the same. */
typedef struct prop_item {
    render_model model;
    gpu_field *pictures;
    model_look look;
} prop_item;

/* clang-format off */
#define PARAMS prop_params
static const tarn_param PROP_ROWS[] = {
    {PARAM_COLOR(color, 1, 1, 1, "Multiplies its own colours.")},
    {PARAM(FLOAT, roughness), {-1}, {-1, 1}, {0, 1}, "", "From 0, a mirror, to 1. Below 0 it is the materials' own."},
    {PARAM(FLOAT, metalness), {-1}, {-1, 1}, {0, 1}, "", "1 for a metal. Below 0 it is the materials' own."},
    {PARAM_BOOL(materials, 1, "Uses the file's materials and textures.")},
    {PARAM_BOOL(framed, 1, "The camera keeps it in view, and the table lies under it. Turn it off for scenery.")},
};
LOCAL_TABLE(prop_table, "prop", PROP_ROWS)
/* clang-format on */

static placement rest_placement(const struct section *section)
{
    return ((const prop_section *)section)->place;
}

static bool complete(struct scene *scene, struct section *section, problem *why)
{
    const prop_section *prop = (const prop_section *)section;
    if (!prop->mesh.file)
        return REFUSE(scene, section, "", why, "[prop] needs a mesh");
    const problem *flaw = &prop->mesh.file->mesh.material_problem;
    if (prop->params.materials && flaw->status)
        return REFUSE(scene, section, "mesh", why,
                      "%s: %.1500s; `materials = no` draws it without them", prop->mesh.text,
                      flaw->text);
    return require_3d(scene, section, why);
}

static const section_kind PROP_SECTION = {
    .name = "prop",
    .help = "A mesh with its materials. It is drawn and casts shadows, and no liquid feels it.",
    .size = sizeof(prop_section),
    .tables = {SECTION_TABLE(prop_section, params, prop_table),
               SECTION_TABLE(prop_section, place, placement_table),
               SECTION_TABLE(prop_section, frame, mesh_frame_table)},
    .texts = {TEXT_KEY(prop_section, mesh, TEXT_MODEL, "An OBJ, glTF, GLB, FBX, PLY or STL file."),
              TEXT_KEY(prop_section, mesh_object, TEXT_NAME,
                       "The object, group or node of the mesh to use; else all."),
              TEXT_KEY(prop_section, texture, TEXT_PICTURE, "Takes the place of its colour maps.")},
    .is_named = true,
    .limit = MAX_PROPS,
    .rest_placement = rest_placement,
    .is_attached = true,
    .is_live = true,
    .fixed_keys = "materials framed",
    .complete = complete,
};

static bool is_same_object(const prop_section *a, const prop_section *b)
{
    const char *first = a->mesh_object.text;
    const char *second = b->mesh_object.text;
    return first && second ? strcmp(first, second) == 0 : first == second;
}

static model_look borrow_look(const struct effect *effect, const prop_section *prop)
{
    const prop_item *items = effect->state;
    model_look look = {0};
    for (const prop_section *other = effect->section; other != prop; other = other->base.next) {
        const model_look *theirs = &items[other->base.ordinal].look;
        if (other->mesh.file == prop->mesh.file && is_same_object(prop, other))
            look.model = theirs->model;
        if (other->mesh.file == prop->mesh.file && prop->params.materials && theirs->pictures)
            look.pictures = theirs->pictures;
        if (other->texture.file == prop->texture.file)
            look.color_map = theirs->color_map;
    }
    return look;
}

static bool upload(struct effect *effect, const prop_section *prop, prop_item *item, problem *why)
{
    const triangle_mesh *whole = &prop->mesh.file->mesh;
    item->look = borrow_look(effect, prop);
    if (!item->look.model) {
        triangle_mesh chosen;
        bool ok = mesh_extract(whole, prop->mesh_object.text, glms_mat4_identity(), &chosen, why);
        if (ok)
            item->model = model_upload(&effect->pictures, whole, &chosen);
        mesh_free(&chosen);
        if (!ok)
            return false;
        item->look.model = &item->model;
    }
    if (!item->look.pictures && prop->params.materials)
        item->look.pictures = item->pictures = model_upload_pictures(&effect->pictures, whole);
    return succeeded(tarn_gpu_pool_check(&effect->pictures), effect->world->context, why) &&
           (item->look.color_map ||
            effect_keep_picture(effect, &prop->texture, PICTURE_COLOR, &item->look.color_map, why));
}

static bool start(struct effect *effect, problem *why)
{
    body_list *bodies = &effect->world->bodies;
    for (const prop_section *prop = effect->section; prop; prop = prop->base.next) {
        prop_item *item = (prop_item *)effect->state + prop->base.ordinal;
        if (!upload(effect, prop, item, why)) {
            problem_place(why, "%s", prop->mesh.text);
            return scene_blame(&effect->world->live, prop->base.place, why);
        }
        aabb extent = item->look.model->extent;
        bounds box =
            bounds_transformed((bounds){extent.min, extent.max}, mesh_frame_matrix(&prop->frame));
        if (prop->params.framed)
            bodies_set_bounds(bodies, bodies_find(bodies, &PROP_SECTION, prop->base.ordinal),
                              bounds_centre(box), bounds_half_size(box));
    }
    return true;
}

static void stop(struct effect *effect)
{
    prop_item *items = effect->state;
    for (int i = 0; i < MAX_PROPS; i++) {
        model_free(&items[i].model);
        free(items[i].pictures);
    }
}

static void draw(struct effect *effect, frame_builder *builder)
{
    const prop_item *items = effect->state;
    render_frame *frame = &builder->frame;
    for (const prop_section *prop = effect->section; prop; prop = prop->base.next) {
        const struct body *body =
            bodies_find(&effect->world->bodies, &PROP_SECTION, prop->base.ordinal);
        mat4s model = glms_mat4_mul(tarn_pose_matrix(body->now), mesh_frame_matrix(&prop->frame));
        frame_add_prop(builder, PROP_MODEL, model, GLMS_VEC3_ZERO, GLMS_VEC3_ONE,
                       prop->params.color);
        if (builder->is_out_of_memory)
            return;
        model_look *look = &frame->props[frame->prop_count - 1].look;
        *look = items[prop->base.ordinal].look;
        look->roughness = prop->params.roughness;
        look->metalness = prop->params.metalness;
        frame->has_models = true;
    }
}

const effect_type PROP_EFFECT = {
    .sections = (const section_kind *const[]){&PROP_SECTION, NULL},
    .state_size = sizeof(prop_item[MAX_PROPS]),
    .start = start,
    .stop = stop,
    .draw = draw,
};
