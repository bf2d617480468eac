#include "toy/captions.h"

#include <stdarg.h>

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
    if (toy_is_locked(toy))
        toy_say(toy, LOCKED_MESSAGE);
    return !toy_is_locked(toy);
}
