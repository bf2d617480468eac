#include "scene/keyframes.h"

#include "core/numeric.h"
#include "scene/value.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const section_type TARGETS[] = {SECTION_FLUID,  SECTION_WATER,  SECTION_INK,
                                       SECTION_RAIN,   SECTION_BOTTLE, SECTION_SPH,
                                       SECTION_CAMERA, SECTION_STAGE};

/* These would move everything else in the scene. */
static bool is_fixed(section_type target, const char *key)
{
    return (target == SECTION_FLUID && strcmp(key, "width") == 0) ||
           (target == SECTION_WATER && strcmp(key, "size") == 0);
}

static bool find_target(const dotted_name *key, keyed_value *value, problem *why)
{
    const char *names[COUNT_OF(TARGETS) + 1] = {0};
    for (int i = 0; i < COUNT_OF(TARGETS); i++) {
        names[i] = SECTION_KINDS[TARGETS[i]].name;
        if (strcasecmp(key->kind, names[i]) != 0)
            continue;
        section_key found;
        if (section_find_key(TARGETS[i], key->key, &found, why) < 0)
            return false;
        *value = (keyed_value){.target = TARGETS[i], .row = found.row};
        return (found.row && found.part == 0 && !is_fixed(TARGETS[i], found.name)) ||
               FAIL(why, EXIT_INPUT, "%s.%s cannot change while a scene runs", names[i],
                    found.name);
    }
    char all[128];
    names_list(names, all, sizeof all);
    return FAIL(why, EXIT_INPUT, "'%.60s' cannot be keyed; allowed are the keys of %s", key->kind,
                all);
}

static bool in_one_track(const keyed_value *a, const keyed_value *b)
{
    return a->row == b->row && strcasecmp(a->target_name, b->target_name) == 0;
}

bool keyframes_add(scene *it, const section *frame, const char *key, const char *text, int place,
                   problem *why)
{
    keyed_value value;
    keyed_params parsed;
    dotted_name parts = dotted_split(key);
    if (!find_target(&parts, &value, why) ||
        !value_parse(SECTION_KINDS[value.target].name, value.row, text, &parsed, why))
        return false;
    value.frame = frame;
    value.place = place;
    value.target_name = parts.name;
    for (uint32_t i = 0; i < value.row->count; i++)
        value.numbers[i] = tarn_param_get(value.row, &parsed, i);

    for (int i = 0; place < 0 && i < it->keyed_count; i++) {
        if (it->keyed[i].frame == frame && in_one_track(&it->keyed[i], &value)) {
            value.target_name = it->keyed[i].target_name;
            it->keyed[i] = value;
            return true;
        }
    }
    /* The room doubles whenever the count is a power of two. */
    if ((it->keyed_count & (it->keyed_count - 1)) == 0) {
        keyed_value *grown = realloc(it->keyed, (2 * (size_t)it->keyed_count + 1) * sizeof value);
        if (!grown)
            return FAIL_MEMORY(why);
        it->keyed = grown;
    }
    value.target_name = strdup(parts.name);
    it->keyed[it->keyed_count++] = value;
    return value.target_name || FAIL_MEMORY(why);
}

static const key_params *frame_of(const keyed_value *value)
{
    return value->frame->parts[0];
}

static int compare_values(const void *first, const void *second)
{
    const keyed_value *a = first;
    const keyed_value *b = second;
    if (a->target != b->target)
        return (int)a->target - (int)b->target;
    if (a->row != b->row)
        return a->row > b->row ? 1 : -1;
    if (!in_one_track(a, b))
        return strcasecmp(a->target_name, b->target_name);
    if (frame_of(a)->at != frame_of(b)->at)
        return frame_of(a)->at > frame_of(b)->at ? 1 : -1;
    return (a->place > b->place) - (a->place < b->place);
}

/* The first value after `start`, in the same track, that is later than `seconds`; or the track's
 * end. */
static int first_after(const scene *it, int start, double seconds)
{
    int low = start;
    int high = it->keyed_count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (in_one_track(&it->keyed[middle], &it->keyed[start]) &&
            frame_of(&it->keyed[middle])->at <= seconds)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool keyframes_apply(const scene *it, const section *target, double seconds, void *params)
{
    const scene_settings *settings = scene_params(it, SECTION_SCENE);
    bool changed = false;
    for (int start = 0, end; target && start < it->keyed_count; start = end) {
        end = first_after(it, start, INFINITY);
        if (it->keyed[start].target != target->type ||
            strcasecmp(it->keyed[start].target_name, target->name) != 0)
            continue;
        int next = first_after(it, start, seconds + 1e-6 * settings->step);
        const keyed_value *from = &it->keyed[max_int(next - 1, start)];
        const keyed_value *to = &it->keyed[min_int(next, end - 1)];
        const tarn_param *row = from->row;

        /* What is not a real number jumps at its key. */
        bool blends =
            from != to && (row->type == TARN_PARAM_FLOAT || row->type == TARN_PARAM_COLOR);
        double share =
            blends ? fmax(seconds - frame_of(from)->at, 0) / (frame_of(to)->at - frame_of(from)->at)
                   : 0;
        if (frame_of(to)->ease == EASE_SMOOTH)
            share *= share * (3 - 2 * share);
        for (uint32_t i = 0; i < row->count; i++) {
            double before = tarn_param_get(row, params, i);
            tarn_param_set(row, params, i,
                           from->numbers[i] + share * (to->numbers[i] - from->numbers[i]));
            changed = changed || tarn_param_get(row, params, i) != before;
        }
    }
    return changed;
}

static bool check_fluid_at(const scene *it, double seconds, problem *why)
{
    const tarn_fluid_params *start = scene_params(it, SECTION_FLUID);
    tarn_fluid_params params = *start;
    tarn_error error;
    keyframes_apply(it, it->single[SECTION_FLUID], seconds, &params);
    if (params.grid[0] * start->grid[1] != params.grid[1] * start->grid[0])
        return FAIL(why, EXIT_INPUT, "a keyed fluid.grid must have the shape of %dx%d",
                    start->grid[0], start->grid[1]);
    return !tarn_fluid_check(&params, &error) || FAIL_LIBRARY(why, &error);
}

static bool check_value(const scene *it, const keyed_value *value, problem *why)
{
    const char *name = SECTION_KINDS[value->target].name;
    bool follows = value > it->keyed && in_one_track(value - 1, value);
    if (!follows && !scene_find(it, value->target, value->target_name))
        return FAIL(why, EXIT_INPUT, "%s.%s is keyed, but the scene has no [%s%s%.60s]", name,
                    value->row->key, name, *value->target_name ? " " : "", value->target_name);
    if (follows && frame_of(&value[-1])->at == frame_of(value)->at)
        return FAIL(why, EXIT_INPUT, "%s.%s is repeated: it already has a value at %g s", name,
                    value->row->key, frame_of(value)->at);
    return scene_check_memory(it, frame_of(value)->at, why) &&
           (value->target != SECTION_FLUID || check_fluid_at(it, frame_of(value)->at, why));
}

bool keyframes_complete(scene *it, problem *why)
{
    if (it->keyed_count > 0)
        qsort(it->keyed, (size_t)it->keyed_count, sizeof *it->keyed, compare_values);
    for (int i = 0; i < it->keyed_count; i++) {
        if (!check_value(it, &it->keyed[i], why))
            return scene_blame(it, it->keyed[i].place, why);
    }
    return true;
}
