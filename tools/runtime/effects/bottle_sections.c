/* [bottle]. */
#include "renderer/sets/layout.h"
#include "runtime/effects/bottle.h"
#include "runtime/effects/water.h"
#include "scene/settings.h"

#define MAX_BOTTLES 1024
#define ROW_GAP 0.7f /* radii between bottles that stand in a row */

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
    float height = params->shape == TARN_VESSEL_WINE    ? 7.5f * params->radius
                   : params->shape == TARN_VESSEL_FLASK ? 3 * params->radius
                                                        : tarn_bottle_defaults().height;
    set_default(section, "height", &params->height, fminf(height, 100));
}

/* Those with no position stand in a row: from the origin, or along the front of a pool. */
static void place_in_row(const struct scene *scene, bottle_section *bottle)
{
    float row_end = 0;
    for (const bottle_section *each = scene_first(scene, &BOTTLE_SECTION); each != bottle;
         each = each->base.next)
        row_end = fmaxf(row_end, each->place.position[0] + each->params.radius);
    const tarn_bottle_params *params = &bottle->params;
    vec3s place = GLMS_VEC3_ZERO_INIT;
    if (scene_first(scene, &WATER_SECTION)) {
        place = pool_standing_place(scene->domain, params->radius + params->glass_thickness);
        place.y += params->glass_thickness;
    }
    if (bottle->base.ordinal > 0)
        place.x = fmaxf(place.x, row_end + (1 + ROW_GAP) * params->radius);
    memcpy(bottle->place.position, place.raw, sizeof bottle->place.position);
}

static bool complete(struct scene *scene, struct section *section, problem *why)
{
    (void)why;
    bottle_section *bottle = (bottle_section *)section;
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
               SECTION_TABLE(bottle_section, place, placement_table)},
    .texts = {TEXT_KEY(bottle_section, mesh, TEXT_MESH,
                       "An OBJ file of the closed inner surface, in metres."),
              TEXT_KEY(bottle_section, foam_texture, TEXT_PICTURE,
                       "Red is the foam's brightness; it starts where green is least.")},
    .is_named = true,
    .limit = MAX_BOTTLES,
    .is_drawn = true,
    .camera_pitch = 15,
    .rest_placement = rest_placement,
    .is_live = true,
    .complete = complete,
    .derive = derive,
    .derived = DERIVED,
};
