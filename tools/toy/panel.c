/* The panel: a row for each key of the scene's effects, straight from their parameter tables. */
#include "core/table.h"
#include "scene/keyframes.h"
#include "scene/value.h"
#include "toy/toy.h"

#include <stdio.h>
#include <string.h>

typedef struct preset {
    section_type type;
    const char *name, *values[8][2];
} preset;

/* clang-format off */
static const preset PRESETS[] = {
    {SECTION_FLUID, "water", {{"viscosity", "0"}, {"vorticity", "4"}, {"velocity_fade", "0.25"}, {"buoyancy", "0"}}},
    {SECTION_FLUID, "smoke", {{"viscosity", "0"}, {"vorticity", "14"}, {"velocity_fade", "0.2"}, {"buoyancy", "0.5"}}},
    {SECTION_FLUID, "syrup", {{"viscosity", "0.004"}, {"vorticity", "0"}, {"velocity_fade", "0.8"}, {"buoyancy", "0"}}},
    {SECTION_WATER, "calm", {{"bump_strength", "0.05"}, {"rainfall", "0"}}},
    {SECTION_WATER, "breeze", {{"bump_strength", "0.18"}, {"rainfall", "0.3"}}},
    {SECTION_WATER, "shower", {{"bump_strength", "0.1"}, {"rainfall", "14"}}},
    {SECTION_INK, "glow", {{"style", "glow"}, {"background_color", "#000"}}},
    {SECTION_INK, "paper", {{"style", "paper"}, {"background_color", "#f4efe4"}}},
    {SECTION_RAIN, "drizzle", {{"intensity", "0.4"}, {"wind", "0"}, {"mist", "0.25"}}},
    {SECTION_RAIN, "storm", {{"intensity", "5"}, {"wind", "9"}, {"mist", "0.15"}}},
    {SECTION_RAIN, "steamy", {{"intensity", "0.8"}, {"wind", "0"}, {"mist", "0.95"}}},
    {SECTION_BOTTLE, "water", {{"style", "realistic"}, {"viscosity", "1e-6"}, {"fizz", "0"}, {"foam", "0.3"},
        {"body_color", "#d8f0f8"}, {"top_color", "#e8f6fa"}, {"foam_color", "#fff"}, {"glow", "0"}}},
    {SECTION_BOTTLE, "beer", {{"style", "realistic"}, {"viscosity", "2e-6"}, {"fizz", "0.7"}, {"foam", "3"},
        {"body_color", "#f0b030"}, {"top_color", "#f8d078"}, {"foam_color", "#fff6e0"}, {"glow", "0"}}},
    {SECTION_BOTTLE, "honey", {{"style", "realistic"}, {"viscosity", "7e-3"}, {"fizz", "0"}, {"foam", "0"},
        {"body_color", "#f09818"}, {"top_color", "#f6b858"}, {"foam_color", "#fde8c0"}, {"glow", "0"}}},
    {SECTION_BOTTLE, "cartoon", {{"style", "flat"}}},
    {SECTION_SPH, "water", {{"style", "surface"}, {"viscosity", "1e-6"}, {"absorption", "1.5 0.42 0.26"}, {"turbidity", "0.12"},
        {"density", "1000"}, {"surface_tension", "0.072"}}},
    {SECTION_SPH, "syrup", {{"style", "surface"}, {"viscosity", "0.6"}, {"absorption", "0.15 0.9 5"}, {"turbidity", "0.3"}}},
    {SECTION_SPH, "particles", {{"style", "particles"}}},
};

#define PARAMS screen
static const tarn_param SCREEN_ROWS[] = {
    {PARAM(FLOAT, scale), {1}, {0.25, 2}, {0.25, 2}, "", "The picture's size, as a share of the window's."},
    {PARAM(FLOAT, max_fps), {0}, {0, 1000}, {0, 240}, "Hz", "The frame cap. 0 leaves it to the display."},
};
/* clang-format on */

/* These set the scene's shape or its cost. */
static bool is_fixed(section_type type, const char *key)
{
    return strstr(key, "grid") || strcmp(key, "width") == 0 || strcmp(key, "tank") == 0 ||
           strcmp(key, "spacing") == 0 || strcmp(key, "max_particles") == 0 ||
           (type == SECTION_WATER && strcmp(key, "size") == 0);
}

static bool offer_presets(section_type type, keyed_params *params)
{
    bool changed = false;
    bool follows = false;
    for (const preset *each = PRESETS; each < PRESETS + COUNT_OF(PRESETS); each++) {
        bool is_pressed = each->type == type && ui_button(each->name, follows);
        follows = follows || each->type == type;
        for (int i = 0; is_pressed && i < COUNT_OF(each->values) && each->values[i][0]; i++) {
            section_key key;
            problem why;
            changed = section_find_key(type, each->values[i][0], &key, &why) >= 0 &&
                      value_parse(NULL, key.row, each->values[i][1], params, &why);
        }
    }
    return changed;
}

/* The scene keeps what the effect has taken, so that it can be saved. */
static void apply(toy *it, const section *source, const keyed_params *params)
{
    world *running = it->shown->running;
    const live_effect *effect = world_effect(running, source);
    tarn_error error;
    if (tarn_params_check(SECTION_KINDS[source->type].tables[0](), params, &error)) {
        toy_say(it, "%s", error.text);
    } else if (source->type == SECTION_CAMERA) {
        running->camera = params->camera;
    } else if (!toy_may_change(it)) {
        return;
    } else if (effect && effect->calls->set_params(effect->object, params)) {
        toy_say(it, "%s", tarn_context_error(running->context)->text);
    } else {
        memcpy(source->parts[0], params, params->struct_size);
        running->stage_params = effect ? running->stage_params : params->stage;
    }
}

static void edit_section(toy *it, const section *source)
{
    const section_kind *kind = &SECTION_KINDS[source->type];
    char title[128];
    snprintf(title, sizeof title, "%s %.100s", kind->name, source->name);
    if (!ui_begin_group(title, kind->help))
        return;
    keyed_params params;
    memcpy(&params, source->type == SECTION_CAMERA ? &it->shown->running->camera : source->parts[0],
           kind->tables[0]()->struct_size);
    bool changed = offer_presets(source->type, &params);
    section_key keys[MAX_SECTION_KEYS];
    for (int i = 0, count = section_keys(source->type, keys); i < count; i++) {
        if (keys[i].row && keys[i].part == 0 &&
            ui_row(keys[i].row, &params, is_fixed(source->type, keys[i].name)))
            changed = true;
    }
    if (changed)
        apply(it, source, &params);
    ui_end_group();
}

static void show_speed(toy *it)
{
    it->wants_timings = ui_begin_group(
        "speed", "The picture's size, the frame cap, and GPU time for each pass in a frame.");
    if (!it->wants_timings)
        return;
    screen *own = &it->screen;
    if (ui_row(&SCREEN_ROWS[0], own, false))
        own->adapts = false;
    ui_row(&SCREEN_ROWS[1], own, false);
    own->scale = clamp_float(own->scale, 0.25f, 2);
    own->max_fps = own->max_fps >= 1 ? own->max_fps : 0;

    char value[48];
    snprintf(value, sizeof value, "%.1f ms", 1e3 * own->frame_seconds);
    ui_figure("frame", value);
    for (const gpu_timing *pass = it->timings; pass < it->timings + it->timing_count; pass++) {
        snprintf(value, sizeof value, "%.2f ms for %d call%s", 1e3 * pass->seconds, pass->calls,
                 pass->calls == 1 ? "" : "s");
        ui_figure(pass->name, value);
    }
    ui_end_group();
}

void toy_draw_panel(toy *it)
{
    if (!ui_begin_panel())
        return;
    exhibit *shown = it->shown;
    int index = -1;
    for (int i = 0; TOY_SCENES[i]; i++)
        index = strcmp(TOY_SCENES[i], shown->name) == 0 ? i : index;
    if (ui_choice("scene", TOY_SCENES, &index, shown->name))
        it->wants.scene = TOY_SCENES[index];
    it->wants.save |= ui_button("save as scene", false);
    it->wants.screenshot |= ui_button("screenshot", true);
    it->wants.reset |= ui_button("reset", true);
    if (ui_button("rain", true))
        toy_toggle_rain(it);
    index = shown->field_view;
    if (shown->running->fluid && ui_choice("view", TOY_VIEWS, &index, ""))
        toy_choose_view(it, index);

    for (int i = 0; i < shown->own_sections; i++) {
        const section *each = shown->source.sections[i];
        if (effect_calls_of(each->type) || each->type == SECTION_CAMERA ||
            each->type == SECTION_STAGE)
            edit_section(it, each);
    }
    show_speed(it);
    ui_end_panel();
}
