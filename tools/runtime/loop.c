#include "runtime/loop.h"

#include "runtime/state.h"
#include "scene/keyframes.h"

#include <stdlib.h>

/* An angle is the same after whole turns. */
static bool have_same_values(const struct section *a, const struct section *b)
{
    section_key keys[MAX_SECTION_KEYS];
    bool same = true;
    for (int i = 0, count = section_keys(a->kind, keys); i < count; i++) {
        const tarn_param *row = keys[i].row;
        for (uint32_t k = 0; row && k < row->count; k++) {
            double gap = tarn_param_get(row, section_member(a, keys[i].offset), k) -
                         tarn_param_get(row, section_member(b, keys[i].offset), k);
            same &= (strcmp(row->unit, "°") == 0 ? remainder(gap, 360) : gap) == 0;
        }
    }
    return same;
}

static bool keyframes_repeat(const struct scene *scene, const double ends[2], bool *repeat,
                             problem *why)
{
    bool ok = true;
    *repeat = true;
    for (int i = 0; i < scene->count && ok && *repeat; i++) {
        if (scene->sections[i]->keyframe_count == 0)
            continue;
        struct section *copies[] = {section_copy(scene->sections[i]),
                                    section_copy(scene->sections[i])};
        ok = copies[0] && copies[1];
        for (int end = 0; end < 2 && ok; end++)
            keyframes_apply(scene, copies[end], ends[end]);
        *repeat = ok && have_same_values(copies[0], copies[1]);
        free(copies[0]);
        free(copies[1]);
    }
    return ok || FAIL_MEMORY(why);
}

bool loop_create(struct loop *loop, struct world *world, double start, double period, double blend,
                 problem *why)
{
    *loop = (struct loop){.start = start, .period = period};
    if (!keyframes_repeat(&world->live, (const double[]){start, start + period},
                          &loop->script_repeats, why))
        return false;
    loop->script_repeats &= bodies_repeat(&world->bodies, start, start + period);
    bool needs_blend = !loop->script_repeats;
    EACH_PRESENT_EFFECT (effect, world) {
        const effect_type *type = effect->type;
        loop->has_crossfade |= type->crossfade != NULL;
        needs_blend |= !type->crossfade && (type->step || type->before_step);
    }
    loop->blend = needs_blend ? blend : 0;

    file_bytes state = {0};
    bool ok = world_save_state(world, &state, why) &&
              (loop->later = world_create(world->context, world->live.origin, why)) &&
              world_restore_state(loop->later, &state, why);
    free(state.bytes);
    return ok;
}

void loop_destroy(struct loop *loop)
{
    world_destroy(loop->later);
    loop->later = NULL;
}

static bool show_next_period(const struct loop *loop, double seconds, problem *why)
{
    struct world *later = loop->later;
    if (loop->script_repeats && seconds > loop->start && later->script_delay == 0) {
        if (!world_show_time(later, loop->start + loop->period, why))
            return false;
        later->script_delay = loop->period;
        if (!world_apply_keyframes(later, why))
            return false;
    }
    return world_show_time(later, seconds + loop->period, why);
}

bool loop_add(struct loop *loop, struct world *world, double seconds, struct capture *capture,
              float weight, problem *why)
{
    double elapsed = fmax(seconds - loop->start, 0);
    float own_weight = elapsed < loop->blend ? glm_smooth((float)(elapsed / loop->blend)) : 1;
    if (own_weight == 1 && !loop->has_crossfade)
        return capture_add(capture, world, weight, why);
    if (!show_next_period(loop, seconds, why))
        return false;
    EACH_PRESENT_EFFECT (effect, world) {
        struct effect *from = &loop->later->effects[effect - world->effects];
        if (effect->type->crossfade &&
            !succeeded(effect->type->crossfade(effect, from, fmin(elapsed / loop->period, 1)),
                       world->context, why))
            return false;
    }
    return (own_weight == 1 || capture_add(capture, loop->later, (1 - own_weight) * weight, why)) &&
           (own_weight == 0 || capture_add(capture, world, own_weight * weight, why));
}
