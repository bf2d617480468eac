/* [bottle] and [cork]. */
#include "renderer/sets/layout.h"
#include "runtime/effects/bottle/bottle.h"
#include "runtime/effects/water/water.h"
#include "scene/settings.h"

#include <strings.h>

#define ROW_GAP 0.7f             /* radii between bottles that stand in a row */
#define MIN_PLAUSIBLE_SIZE 0.01f /* metres, along a vessel's longest side */
#define MAX_PLAUSIBLE_SIZE 0.75f

/* A liquid of another colour gets a top, a rim and foam to match. */
static void derive(const struct scene *scene, struct section *section)
{
    (void)scene;
    tarn_bottle_params *params = &((bottle_section *)section)->params;
    for (int i = 0; i < 3 && section_gives(section, "body_color"); i++) {
        float body = params->body_color[i];
        set_default(section, "top_color", &params->top_color[i], mix_float(body, 1, 0.3f));
        set_default(section, "rim_color", &params->rim_color[i], mix_float(body, 1, 0.5f));
        set_default(section, "foam_color", &params->foam_color[i], mix_float(body, 1, 0.85f));
    }
    float height = params->shape == TARN_VESSEL_WINE     ? 7.5f * params->radius
                   : params->shape == TARN_VESSEL_FLASK  ? 3 * params->radius
                   : params->shape == TARN_VESSEL_GOBLET ? 2.4f * params->radius
                   : params->shape == TARN_VESSEL_BOWL   ? 0.8f * params->radius
                                                         : tarn_bottle_defaults().height;
    set_default(section, "height", &params->height, fminf(height, 100));
}

static void warn_of_no_position(const struct scene *scene, const bottle_section *bottle)
{
    problem warning;
    problem_set(&warning, EXIT_DONE,
                "warning: a bottle with no position stands where a pool's edge would be, and land "
                "may cover that; give it a position");
    scene_blame_key(scene, &bottle->base, "position", &warning);
    problem_print(&warning);
}

/* Those with no position stand in a row: from the origin, or along the front of a pool. */
static void place_in_row(const struct scene *scene, bottle_section *bottle)
{
    float row_end = 0;
    for (const bottle_section *each = scene_first(scene, &BOTTLE_SECTION); each != bottle;
         each = each->base.next)
        row_end = fmaxf(row_end, each->place.position[0] + each->right);
    const tarn_bottle_params *params = &bottle->params;
    vec3s place = GLMS_VEC3_ZERO_INIT;
    if (scene_first(scene, &WATER_SECTION)) {
        place = pool_standing_place(scene->domain, params->radius + params->glass_thickness);
        place.y += params->glass_thickness;
        if (scene_has_land(scene))
            warn_of_no_position(scene, bottle);
    }
    if (bottle->base.ordinal > 0)
        place.x = fmaxf(place.x, row_end + ROW_GAP * params->radius + bottle->left);
    memcpy(bottle->place.position, place.raw, sizeof bottle->place.position);
}

/* A mesh in other units than metres would slosh as a lake does, or as a drop. */
static void warn_of_size(const struct scene *scene, const bottle_section *bottle, float length)
{
    if (section_gives(&bottle->base, "mesh_scale") ||
        (length >= MIN_PLAUSIBLE_SIZE && length <= MAX_PLAUSIBLE_SIZE))
        return;
    problem warning;
    problem_set(&warning, EXIT_DONE,
                "warning: %s is %.3g m long, which is %s for a vessel; mesh_scale = %.3g makes it "
                "0.2 m, and mesh_scale = 1 keeps it",
                bottle->mesh.text, length, length > MAX_PLAUSIBLE_SIZE ? "large" : "small",
                0.2 / length);
    scene_blame_key(scene, &bottle->base, "mesh", &warning);
    problem_print(&warning);
}

static bool measure_mesh(const struct scene *scene, bottle_section *bottle, problem *why)
{
    triangle_mesh mesh;
    bool ok = section_mesh(&bottle->mesh, &bottle->mesh_object, &bottle->frame, &mesh, why);
    aabb bounds = mesh_bounds(&mesh);
    mesh_free(&mesh);
    if (!ok)
        return scene_blame_key(scene, &bottle->base, "mesh_object", why);
    bottle->left = fmaxf(bottle->left, -bounds.min.x);
    bottle->right = fmaxf(bottle->right, bounds.max.x);
    if (glms_vec3_max(aabb_size(bounds)) > 0)
        warn_of_size(scene, bottle, glms_vec3_max(aabb_size(bounds)));
    return true;
}

static bool complete(struct scene *scene, struct section *section, problem *why)
{
    bottle_section *bottle = (bottle_section *)section;
    bottle->left = bottle->right = bottle->params.radius;
    if (bottle->mesh.file && !measure_mesh(scene, bottle, why))
        return false;
    inherit_seed(scene, section, &bottle->params.seed);
    if (!section_gives(section, "position"))
        place_in_row(scene, bottle);
    return true;
}

static placement rest_placement(const struct section *section)
{
    return ((const bottle_section *)section)->place;
}

static const derived_key DERIVED[] = {
    {"top_color", "body_color"}, {"rim_color", "body_color"}, {"foam_color", "body_color"},
    {"height", "shape"},         {"height", "radius"},        {0},
};

const section_kind BOTTLE_SECTION = {
    .name = "bottle",
    .help = "Liquid in a vessel, on a table or beside a pool.",
    .size = sizeof(bottle_section),
    .tables = {SECTION_TABLE(bottle_section, params, tarn_bottle_table),
               SECTION_TABLE(bottle_section, place, placement_table),
               SECTION_TABLE(bottle_section, frame, mesh_frame_table)},
    .texts = {TEXT_KEY(bottle_section, mesh, TEXT_MESH,
                       "A model of the vessel, whose hollow holds the liquid."),
              MESH_OBJECT_KEY(bottle_section),
              TEXT_KEY(bottle_section, foam_texture, TEXT_PICTURE,
                       "Replaces the foam's pattern. Red is its brightness, and it appears first "
                       "where green is least.")},
    .is_named = true,
    .limit = MAX_BOTTLES,
    .is_drawn = true,
    .camera_pitch = 15,
    .rest_placement = rest_placement,
    .stands = true,
    .is_live = true,
    .fixed_keys = "mesh_scale mesh_offset",
    .complete = complete,
    .derive = derive,
    .derived = DERIVED,
};

cork_shape bottle_cork(const bottle_section *bottle)
{
    static const float SHARES[TARN_VESSEL_BOWL + 1] = {[TARN_VESSEL_CYLINDER] = 0.9f,
                                                       [TARN_VESSEL_BOX] = 0.55f,
                                                       [TARN_VESSEL_FLASK] = TARN_BOTTLE_NECK,
                                                       [TARN_VESSEL_WINE] = TARN_BOTTLE_NECK,
                                                       [TARN_VESSEL_DECANTER] = TARN_BOTTLE_NECK};
    const tarn_bottle_params *params = &bottle->params;
    float plug = params->style == TARN_BOTTLE_TRACED ? params->cork_depth : 0;
    return (cork_shape){
        bottle->mesh.file ? 0 : SHARES[params->shape] * params->radius, params->height - plug,
        params->height + params->glass_thickness + 0.4f * fminf(params->radius, params->height)};
}

#define PARAMS cork_params
static const tarn_param CORK_ROWS[] = {
    {PARAM_BOOL(open, 1, "Pulls the cork out, or with `no` puts it back.")}};
LOCAL_TABLE(cork_table, "cork", CORK_ROWS)
#undef PARAMS

static bool complete_cork(struct scene *scene, struct section *section, problem *why)
{
    cork_section *cork = (cork_section *)section;
    const char *name = cork->target.text;
    const struct section *bottle = scene_first(scene, &BOTTLE_SECTION);
    if (!name && bottle && bottle->next)
        return REFUSE(scene, section, "", why, "[cork] needs a target, since there are %d bottles",
                      scene_count(scene, &BOTTLE_SECTION));
    while (name && bottle && strcasecmp(name, *bottle->name ? bottle->name : "bottle") != 0)
        bottle = bottle->next;
    cork->target_ordinal = bottle ? bottle->ordinal : 0;
    return bottle ||
           REFUSE(scene, section, "target", why,
                  "target is '%.60s', and the scene has no such bottle", name ? name : "");
}

const section_kind CORK_SECTION = {
    .name = "cork",
    .help = "Opens a bottle, or closes it.",
    EVENT_KIND(cork_section, cork_table, event_moment_table, EVENT_BRIEF),
    .texts = {TEXT_KEY(cork_section, target, TEXT_NAME,
                       "The name of a bottle. Needed only among several.")},
    .needs = &BOTTLE_SECTION,
    .complete = complete_cork,
};
