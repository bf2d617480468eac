#include "toy/captions.h"

#include "toy/ui.h"

#include <stdarg.h>

#define NOTICE_SECONDS 6.0
#define FADE_SECONDS 1.0

void toy_say(struct toy *toy, const char *format, ...)
{
    char text[sizeof toy->notice];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!toy->options.quiet && strcmp(text, toy->notice) != 0)
        fprintf(stderr, "tarn: %s\n", text);
    memcpy(toy->notice, text, sizeof text);
    toy->notice_until = INFINITY; /* its time starts when it is first drawn */
    toy->frames_wanted = 2;
}

void toy_show_error(struct toy *toy, const problem *why)
{
    problem_print(why);
    snprintf(toy->error, sizeof toy->error, "%s", why->text);
    toy->frames_wanted = 2;
}

bool toy_may_change(struct toy *toy)
{
    if (toy->options.is_locked)
        toy_say(toy, LOCKED_MESSAGE);
    return !toy->options.is_locked;
}

void toy_draw_captions(struct toy *toy, const char *help)
{
    toy->notice_until = fmin(toy->notice_until, toy->now + NOTICE_SECONDS);
    double left = toy->notice_until - toy->now;
    if (*toy->error)
        ui_caption(UI_TOP, toy->error, 1);
    if (toy->shows_help)
        ui_caption(UI_MIDDLE, help, 1);
    float progress = 0;
    const char *loading = toy_loading(toy, &progress);
    char text[sizeof toy->arrival.title + 32];
    snprintf(text, sizeof text, progress > 0 ? "opening %s: %d%%" : "opening %s",
             loading ? loading : "", (int)(100 * progress));
    if (toy->asking)
        ui_caption(UI_TOP, toy_question(toy), 1);
    else if (loading)
        ui_caption(UI_BOTTOM, text, 1);
    else if (left > 0)
        ui_caption(UI_BOTTOM, toy->notice,
                   toy->is_paused ? 1 : (float)fmin(left / FADE_SECONDS, 1));
    else if (toy->is_paused)
        ui_caption(UI_BOTTOM, "paused; space resumes", 1);
    if (left <= 0)
        *toy->notice = '\0';
}
