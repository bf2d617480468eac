#include "scene/keyframes.h"

#include "scene/event.h"
#include "scene/settings.h"
#include "scene/value.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum key_ease {
    EASE_LINEAR,
    EASE_SMOOTH
} key_ease;

typedef struct key_params {
    uint32_t struct_size;
    int32_t ease;
    double at;
} key_params;

typedef struct key_section {
    struct section base;
    key_params params;
} key_section;

#define PARAMS key_params
static const char *const EASES[] = {"linear", "smooth", NULL};
static const tarn_param KEY_ROWS[] = {
    {PARAM_TIME(at, 0, "When the values hold.")},
    {PARAM_CHOICE(ease, EASE_LINEAR, EASES, "How they are reached from the key before.")},
};
LOCAL_TABLE(key_table, "key", KEY_ROWS)

const section_kind KEY_SECTION = {
    .name = "key",
    .help = "A keyframe. Its other lines are like `camera.yaw = 30`.",
    .size = sizeof(key_section),
    .tables = {SECTION_TABLE(key_section, params, key_table)},
    .is_named = true,
};

static const key_params *timing_of(const keyframe *value)
{
    return section_params(value->frame);
}

double keyframe_time(const keyframe *value)
{
    return timing_of(value)->at;
}

static bool is_live(const section_kind *kind)
{
    return kind->is_live;
}

static bool find_target(const struct scene *scene, const dotted_name *name, keyframe *value,
                        problem *why)
{
    const section_kind *kind = schema_find(&scene->schema, name->kind);
    if (!kind || !kind->is_live) {
        char kinds[256];
        schema_list(&scene->schema, is_live, false, kinds, sizeof kinds);
        return FAIL(why, EXIT_INPUT, "'%.60s' cannot be keyed; allowed are the keys of %s",
                    name->kind, kinds);
    }
    value->target = kind;
    if (!section_find_key(kind, name->key, &value->key, why))
        return false;
    return (key_is_in_first_table(kind, &value->key) &&
            !key_is_listed(kind->fixed_keys, value->key.name)) ||
           FAIL(why, EXIT_INPUT, "%s.%s cannot change while a scene runs", kind->name,
                value->key.name);
}

static bool parse_numbers(keyframe *value, const char *text, problem *why)
{
    tarn_param row = *value->key.row;
    double storage[COUNT_OF(value->numbers)];
    row.offset = 0;
    if (!value_parse(value->target->name, &row, text, storage, why))
        return false;
    for (uint32_t i = 0; i < row.count; i++)
        value->numbers[i] = tarn_param_get(&row, storage, i);
    return true;
}

static bool have_one_target(const keyframe *a, const keyframe *b)
{
    return a->target == b->target && strcasecmp(a->target_name, b->target_name) == 0;
}

static bool in_one_track(const keyframe *a, const keyframe *b)
{
    return a->key.index == b->key.index && have_one_target(a, b);
}

bool keyframes_add(struct scene *scene, const struct section *frame, const char *key,
                   const char *text, int place, problem *why)
{
    dotted_name name = dotted_split(key);
    keyframe value = {.frame = frame, .target_name = name.name, .place = place};
    if (!find_target(scene, &name, &value, why) || !parse_numbers(&value, text, why))
        return false;

    for (int i = 0; place < 0 && i < scene->keyframe_count; i++) {
        if (scene->keyframes[i].frame == frame && in_one_track(&scene->keyframes[i], &value)) {
            value.target_name = scene->keyframes[i].target_name;
            scene->keyframes[i] = value;
            return true;
        }
    }
    /* The capacity doubles whenever the count is a power of two. */
    size_t count = (size_t)scene->keyframe_count;
    if ((count & (count - 1)) == 0) {
        keyframe *grown = realloc(scene->keyframes, (2 * count + 1) * sizeof value);
        if (!grown)
            return FAIL_MEMORY(why);
        scene->keyframes = grown;
    }
    value.target_name = strdup(name.name);
    scene->keyframes[scene->keyframe_count++] = value;
    return value.target_name || FAIL_MEMORY(why);
}

static int compare_keyframes(const void *first, const void *second)
{
    const keyframe *a = first;
    const keyframe *b = second;
    if (a->target != b->target)
        return strcmp(a->target->name, b->target->name);
    if (!have_one_target(a, b))
        return strcasecmp(a->target_name, b->target_name);
    if (a->key.index != b->key.index)
        return a->key.index - b->key.index;
    if (keyframe_time(a) != keyframe_time(b))
        return keyframe_time(a) > keyframe_time(b) ? 1 : -1;
    return (a->place > b->place) - (a->place < b->place);
}

bool keyframes_link(struct scene *scene, problem *why)
{
    if (scene->keyframe_count > 0)
        qsort(scene->keyframes, (size_t)scene->keyframe_count, sizeof(keyframe), compare_keyframes);
    struct section *target = NULL;
    for (int i = 0; i < scene->keyframe_count; i++) {
        const keyframe *value = &scene->keyframes[i];
        const char *kind = value->target->name;
        if (i == 0 || !have_one_target(value - 1, value))
            target = scene_edit_named(scene, value->target, value->target_name);
        if (!target) {
            problem_set(why, EXIT_INPUT, "%s.%s is keyed, but the scene has no [%s%s%.60s]", kind,
                        value->key.name, kind, *value->target_name ? " " : "", value->target_name);
            return scene_blame(scene, value->place, why);
        }
        if (i > 0 && in_one_track(value - 1, value) &&
            keyframe_time(value - 1) == keyframe_time(value)) {
            problem_set(why, EXIT_INPUT, "%s.%s is repeated: it already has a value at %g s", kind,
                        value->key.name, keyframe_time(value));
            return scene_blame(scene, value->place, why);
        }
        target->first_keyframe = i - target->keyframe_count++;
    }
    return true;
}

/* The first keyframe of `track` that is later than `seconds`, or the track's end. */
static const keyframe *first_after(const keyframe *track, const keyframe *end, double seconds)
{
    const keyframe *low = track;
    while (low < end) {
        const keyframe *middle = low + (end - low) / 2;
        if (middle->key.index == track->key.index && keyframe_time(middle) <= seconds)
            low = middle + 1;
        else
            end = middle;
    }
    return low;
}

/* What is not a real number jumps at its key. */
static bool interpolate(const keyframe *from, const keyframe *to, double seconds, void *params)
{
    const tarn_param *row = from->key.row;
    double share = 0;
    if (from != to && (row->type == TARN_PARAM_FLOAT || row->type == TARN_PARAM_COLOR))
        share = fmax(seconds - keyframe_time(from), 0) / (keyframe_time(to) - keyframe_time(from));
    if (timing_of(to)->ease == EASE_SMOOTH)
        share *= share * (3 - 2 * share);
    bool changed = false;
    for (uint32_t i = 0; i < row->count; i++) {
        double before = tarn_param_get(row, params, i);
        tarn_param_set(row, params, i,
                       from->numbers[i] + share * (to->numbers[i] - from->numbers[i]));
        changed = changed || tarn_param_get(row, params, i) != before;
    }
    return changed;
}

bool keyframes_apply(const struct scene *scene, struct section *copy, double seconds)
{
    if (copy->keyframe_count == 0)
        return false;
    const keyframe *track = scene->keyframes + copy->first_keyframe;
    const keyframe *last = track + copy->keyframe_count;
    bool changed = false;
    for (const keyframe *end; track < last; track = end) {
        end = first_after(track, last, INFINITY);
        const keyframe *next = first_after(track, end, seconds + 1e-6 * settings_of(scene)->step);
        changed |= interpolate(next > track ? next - 1 : track, next < end ? next : end - 1,
                               seconds, section_edit_member(copy, track->key.offset));
        changed |= section_place_at(copy, track->key.index) == 0;
        section_set_place(copy, track->key.index, track->place);
    }
    return changed;
}

bool keyframes_have_track(const struct scene *scene, const struct section *section, const char *key)
{
    for (int i = 0; i < section->keyframe_count; i++) {
        if (strcmp(scene->keyframes[section->first_keyframe + i].key.name, key) == 0)
            return true;
    }
    return false;
}
