/* [collider]: a solid that the particles meet. */
#include "runtime/effects/sph/sph.h"

static const char *const MATERIALS[] = {"paint", "stone", "wood", "metal", "tiles",
                                        "peel",  "own",   "none", NULL};

/* clang-format off */
#define PARAMS collider_look
static const tarn_param LOOK_ROWS[] = {
    {PARAM_CHOICE(material, FINISH_PAINT, MATERIALS,
        "What it looks like. Peel is an apple's, and none is not drawn. Own is the mesh's material, and the "
        "default if there is one. A height map's default is stone.")},
    {PARAM_COLOR(color, 0xe2 / 255.0f, 0x57 / 255.0f, 0x2b / 255.0f,
        "The colour that it is drawn in. The default follows the material.")},
};
LOCAL_TABLE(look_table, "collider", LOOK_ROWS)
/* clang-format on */

static placement rest_placement(const struct section *section)
{
    const tarn_collider *collider = section_params(section);
    placement place = {0};
    memcpy(place.position, collider->position, sizeof place.position);
    memcpy(place.rotation, collider->rotation_degrees, sizeof place.rotation);
    return place;
}

static void default_look(collider_section *collider)
{
    static const float COLORS[][3] = {[FINISH_STONE] = HEX_COLOR(0x7c7a72),
                                      [FINISH_WOOD] = HEX_COLOR(0xd9ae74),
                                      [FINISH_METAL] = HEX_COLOR(0xd8d8da),
                                      [FINISH_TILES] = HEX_COLOR(0xe4e8e6),
                                      [FINISH_PEEL] = {1, 1, 1},
                                      [MATERIAL_OWN] = {1, 1, 1},
                                      [MATERIAL_NONE] = {0}};
    collider_look *look = &collider->look;
    if (!section_gives(&collider->base, "material") && collider->height_map.file)
        look->material = FINISH_STONE;
    if (!section_gives(&collider->base, "material") && collider->mesh.file &&
        collider->mesh.file->mesh.picture_count > 0 &&
        !collider->mesh.file->mesh.material_problem.status)
        look->material = MATERIAL_OWN;
    if (!section_gives(&collider->base, "color") && look->material != FINISH_PAINT)
        memcpy(look->color, COLORS[look->material], sizeof look->color);
}

/* A file implies its shape, and the shape needs the file. */
static bool check_file(const struct scene *scene, collider_section *collider, int shape,
                       const char *key, const section_text *text, problem *why)
{
    const struct section *section = &collider->base;
    if (text->file && !section_gives(section, "shape"))
        collider->params.shape = shape;
    return (text->file != NULL) == (collider->params.shape == shape) ||
           REFUSE(scene, section, text->file ? key : "shape", why,
                  "shape = %s and %s = FILE go together, and this has only one of them", key, key);
}

static bool check_height_map(const struct scene *scene, const collider_section *collider,
                             problem *why)
{
    const struct section *section = &collider->base;
    const image *picture = text_picture(&collider->height_map);
    for (const collider_section *other = scene_first(scene, &COLLIDER_SECTION); other != collider;
         other = other->base.next) {
        if (other->height_map.file && other->height_map.file != collider->height_map.file)
            return REFUSE(scene, section, "height_map", why,
                          "a scene's colliders share one height map, and %.200s came first",
                          other->height_map.text);
    }
    if (collider->params.density > 0)
        return REFUSE(scene, section, "density", why, "a height map cannot move freely");
    return (min_int(picture->width, picture->height) >= 2 &&
            max_int(picture->width, picture->height) <= TARN_SPH_MAX_HEIGHT_MAP_SIDE) ||
           REFUSE(scene, section, "height_map", why, "%.200s is %dx%d; allowed is 2 to %d a side",
                  collider->height_map.text, picture->width, picture->height,
                  TARN_SPH_MAX_HEIGHT_MAP_SIDE);
}

static bool complete(struct scene *scene, struct section *section, problem *why)
{
    collider_section *collider = (collider_section *)section;
    const tarn_collider *params = &collider->params;
    if (collider->mesh.file && collider->height_map.file)
        return REFUSE(scene, section, "height_map", why,
                      "a collider has a mesh or a height map, not both");
    if (!check_file(scene, collider, TARN_COLLIDER_MESH, "mesh", &collider->mesh, why) ||
        !check_file(scene, collider, TARN_COLLIDER_HEIGHT_MAP, "height_map", &collider->height_map,
                    why) ||
        (collider->height_map.file && !check_height_map(scene, collider, why)))
        return false;
    bool has_velocity = glms_vec3_norm(vector_load(params->velocity)) > 0;
    if (params->density == 0 &&
        (has_velocity || glms_vec3_norm(vector_load(params->spin_degrees)) > 0))
        return REFUSE(
            scene, section, has_velocity ? "velocity" : "spin_degrees", why,
            "only a collider with a density starts with a velocity; poses move the others");
    default_look(collider);
    if (collider->look.material != MATERIAL_OWN)
        return true;
    if (!collider->mesh.file)
        return REFUSE(scene, section, "material", why, "only a mesh has its own material");
    const problem *error = &collider->mesh.file->mesh.material_problem;
    return !error->status ||
           REFUSE(scene, section, "material", why, "%s: %.1500s", collider->mesh.text, error->text);
}

const section_kind COLLIDER_SECTION = {
    .name = "collider",
    .help = "A solid that the particles meet. Poses move it. With a density it is free, after its "
            "poses end.",
    .size = sizeof(collider_section),
    .tables = {SECTION_TABLE(collider_section, params, tarn_collider_table),
               SECTION_TABLE(collider_section, look, look_table),
               SECTION_TABLE(collider_section, frame, mesh_frame_table)},
    .texts =
        {TEXT_KEY(collider_section, mesh, TEXT_MODEL,
                  "The solid's model. A closed one is solid, and an open one is a thin wall."),
         MESH_OBJECT_KEY(collider_section),
         TEXT_KEY(
             collider_section, height_map, TEXT_PICTURE,
             "The height of its top, from black at the bottom of `size` to white at the top.")},
    .hidden_keys = "mesh",
    .is_named = true,
    .limit = TARN_SPH_MAX_COLLIDERS,
    .needs = &SPH_SECTION,
    .rest_placement = rest_placement,
    .is_attached = true,
    .fixed_keys = "velocity spin_degrees mesh_scale mesh_offset",
    .complete = complete,
};
