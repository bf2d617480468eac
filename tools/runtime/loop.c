#include "runtime/loop.h"

#include "runtime/state.h"
#include "scene/keyframes.h"

#include <stdlib.h>

static bool keyframes_repeat(const struct scene *scene, double first, double second, bool *repeat,
                             problem *why)
{
    *repeat = true;
    for (int i = 0; i < scene->count && *repeat; i++) {
        if (scene->sections[i]->keyframe_count == 0)
            continue;
        struct section *copy = section_copy(scene->sections[i]);
        if (!copy)
            return FAIL_MEMORY(why);
        keyframes_apply(scene, copy, first);
        *repeat = !keyframes_apply(scene, copy, second);
        free(copy);
    }
    return true;
}

bool loop_create(struct loop *loop, struct world *world, double start, double period, double blend,
                 problem *why)
{
    *loop = (struct loop){.start = start, .period = period};
    if (!keyframes_repeat(&world->live, start, start + period, &loop->script_repeats, why))
        return false;
    loop->script_repeats &= bodies_repeat(&world->bodies, start, start + period);
    bool needs_blend = !loop->script_repeats;
    EACH_PRESENT_EFFECT (effect, world) {
        const effect_type *type = effect->type;
        loop->has_cross_fade |= type->cross_fade != NULL;
        needs_blend |= !type->cross_fade && (type->step || type->before_step);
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

static bool show_later(const struct loop *loop, double seconds, problem *why)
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
    float own = elapsed < loop->blend ? glm_smooth((float)(elapsed / loop->blend)) : 1;
    if (own == 1 && !loop->has_cross_fade)
        return capture_add(capture, world, weight, why);
    if (!show_later(loop, seconds, why))
        return false;
    EACH_PRESENT_EFFECT (effect, world) {
        struct effect *from = &loop->later->effects[effect - world->effects];
        if (effect->type->cross_fade &&
            !succeeded(effect->type->cross_fade(effect, from, fmin(elapsed / loop->period, 1)),
                       world->context, why))
            return false;
    }
    return (own == 1 || capture_add(capture, loop->later, (1 - own) * weight, why)) &&
           (own == 0 || capture_add(capture, world, own * weight, why));
}
