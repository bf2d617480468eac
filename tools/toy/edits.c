#include "toy/edits.h"

#include "toy/open.h"
#include "toy/save.h"

/* The choice's name, or "" if the section has no such key. */
static const char *edge_of(const struct section *section, const char *side)
{
    const tarn_param *row = tarn_param_find(section->kind->tables[0].get(), side);
    return row && row->choices ? row->choices[(int)tarn_param_get(row, section_params(section), 0)]
                               : "";
}

static bool is_periodic(const struct section *section, const char *side)
{
    return strcmp(edge_of(section, side), "periodic") == 0;
}

static bool pair_periodic_edges(struct section *edited, const struct section *before, problem *why)
{
    static const char *const SIDES[] = {"left", "right", "bottom", "top"};
    bool ok = true;
    for (int i = 0; i < COUNT_OF(SIDES) && ok; i++) {
        bool wraps = is_periodic(edited, SIDES[i]);
        if (wraps != is_periodic(before, SIDES[i]) && wraps != is_periodic(edited, SIDES[i ^ 1]))
            ok = section_set_keys(
                edited, (const char *const[][2]){{SIDES[i ^ 1], edge_of(edited, SIDES[i])}}, 1,
                why);
    }
    return ok;
}

bool toy_edit(struct toy *toy, struct section *edited, problem *why)
{
    struct world *world = toy->shown->world;
    bool is_camera = edited->kind == &CAMERA_SECTION;
    tarn_error error;
    if (!is_camera && toy_is_locked(toy))
        return FAIL(why, EXIT_INPUT, LOCKED_MESSAGE);
    if (tarn_params_check(edited->kind->tables[0].get(), section_params(edited), &error))
        return FAIL_LIBRARY(why, &error);
    if (!pair_periodic_edges(edited, scene_find(&world->live, edited->kind, edited->name), why) ||
        !world_edit(world, edited, why))
        return false;
    toy->shown->has_edits = true;
    toy->frames_wanted = max_int(toy->frames_wanted, 1);
    return true;
}

bool toy_may_leave(struct toy *toy, toy_asking reason)
{
    if (!toy->options.guards_edits || !toy->shown->has_edits)
        return true;
    if (toy->asking < reason) {
        toy->asking = reason;
        toy->frames_wanted = 2;
    }
    return false;
}

const char *toy_question(const struct toy *toy)
{
    return toy->asking == ASKS_TO_QUIT   ? "Save your edits before quitting?"
           : toy->asking == ASKS_TO_OPEN ? "Save your edits before another scene opens?"
                                         : NULL;
}

void toy_answer(struct toy *toy, toy_reply reply)
{
    if (!toy->asking)
        return;
    if (reply == TOY_SAVE)
        toy_save_scene(toy);
    bool goes_on = reply == TOY_DISCARD || (reply == TOY_SAVE && !toy->shown->has_edits);
    toy->is_done = goes_on && toy->asking == ASKS_TO_QUIT;
    toy->arrival.is_allowed = toy->arrival.awaits_notice = goes_on;
    if (!goes_on)
        toy_cancel_opening(toy);
    toy->asking = ASKS_NOTHING;
    toy->frames_wanted = 2;
}
