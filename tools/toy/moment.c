#include "toy/moment.h"

#include "runtime/state.h"
#include "toy/captions.h"
#include "toy/controls.h"
#include "toy/drawing.h"
#include "toy/hand.h"
#include "toy/open.h"

#include <stdlib.h>

void toy_keep_moment(struct toy *toy)
{
    struct toy_scene *shown = toy->shown;
    struct toy_moment kept = {.has_overlay = shown->has_overlay,
                              .first_drawn = shown->drawing.first,
                              .drawn_count = shown->drawing.count,
                              .posted_ever = shown->world->events.posted_ever};
    problem why = {0};
    if (world_save_state(shown->world, &kept.state, &why)) {
        SWAP(struct toy_moment, kept, shown->moment);
        toy_say(toy, "kept the moment at %.1f s; b goes back to it", world_time(shown->world));
    } else {
        toy_show_error(toy, &why);
    }
    free(kept.state.bytes);
}

static void set_overlay(struct toy *toy, bool is_wanted)
{
    if (is_wanted != toy->shown->has_overlay) {
        toy->overlay = is_wanted ? &WEATHER : NULL;
        toy_update_overlay(toy);
    }
}

void toy_return_to_moment(struct toy *toy)
{
    struct toy_scene *shown = toy->shown;
    const struct toy_moment *kept = &shown->moment;
    if (!kept->state.bytes) {
        toy_say(toy, "no moment of this scene has been kept; k keeps one");
        return;
    }
    if (!toy_may_change(toy))
        return;
    bool had_overlay = shown->has_overlay;
    problem why = {0};
    set_overlay(toy, kept->has_overlay);
    if (!world_restore_state(shown->world, &kept->state, &why) ||
        !drawing_return_to(&shown->drawing, kept->first_drawn, kept->drawn_count, &why)) {
        set_overlay(toy, had_overlay);
        toy_show_error(toy, &why);
        return;
    }
    /* What was thrown in has an event's name, which no later event may take. */
    shown->world->events.posted_ever = kept->posted_ever;
    toy_drop_gestures(toy);
    toy->last_input = shown->world->steps;
    toy_say(toy, "back at %.1f s", world_time(shown->world));
}
