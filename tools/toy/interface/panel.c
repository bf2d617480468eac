/* The panel: a row for each live parameter, straight from the parameter tables. */
#include "scene/environment.h"
#include "scene/keyframes.h"
#include "toy/captions.h"
#include "toy/controls.h"
#include "toy/interface/parts.h"
#include "toy/open.h"

#include <stdlib.h>

/* clang-format off */
#define PARAMS struct screen
static const tarn_param SCREEN_ROWS[] = {
    {PARAM(FLOAT, scale), {1}, {0.25, 2}, {0.25, 2}, "", "The picture's size, as a share of the window's."},
    {PARAM(FLOAT, max_fps), {0}, {0, 1000}, {0, 240}, "Hz", "The frame cap. 0 leaves it to the display."},
};
/* clang-format on */

static bool offer_presets(struct section *edited)
{
    const effect_type *type = effect_of_kind(edited->kind);
    bool changed = false;
    for (const preset *each = type ? type->presets : NULL; each && each->name; each++) {
        problem unused;
        if (ui_button(each->name, each > type->presets))
            changed = section_set_keys(edited, each->values, COUNT_OF(each->values), &unused);
    }
    return changed;
}

static bool offer_keys(const struct scene *live, struct section *edited)
{
    const section_kind *kind = edited->kind;
    section_key keys[MAX_SECTION_KEYS];
    bool changed = false;
    for (int i = 0, count = section_keys(kind, keys); i < count; i++) {
        bool is_fixed = key_is_listed(kind->fixed_keys, keys[i].name) ||
                        key_is_listed(kind->sizing_keys, keys[i].name) ||
                        keyframes_have_track(live, edited, keys[i].name);
        if (key_is_in_first_table(kind, &keys[i]) && !environment_sets(edited, &keys[i]))
            changed |= ui_row(keys[i].row, section_edit_member(edited, keys[i].offset), is_fixed);
    }
    return changed;
}

static void edit_section(struct toy *toy, const struct section *section)
{
    char title[128];
    snprintf(title, sizeof title, "%s%s%.100s", section->kind->name, *section->name ? " " : "",
             section->name);
    if (!ui_begin_group(title, section->kind->help))
        return;
    struct section *edited = section_copy(section);
    bool changed = edited && offer_presets(edited);
    changed = (edited && offer_keys(&toy->shown->world->live, edited)) || changed;
    problem why;
    if (changed && !toy_edit(toy, edited, &why))
        toy_say(toy, "%s", why.text);
    free(edited);
    ui_end_group();
}

static void show_speed(struct toy *toy)
{
    toy->wants_timings = ui_begin_group(
        "speed", "The picture's size, the frame cap, and GPU time for each pass in a frame.");
    if (!toy->wants_timings)
        return;
    struct screen *screen = &toy->screen;
    if (ui_row(&SCREEN_ROWS[0], screen, false))
        screen->adapts = false;
    ui_row(&SCREEN_ROWS[1], screen, false);
    screen->scale = clamp_float(screen->scale, 0.25f, 2);
    screen->max_fps = screen->max_fps >= 1 ? screen->max_fps : 0;

    char value[48];
    snprintf(value, sizeof value, "%.1f ms", 1e3 * screen->frame_seconds);
    ui_figure("frame", value);
    for (const gpu_timing *pass = toy->timings; pass < toy->timings + toy->timing_count; pass++) {
        snprintf(value, sizeof value, "%.2f ms for %d call%s", 1e3 * pass->seconds, pass->calls,
                 pass->calls == 1 ? "" : "s");
        ui_figure(pass->name, value);
    }
    ui_end_group();
}

static void offer_commands(struct toy *toy)
{
    toy->commands.save |= ui_button("save as scene", false);
    toy->commands.screenshot |= ui_button("screenshot", true);
    toy->commands.reset |= ui_button("reset", true);
    if (ui_button(WEATHER.section, true))
        toy_toggle_overlay(toy, &WEATHER);
    toy->commands.keep |= ui_button("keep this moment", false);
    toy->commands.go_back |= ui_button("go back", true);
    toy->commands.save_moment |= ui_button("save it", true);
    toy->commands.record |= ui_button(toy->take.is_running ? "stop" : "record", true);
    const struct effect *viewed = effect_with_views(toy->shown->world);
    int index = toy->shown->view;
    if (viewed && ui_choice("view", viewed->type->views, &index, ""))
        toy_set_view(toy, index);
}

void toy_draw_panel(struct toy *toy)
{
    if (!ui_begin_panel())
        return;
    offer_commands(toy);
    const struct scene *live = &toy->shown->world->live;
    for (int i = 0; i < live->schema.count; i++) {
        for (const struct section *section = live->lists[i].first;
             section && section->kind->is_live; section = section->next)
            edit_section(toy, section);
    }
    show_speed(toy);
    ui_end_panel();
}
