/* The bar at the bottom of the window: the tools, the brush, and the commonest commands. */
#include "toy/captions.h"
#include "toy/controls.h"
#include "toy/interface/parts.h"

#define STRIPES 5

static void offer_tools(struct toy *toy)
{
    int chosen = toy_chosen_tool(toy);
    for (int i = 0; toy_tool(toy, 1).name && toy_tool(toy, i).name; i++) {
        toy_listing tool = toy_tool(toy, i);
        if (ui_toggle(tool.name, tool.summary, i == chosen))
            toy_choose_tool(toy, i);
    }
}

static void offer_colors(brush_params *brush)
{
    const char *const *names = tarn_param_find(brush_table(), "palette")->choices;
    if (ui_toggle("auto", "The scene's own colours.", brush->palette == BRUSH_SCENE_COLORS))
        brush->palette = BRUSH_SCENE_COLORS;
    for (int i = BRUSH_FIRST_PALETTE; names[i]; i++) {
        float stripes[STRIPES][3];
        for (int k = 0; k < STRIPES; k++)
            tarn_palette_color((tarn_palette)(i - BRUSH_FIRST_PALETTE), (double)k / STRIPES,
                               stripes[k]);
        if (ui_swatch(names[i], stripes[0], STRIPES, brush->palette == i))
            brush->palette = i;
    }
    if (ui_row(tarn_param_find(brush_table(), "color"), brush, false))
        brush->palette = BRUSH_ONE_COLOR;
}

static void offer_brush(struct toy *toy)
{
    static const char *const SLIDERS[] = {"size", "force"};
    brush_params brush = toy_brush(toy);
    for (int i = 0; i < COUNT_OF(SLIDERS); i++) {
        if (toy_brush_heeds(toy, SLIDERS[i]))
            ui_row(tarn_param_find(brush_table(), SLIDERS[i]), &brush, false);
    }
    if (toy_brush_heeds(toy, "palette"))
        offer_colors(&brush);
    problem why;
    if (!toy_set_brush(toy, &brush, &why))
        toy_say(toy, "%s", why.text);
}

static void offer_key(struct toy *toy, const char *label, const char *help, bool is_on, char key)
{
    if (ui_toggle(label, help, is_on))
        toy_press_key(toy, (unsigned)key);
}

void toy_draw_bar(struct toy *toy)
{
    if (!ui_begin_bar())
        return;
    offer_key(toy, "scenes", "Choose another scene. (o)", false, 'o');
    ui_gap();
    offer_tools(toy);
    ui_gap();
    offer_brush(toy);
    ui_gap();
    offer_key(toy, "pause", "(space)", toy->is_paused, ' ');
    if (toy->host.video) {
        offer_key(toy, "clip", "Saves the last seconds as a video. (c)", false, 'c');
        offer_key(toy, "film", "Starts a video, or ends it. (m)", clip_is_filming(&toy->clip), 'm');
    }
    offer_key(toy, "panel", "All the settings. (p)", toy->shows_panel, 'p');
    offer_key(toy, "?", "The keys. (h)", false, 'h');
    ui_end_bar();
}
