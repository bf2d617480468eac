/* [prop]: a user's mesh, which is only drawn. */
#include "geometry/aabb.h"
#include "runtime/models.h"
#include "runtime/pictures.h"
#include "scene/mesh_keys.h"
#include "scene/settings.h"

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

/* clang-format off */
#define PARAMS prop_params
static const tarn_param PROP_ROWS[] = {
    {PARAM_COLOR(color, 1, 1, 1, "Multiplies its own colours.")},
    {PARAM(FLOAT, roughness), {-1}, {-1, 1}, {0, 1}, "",
        "How rough its surface is, from 0, a mirror, to 1. Below 0 it is the materials' own."},
    {PARAM(FLOAT, metalness), {-1}, {-1, 1}, {0, 1}, "",
        "How metallic it is, from 0 to 1. Below 0 it is the materials' own."},
    {PARAM_BOOL(materials, 1, "Uses the file's materials and textures.")},
    {PARAM_BOOL(framed, 1,
        "Keeps it in the camera's view, with the table under it. Turn it off for scenery.")},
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
    const problem *error = &prop->mesh.file->mesh.material_problem;
    if (prop->params.materials && error->status)
        return REFUSE(scene, section, "mesh", why,
                      "%s: %.1500s; `materials = no` draws it without them", prop->mesh.text,
                      error->text);
    return require_3d(scene, section, why);
}

static const section_kind PROP_SECTION = {
    .name = "prop",
    .help = "A mesh with its materials. It is drawn and casts shadows, and no liquid feels it.",
    .size = sizeof(prop_section),
    .tables = {SECTION_TABLE(prop_section, params, prop_table),
               SECTION_TABLE(prop_section, place, placement_table),
               SECTION_TABLE(prop_section, frame, mesh_frame_table)},
    .texts = {TEXT_KEY(prop_section, mesh, TEXT_MODEL, "The model to draw, with its materials."),
              MESH_OBJECT_KEY(prop_section),
              TEXT_KEY(prop_section, texture, TEXT_PICTURE,
                       "A picture that replaces its colour maps.")},
    .is_named = true,
    .limit = MAX_PROPS,
    .rest_placement = rest_placement,
    .stands = true,
    .is_attached = true,
    .is_live = true,
    .fixed_keys = "materials framed",
    .complete = complete,
};

static bool upload(struct effect *effect, const prop_section *prop, problem *why)
{
    cached_model *items = effect->state;
    uint32_t *color_map = &items[prop->base.ordinal].look.color_map;
    if (!models_upload(effect, items, prop->base.ordinal,
                       (model_source){&prop->mesh, &prop->mesh_object, prop->params.materials},
                       why))
        return false;
    for (const prop_section *other = effect->section; other != prop; other = other->base.next) {
        if (other->texture.file == prop->texture.file)
            *color_map = items[other->base.ordinal].look.color_map;
    }
    return *color_map ||
           effect_upload_picture(effect, &prop->texture, PICTURE_COLOR, color_map, why);
}

static bool start(struct effect *effect, problem *why)
{
    body_list *bodies = &effect->world->bodies;
    for (const prop_section *prop = effect->section; prop; prop = prop->base.next) {
        const cached_model *item = (cached_model *)effect->state + prop->base.ordinal;
        if (!upload(effect, prop, why)) {
            problem_place(why, "%s", prop->mesh.text);
            return scene_blame(&effect->world->live, prop->base.place, why);
        }
        aabb extent = item->look.model->extent;
        aabb box = aabb_transformed(extent, mesh_frame_matrix(&prop->frame));
        if (prop->params.framed)
            bodies_set_bounds(bodies, bodies_find(bodies, &PROP_SECTION, prop->base.ordinal),
                              aabb_centre(box), aabb_half_size(box));
    }
    return true;
}

static void stop(struct effect *effect)
{
    models_free(effect->state, MAX_PROPS);
}

static void draw(struct effect *effect, frame_builder *builder)
{
    const cached_model *items = effect->state;
    for (const prop_section *prop = effect->section; prop; prop = prop->base.next) {
        const struct body *body =
            bodies_find(&effect->world->bodies, &PROP_SECTION, prop->base.ordinal);
        mat4s model = glms_mat4_mul(tarn_pose_matrix(body->shown), mesh_frame_matrix(&prop->frame));
        model_look look = items[prop->base.ordinal].look;
        look.roughness = prop->params.roughness;
        look.metalness = prop->params.metalness;
        frame_add_model(builder, model, prop->params.color, look);
    }
}

const effect_type PROP_EFFECT = {
    .sections = (const section_kind *const[]){&PROP_SECTION, NULL},
    .state_size = sizeof(cached_model[MAX_PROPS]),
    .start = start,
    .stop = stop,
    .draw = draw,
};
