#include "io/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void problem_set(problem *why, exit_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
    why->status = status;
    why->place_length = 0;
}

void problem_place(problem *why, const char *format, ...)
{
    char cause[sizeof why->text];
    memcpy(cause, why->text, sizeof cause);

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why->text, sizeof why->text / 2, format, arguments);
    va_end(arguments);
    size_t used = strlen(why->text);
    snprintf(why->text + used, sizeof why->text - used, ": %.*s", (int)sizeof cause / 2, cause);
    why->place_length = used + strlen(": ");
}

void problem_drop_place(problem *why)
{
    memmove(why->text, why->text + why->place_length, strlen(why->text) + 1 - why->place_length);
    why->place_length = 0;
}

int problem_print(const problem *why)
{
    /* A name from outside may hold a newline or a terminal's escape. */
    char line[sizeof why->text];
    memcpy(line, why->text, sizeof line);
    for (char *character = line; *character; character++) {
        if ((unsigned char)*character < ' ')
            *character = *character == '\t' ? ' ' : '?';
    }
    fprintf(stderr, "%s%s\n", why->place_length ? "" : "tarn: ", line);
    return (int)why->status;
}

void problem_warn(const char *format, ...)
{
    problem warning = {.text = "warning: "};
    size_t used = strlen(warning.text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.text + used, sizeof warning.text - used, format, arguments);
    va_end(arguments);
    problem_print(&warning);
}
