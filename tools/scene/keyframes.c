#include "scene/keyframes.h"

#include "core/dynamic_array.h"
#include "scene/ease.h"
#include "scene/event.h"
#include "scene/settings.h"
#include "scene/value.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SIMPSON_INTERVALS 16 /* between two keyframes */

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
static const char *const EASES[] = {EASE_NAMES};
static const tarn_param KEY_ROWS[] = {
    {PARAM_TIME(at, 0, "The time at which its values are reached.")},
    {PARAM_CHOICE(ease, EASE_LINEAR, EASES, "How they are reached from the key before." EASE_HELP)},
};
LOCAL_TABLE(key_table, "key", KEY_ROWS)

const section_kind KEY_SECTION = {
    .name = "key",
    .help = "A keyframe. Its other lines are like `camera.yaw = 30`.",
    .size = sizeof(key_section),
    .tables = {SECTION_TABLE(key_section, params, key_table)},
    .is_named = true,
    .is_timeless = true,
};

static const key_params *timing_of(const keyframe *value)
{
    return section_params(value->frame);
}

double keyframe_time(const keyframe *value)
{
    return timing_of(value)->at;
}

static bool is_real(const tarn_param *row)
{
    return row->type == TARN_PARAM_FLOAT || row->type == TARN_PARAM_DOUBLE ||
           row->type == TARN_PARAM_COLOR;
}

const char *key_why_not_keyable(const section_kind *kind, const section_key *key)
{
    if (kind->is_timeless)
        return "its section is not a thing in the scene";
    if (!key->row)
        return "it is not a number or a colour";
    if (key_is_listed("at until", key->name))
        return "it is itself a time";
    if (key_is_listed(kind->fixed_keys, key->name))
        return "it is used only at the start";
    return is_real(key->row) || key->row->type == TARN_PARAM_INT ||
                   (kind->is_live && key_is_in_first_table(kind, key))
               ? NULL
               : "it is not a number or a colour";
}

static bool find_target(const struct scene *scene, const dotted_name *name, keyframe *value,
                        problem *why)
{
    const section_kind *kind = schema_find(&scene->schema, name->kind);
    if (!kind) {
        suggestion nearest = {0};
        for (int i = 0; i < scene->schema.count; i++)
            suggestion_consider(&nearest, name->kind, scene->schema.kinds[i]->name);
        return FAIL(why, EXIT_INPUT, "'%.60s' cannot be keyed: there is no such section%s%s%s",
                    name->kind, nearest.name ? "; did you mean " : "",
                    nearest.name ? nearest.name : "", nearest.name ? "?" : "");
    }
    value->target = kind;
    if (!section_find_key(kind, name->key, &value->key, why))
        return false;
    const char *reason = key_why_not_keyable(kind, &value->key);
    return !reason || FAIL(why, EXIT_INPUT, "%s.%s cannot change while a scene runs: %s",
                           kind->name, value->key.name, reason);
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
    if (!ARRAY_RESERVE(scene->keyframes, scene->keyframe_capacity, scene->keyframe_count + 1))
        return FAIL_MEMORY(why);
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

static void warn_of_override(const struct scene *scene, const struct section *target,
                             const keyframe *first)
{
    const char *dot = *target->name ? "." : "";
    const char *kind = target->kind->name;
    scene_warn(scene, section_place_at(target, first->key.index),
               "it does nothing, since keyframes set %s%s%.60s.%s; to change one, --set "
               "key.%.60s.%s%s%.60s.%s=VALUE",
               kind, dot, target->name, first->key.name, first->frame->name, kind, dot,
               target->name, first->key.name);
}

/* What is not live is checked, and takes its defaults, with its first values. */
static void start_track(const struct scene *scene, struct section *target, const keyframe *first)
{
    int place = section_place_at(target, first->key.index);
    if (place < 0)
        warn_of_override(scene, target, first);
    if (target->kind->is_live)
        return;
    for (uint32_t i = 0; i < first->key.row->count; i++)
        tarn_param_set(first->key.row, section_edit_member(target, first->key.offset), i,
                       first->numbers[i]);
    section_set_place(target, first->key.index, first->place);
}

bool keyframes_link(struct scene *scene, bool live, problem *why)
{
    if (scene->keyframe_count > 0)
        qsort(scene->keyframes, (size_t)scene->keyframe_count, sizeof(keyframe), compare_keyframes);
    struct section *target = NULL;
    for (int i = 0; i < scene->keyframe_count; i++) {
        const keyframe *value = &scene->keyframes[i];
        const char *kind = value->target->name;
        if (value->target->is_live != live)
            continue;
        if (i == 0 || !have_one_target(value - 1, value))
            target = scene_edit_named(scene, value->target, value->target_name);
        if (!target) {
            problem_set(why, EXIT_INPUT, "%s.%s is keyed, but the scene has no [%s%s%.60s]", kind,
                        value->key.name, kind, *value->target_name ? " " : "", value->target_name);
            return scene_blame(scene, value->place, why);
        }
        if (i == 0 || !in_one_track(value - 1, value)) {
            start_track(scene, target, value);
        } else if (keyframe_time(value - 1) == keyframe_time(value)) {
            problem_set(why, EXIT_INPUT, "%s.%s is repeated: it already has a value at %g s", kind,
                        value->key.name, keyframe_time(value));
            return scene_blame(scene, value->place, why);
        }
        scene_mark_keyed(scene, value->target);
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

/* What is not a real number jumps at its key. `slack` is how early that may be. */
static void track_numbers(key_track track, double seconds, double slack, double numbers[4])
{
    const keyframe *next = first_after(track.first, track.end, seconds + slack);
    const keyframe *from = next > track.first ? next - 1 : next;
    const keyframe *to = next < track.end ? next : next - 1;
    double fraction = 0;
    if (from != to && is_real(from->key.row))
        fraction =
            fmax(seconds - keyframe_time(from), 0) / (keyframe_time(to) - keyframe_time(from));
    fraction = ease_fraction(timing_of(to)->ease, fraction);
    for (uint32_t i = 0; i < from->key.row->count; i++)
        numbers[i] = from->numbers[i] + fraction * (to->numbers[i] - from->numbers[i]);
}

bool keyframes_apply(const struct scene *scene, struct section *copy, double seconds)
{
    if (copy->keyframe_count == 0)
        return false;
    key_track track = {scene->keyframes + copy->first_keyframe, NULL};
    const keyframe *last = track.first + copy->keyframe_count;
    bool changed = false;
    for (; track.first < last; track.first = track.end) {
        const section_key *key = &track.first->key;
        void *params = section_edit_member(copy, key->offset);
        double numbers[4];
        track.end = first_after(track.first, last, INFINITY);
        track_numbers(track, seconds, 1e-6 * settings_of(scene)->step, numbers);
        for (uint32_t i = 0; i < key->row->count; i++) {
            double before = tarn_param_get(key->row, params, i);
            tarn_param_set(key->row, params, i, numbers[i]);
            changed = changed || tarn_param_get(key->row, params, i) != before;
        }
        changed |= section_place_at(copy, key->index) == 0;
        section_set_place(copy, key->index, track.first->place);
    }
    return changed;
}

key_track keyframes_track(const struct scene *scene, const struct section *section, const char *key)
{
    for (int i = 0; i < section->keyframe_count; i++) {
        const keyframe *all = scene->keyframes + section->first_keyframe;
        if (strcmp(all[i].key.name, key) == 0)
            return (key_track){all + i,
                               first_after(all + i, all + section->keyframe_count, INFINITY)};
    }
    return (key_track){0};
}

void track_sample(key_track track, double seconds, float *values)
{
    double numbers[4];
    if (!track.first)
        return;
    track_numbers(track, seconds, 0, numbers);
    for (uint32_t i = 0; i < track.first->key.row->count; i++)
        values[i] = (float)numbers[i];
}

double track_largest(key_track track, double otherwise)
{
    if (!track.first)
        return otherwise;
    double largest = 0;
    for (const keyframe *key = track.first; key != track.end; key++)
        largest = fmax(largest, sqrt(pow(key->numbers[0], 2) + pow(key->numbers[1], 2) +
                                     pow(key->numbers[2], 2)));
    return largest;
}

/* By Simpson's rule, which is exact for every ease. */
static double integrate_piece(key_track track, int component, double power, double from, double to)
{
    double sum = 0;
    for (int i = 0; i <= SIMPSON_INTERVALS; i++) {
        double numbers[4] = {0};
        track_numbers(track, from + (to - from) * i / SIMPSON_INTERVALS, 0, numbers);
        sum += (i % SIMPSON_INTERVALS == 0 ? 1 : i % 2 ? 4 : 2) * pow(numbers[component], power);
    }
    return sum * (to - from) / (3 * SIMPSON_INTERVALS);
}

double track_integral(key_track track, int component, double power, double from, double to)
{
    double sum = 0;
    for (const keyframe *next = first_after(track.first, track.end, from); from < to; next++) {
        double until = next < track.end ? fmin(keyframe_time(next), to) : to;
        sum += integrate_piece(track, component, power, from, until);
        from = until;
    }
    return sum;
}
