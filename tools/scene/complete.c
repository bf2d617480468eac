/* How a scene's sections fit together, and the defaults that follow from other keys. */
#include "core/numeric.h"
#include "scene/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static int compare_sections(const void *first, const void *second)
{
    const section *a = *(section *const *)first;
    const section *b = *(section *const *)second;
    int order = a->type != b->type ? (int)a->type - (int)b->type : strcasecmp(a->name, b->name);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

static bool check_names(const scene *it, problem *why)
{
    section **sorted = malloc(((size_t)it->count + 1) * sizeof(section *));
    if (!sorted)
        return FAIL_MEMORY(why);
    for (int i = 0; i < it->count; i++)
        sorted[i] = it->sections[i];
    qsort(sorted, (size_t)it->count, sizeof(section *), compare_sections);

    bool ok = true;
    for (int i = 1; i < it->count && ok; i++) {
        const section *again = sorted[i];
        if (again->type == sorted[i - 1]->type && strcasecmp(again->name, sorted[i - 1]->name) == 0)
            ok = REFUSE(it, again, "", why, "[%s%s%.60s] is repeated: line %d already has it",
                        SECTION_KINDS[again->type].name, *again->name ? " " : "", again->name,
                        sorted[i - 1]->place);
    }
    free(sorted);
    return ok;
}

static bool is_flat(const scene *it)
{
    return it->single[SECTION_FLUID] || it->single[SECTION_WATER];
}

bool scene_has_liquid(const scene *it)
{
    return is_flat(it) || scene_has_solids(it);
}

bool scene_is_transparent(const scene *it)
{
    const tarn_ink_params *ink = scene_params(it, SECTION_INK);
    const tarn_rain_params *rain = scene_params(it, SECTION_RAIN);
    if (rain)
        return rain->transparent && (ink ? ink->transparent : !scene_has_liquid(it));
    return ink && ink->transparent;
}

static bool has_camera(const scene *it)
{
    return it->single[SECTION_WATER] || scene_has_solids(it);
}

static bool check_place_in_scene(const scene *it, const section *each, problem *why)
{
    const section_kind *kind = &SECTION_KINDS[each->type];
    if (kind->needs != SECTION_SCENE && !it->single[kind->needs])
        return REFUSE(it, each, "", why, "[%s] needs a [%s] section", kind->name,
                      SECTION_KINDS[kind->needs].name);
    if ((each->type == SECTION_CAMERA || each->type == SECTION_STAGE) && !has_camera(it))
        return REFUSE(it, each, "", why, "[%s] needs a [water], [bottle] or [sph] section",
                      kind->name);
    if ((each->type == SECTION_BOTTLE || each->type == SECTION_SPH) && is_flat(it))
        return REFUSE(it, each, "", why,
                      "[%s] has a stage of its own, and cannot go with [fluid] or [water]",
                      kind->name);
    if (each->type == SECTION_OBSTACLE && !is_flat(it))
        return REFUSE(it, each, "", why, "[obstacle] needs a [fluid] or [water] section");
    if (each->type == SECTION_RAIN && each->texts[0].text && scene_has_liquid(it))
        return REFUSE(
            it, each, "background", why,
            "the rest of the scene is behind the rain, so rain.background would not be seen");
    return true;
}

static bool check_company(const scene *it, problem *why)
{
    static const int MOST[SECTION_TYPE_COUNT] = {[SECTION_OBSTACLE] = TARN_MAX_OBSTACLES,
                                                 [SECTION_BOTTLE] = MAX_BOTTLES,
                                                 [SECTION_COLLIDER] = TARN_SPH_MAX_COLLIDERS};
    int counts[SECTION_TYPE_COUNT] = {0};
    for (int i = 0; i < it->count; i++) {
        const section *each = it->sections[i];
        if (!check_place_in_scene(it, each, why))
            return false;
        if (++counts[each->type] > MOST[each->type] && MOST[each->type] > 0)
            return REFUSE(it, each, "", why, "a scene may have at most %d %ss", MOST[each->type],
                          SECTION_KINDS[each->type].name);
    }
    if (scene_has_liquid(it) || it->single[SECTION_RAIN])
        return true;
    problem_set(why, EXIT_INPUT,
                "the scene has nothing in it: add [fluid], [water], [rain], [bottle] or [sph]");
    return scene_blame(it, 1, why);
}

static bool add_implied_sections(scene *it, problem *why)
{
    const bool implied[FIRST_NAMED_SECTION] = {[SECTION_SCENE] = true,
                                               [SECTION_INK] = it->single[SECTION_FLUID] &&
                                                               !it->single[SECTION_WATER],
                                               [SECTION_CAMERA] = has_camera(it),
                                               [SECTION_STAGE] = has_camera(it)};
    for (int type = 0; type < FIRST_NAMED_SECTION; type++) {
        if (implied[type] && !it->single[type] && !scene_add(it, (section_type)type, "", why))
            return false;
    }
    return true;
}

static bool load_files(const scene *it, section *each, problem *why)
{
    for (int i = 0; i < MAX_SECTION_TEXTS; i++) {
        const text_key *key = &SECTION_KINDS[each->type].texts[i];
        section_text *file = &each->texts[i];
        if (file->text && key->kind != TEXT_NAME &&
            !(key->kind == TEXT_MESH ? obj_load(file->text, &file->mesh, why)
                                     : image_load(file->text, &file->picture, why)))
            return scene_blame(it, section_place(each, key->key), why);
    }
    return true;
}

static void complete_rain(const scene *it, const section *rain)
{
    tarn_rain_params *params = rain->parts[0];
    const scene_settings *settings = scene_params(it, SECTION_SCENE);
    if (!section_gives(rain, "seed"))
        params->seed = settings->seed;
    /* What moves behind the glass is there to be seen. */
    if (!section_gives(rain, "blur") && scene_has_liquid(it))
        params->blur = 0.006f;
    if (!section_gives(rain, "mist") && scene_has_liquid(it))
        params->mist = 0.2f;
    if (!section_gives(rain, "street"))
        ((rain_view *)rain->parts[1])->street = !section_gives(rain, "background_color");
}

section *scene_add_rain(scene *it, problem *why)
{
    section *rain = scene_add(it, SECTION_RAIN, "", why);
    if (rain)
        complete_rain(it, rain);
    return rain;
}

static bool complete_event(const scene *it, const section *event, problem *why)
{
    event_span *span = event->parts[1];
    span->is_stroke = section_gives(event, "to");
    if (!section_gives(event, "until") && !SECTION_KINDS[event->type].pours)
        span->until = span->at;
    if (span->until < span->at)
        return REFUSE(it, event, "until", why, "until is %g, which is before at, %g", span->until,
                      span->at);
    if (event->type == SECTION_DROP && span->until > span->at && !span->is_stroke)
        return REFUSE(it, event, "until", why, "a drop with `until` is dragged, and needs `to`");
    return true;
}

/* What is not placed is in the middle. */
static void default_position(const scene *it, const section *each)
{
    float size[2];
    scene_domain(it, size);
    const tarn_rain_params *rain = scene_params(it, SECTION_RAIN);
    if (each->type == SECTION_WIPE && rain)
        memcpy(size, rain->size, sizeof size);
    section_key keys[MAX_SECTION_KEYS];
    for (int i = section_keys(each->type, keys) - 1; i >= 0; i--) {
        if (strcmp(keys[i].name, "position") == 0 && keys[i].row->count == 2 &&
            !each->key_places[i]) {
            tarn_param_set(keys[i].row, each->parts[0], 0, size[0] / 2);
            tarn_param_set(keys[i].row, each->parts[0], 1, size[1] / 2);
        }
    }
}

bool scene_complete(scene *it, problem *why)
{
    if (!check_names(it, why) || !check_company(it, why) || !add_implied_sections(it, why))
        return false;
    for (int i = 0; i < it->count; i++) {
        if (!load_files(it, it->sections[i], why))
            return false;
    }
    if (!(scene_has_solids(it) ? scene_complete_solid(it, why) : scene_complete_flat(it, why)))
        return false;
    if (it->single[SECTION_RAIN])
        complete_rain(it, it->single[SECTION_RAIN]);

    for (int i = 0; i < it->count; i++) {
        const section *each = it->sections[i];
        default_position(it, each);
        if ((each->type == SECTION_POSE || each->type == SECTION_HOLD) && !each->target)
            return REFUSE(it, each, "", why, "[%s] needs a [bottle] or [sph] section",
                          SECTION_KINDS[each->type].name);
        if (section_is_event(each->type) && !complete_event(it, each, why))
            return false;
    }
    const section *fluid = it->single[SECTION_FLUID];
    return scene_check_memory(it, -1, why) ||
           scene_blame(it, fluid ? section_place(fluid, "grid") : 1, why);
}
