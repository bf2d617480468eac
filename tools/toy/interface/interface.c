/* The toy's own controls and captions, drawn over its picture. */
#include "toy/interface/parts.h"

#define FADE_SECONDS 1.0

static void draw_question(struct toy *toy)
{
    if (!ui_begin_dialog(toy_question(toy), 0))
        return;
    if (ui_toggle("save (s)", "Writes them as a new scene, in the current folder.", true))
        toy_answer(toy, TOY_SAVE);
    if (ui_toggle("discard (d)", "", false))
        toy_answer(toy, TOY_DISCARD);
    if (ui_toggle("cancel (escape)", "", false))
        toy_answer(toy, TOY_CANCEL);
    ui_end_dialog();
}

static void draw_notice(struct toy *toy)
{
    float progress = 0;
    const char *loading = toy_loading(toy, &progress);
    char text[sizeof toy->arrival.title + 32];
    if (loading && !toy->asking) {
        int length = snprintf(text, sizeof text, "opening %s", loading);
        if (progress > 0)
            snprintf(text + length, sizeof text - (size_t)length, ": %d%%", (int)(100 * progress));
        ui_caption(UI_BOTTOM, text, 1);
    } else if (*toy->notice) {
        ui_caption(UI_BOTTOM, toy->notice,
                   toy->is_paused ? 1
                                  : (float)fmin((toy->notice_until - toy->now) / FADE_SECONDS, 1));
    } else if (toy->is_paused) {
        ui_caption(UI_BOTTOM, "paused; space resumes", 1);
    }
}

static void draw_activity(const struct toy *toy)
{
    bool is_filming = clip_is_filming(&toy->clip);
    if (is_filming || toy->take.is_running)
        ui_caption(UI_CORNER, is_filming ? "filming: m stops" : "recording: e stops", 1);
    else if (clip_is_busy(&toy->clip))
        ui_caption(UI_CORNER, "saving the video", 1);
}

static void draw(struct toy *toy)
{
    ui_begin_frame();
    for (const touch *each = toy->trail; each < toy->trail + toy->trail_count; each++)
        ui_line(each->from, each->to);
    if (toy->shows_panel)
        toy_draw_panel(toy);
    if (toy->asking)
        draw_question(toy);
    else if (toy->shows_picker)
        toy_draw_picker(toy);
    else if (toy->shows_help)
        toy_draw_help(toy);
    else if (toy->shows_bar)
        toy_draw_bar(toy);
    if (*toy->error)
        ui_caption(UI_TOP, toy->error, 1);
    if (!toy->shows_help && !toy->shows_picker)
        draw_notice(toy);
    draw_activity(toy);
    ui_end_frame();
}

const toy_interface TOY_INTERFACE = {draw, ui_has_pointer, ui_has_keys};
