/* What the toy says over its picture. */
#include "toy/help.h"
#include "toy/toy.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define NOTICE_SECONDS 6.0
#define FADE_SECONDS 1.0

void toy_say(toy *it, const char *format, ...)
{
    char text[sizeof it->notice];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!it->chosen->quiet && strcmp(text, it->notice) != 0)
        fprintf(stderr, "tarn: %s\n", text);
    memcpy(it->notice, text, sizeof text);
    it->notice_until = INFINITY; /* its time starts when it is first drawn */
    it->wants.frames = 2;
}

void toy_complain(toy *it, const problem *why)
{
    problem_print(why);
    snprintf(it->error, sizeof it->error, "%s", why->text);
    it->wants.frames = 2;
}

/* A driver with a cold cache takes seconds to compile. */
void toy_show_wait(toy *it)
{
    ui_begin_frame();
    ui_caption(UI_BOTTOM, "compiling shaders", 1);
    ui_end_frame();
    glfwSwapBuffers(it->window.handle);
}

void toy_show_hint(toy *it)
{
    const world *running = it->shown->running;
    const char *drags = running->sph ? "left drag pushes the water, right drag tilts the tank"
                        : running->scene->bottle_count > 0
                            ? "left drag picks a bottle up, right drag tilts it"
                        : running->fluid ? "left drag adds dye, right drag stirs"
                        : running->water ? "left drag makes ripples"
                                         : "left drag wipes the glass";
    toy_say(it, "%s; 1 to 8 are scenes, w is rain, p the panel, h help%s", drags,
            it->shown->fitting_count > 0 ? " (detail is fitted to this machine's speed)" : "");
}

void toy_draw_captions(toy *it)
{
    it->notice_until = fmin(it->notice_until, glfwGetTime() + NOTICE_SECONDS);
    double left = it->notice_until - glfwGetTime();
    if (*it->error)
        ui_caption(UI_TOP, it->error, 1);
    if (it->shows_help)
        ui_caption(UI_MIDDLE, TOY_HELP, 1);
    if (left > 0)
        ui_caption(UI_BOTTOM, it->notice, it->paused ? 1 : (float)fmin(left / FADE_SECONDS, 1));
    else
        *it->notice = '\0';
    if (left <= 0 && it->paused)
        ui_caption(UI_BOTTOM, "paused; space goes on", 1);
}
