#include "scene/environment.h"

#include <stdlib.h>
#include <string.h>

#define SHARED_KEYS "sun_direction sun_color sun_strength sky_color sky_strength"
#define SKY_KEYS "time_of_day latitude_degrees clouds haze cloud_seed"
#define DEFAULT_BLOOM 0.04f

static section_key key_named(const section_kind *kind, const char *name)
{
    section_key key = {0};
    problem unused;
    section_find_key(kind, name, &key, &unused);
    return key;
}

/* Copies the value of the key of that name. */
static void copy_value(struct section *target, const struct section *source, const char *name)
{
    section_key to = key_named(target->kind, name);
    section_key from = key_named(source->kind, name);
    section_copy_value(target, &to, source, &from);
}

bool environment_sets(const struct section *section, const section_key *key)
{
    return kind_is_3d(section->kind) && key_is_listed(SHARED_KEYS, key->name) &&
           !section_place_at(section, key->index);
}

void environment_apply(const struct scene *scene, struct section *section)
{
    section_key keys[MAX_SECTION_KEYS];
    for (int i = kind_is_3d(section->kind) ? section_keys(section->kind, keys) : 0; i-- > 0;) {
        if (environment_sets(section, &keys[i]))
            copy_value(section, scene_first(scene, &ENVIRONMENT_SECTION), keys[i].name);
    }
}

/* The section whose value holds for the scene: one given by --set, or else the environment, or
 * else the first in the schema's order. */
static const struct section *find_source(const struct scene *scene,
                                         const struct section *environment, const char *name)
{
    const struct section *source = environment;
    for (int i = 0; i < scene->schema.count; i++) {
        const struct section *section = scene->lists[i].first;
        int place = section && kind_is_3d(section->kind) ? section_key_place(section, name) : 0;
        int best = section_key_place(source, name);
        if (place != 0 && (best == 0 || (place < 0 && best > 0)))
            source = section;
    }
    return source;
}

/* The other sections then follow it, but for those that the file gives another value. */
static void gather_value(struct scene *scene, struct section *environment, const section_key *key)
{
    const struct section *source = find_source(scene, environment, key->name);
    int place = section_key_place(source, key->name);
    if (source != environment)
        copy_value(environment, source, key->name);
    section_set_place(environment, key->index, place);

    for (int i = 0; i < scene->schema.count; i++) {
        if (!kind_is_3d(scene->schema.kinds[i]))
            continue;
        section_key own = key_named(scene->schema.kinds[i], key->name);
        for (struct section *section = scene->lists[i].first; section; section = section->next) {
            if ((place < 0 && section->ordinal == 0) ||
                section_values_match(section, &own, environment, key))
                section_set_place(section, own.index, 0);
        }
    }
}

/* The first track that is keyed under another of the key's names moves to the environment. */
static void gather_keyframes(struct scene *scene, const section_key *key)
{
    const struct section *owner = NULL;
    for (int i = 0; i < scene->keyframe_count; i++) {
        if (scene->keyframes[i].key.row == key->row)
            return;
    }
    for (int i = 0; i < scene->keyframe_count; i++) {
        keyframe *value = &scene->keyframes[i];
        const struct section *first = scene_first(scene, value->target);
        if (!first || !kind_is_3d(first->kind) || strcmp(value->key.name, key->name) != 0 ||
            first != scene_find(scene, value->target, value->target_name) ||
            !environment_sets(first, &value->key) || (owner && owner != first))
            continue;
        owner = first;
        value->target = &ENVIRONMENT_SECTION;
        value->target_name[0] = '\0';
        value->key = *key;
    }
}

static bool is_given_or_keyed(const struct scene *scene, const struct section *section,
                              const section_key *key)
{
    for (int i = 0; i < scene->keyframe_count; i++) {
        if (scene->keyframes[i].key.row == key->row)
            return true;
    }
    return section_place_at(section, key->index) != 0;
}

static bool check_panorama(const struct scene *scene, const environment_section *environment,
                           problem *why)
{
    const image *picture = text_picture(&environment->file);
    if (!picture)
        return true;
    return abs(picture->width - 2 * picture->height) <= 2 + picture->width / 50 ||
           REFUSE(scene, &environment->base, "file", why,
                  "%s is %dx%d; an environment must be an equirectangular panorama, twice as wide "
                  "as it is high",
                  environment->file.text, picture->width, picture->height);
}

/* An environment is meant to look like a photograph. */
static void set_stage_defaults(struct scene *scene)
{
    stage_section *stage = scene_edit(scene, &STAGE_SECTION);
    set_default(&stage->base, "bloom", &stage->params.bloom, DEFAULT_BLOOM);
    if (!section_gives(&stage->base, "tone_curve") && !stage->background.text)
        stage->params.tone_curve = CURVE_FILMIC;
}

static bool complete(struct scene *scene, struct section *section, problem *why)
{
    environment_section *environment = (environment_section *)section;
    if (!require_3d(scene, section, why) || !check_panorama(scene, environment, why))
        return false;
    section_key keys[MAX_SECTION_KEYS];
    for (int i = 0, count = section_keys(section->kind, keys); i < count; i++) {
        if (key_is_listed(SHARED_KEYS, keys[i].name)) {
            gather_value(scene, section, &keys[i]);
            gather_keyframes(scene, &keys[i]);
        } else if (key_is_listed(SKY_KEYS, keys[i].name) &&
                   is_given_or_keyed(scene, section, &keys[i]) && !section_gives(section, "sky")) {
            environment->params.sky = SKY_PHYSICAL;
        }
    }
    if (environment->params.sky != SKY_PLAIN || environment->file.text)
        set_stage_defaults(scene);
    for (int i = 0; i < scene->count; i++)
        environment_apply(scene, scene->sections[i]);
    return true;
}

const section_kind ENVIRONMENT_SECTION = {
    .name = "environment",
    .help = "What lights everything that is drawn in 3D, and is seen behind it.",
    .size = sizeof(environment_section),
    .tables = {SECTION_TABLE(environment_section, params, environment_params_table)},
    .texts = {TEXT_KEY(
        environment_section, file, TEXT_PANORAMA,
        "An equirectangular picture, best in HDR, in place of the `sky`. The sun is found in it.")},
    .is_live = true,
    .complete = complete,
};

const section_kind POINT_LIGHT_SECTION = {
    .name = "point_light",
    .help = "A point light. It casts no shadows.",
    .size = sizeof(point_light_section),
    .tables = {SECTION_TABLE(point_light_section, params, tarn_point_light_table)},
    .is_named = true,
    .limit = TARN_MAX_POINT_LIGHTS,
    .is_live = true,
    .complete = require_3d,
};
