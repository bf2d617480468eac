#include "cli/suite/markup.h"

#include "io/utf8.h"

#include <stdarg.h>
#include <string.h>

#define MAX_TEXT_SIZE 8192

static void write_text(FILE *stream, const char *text)
{
    char valid[MAX_TEXT_SIZE];
    snprintf(valid, sizeof valid, "%s", text);
    utf8_repair(valid);
    for (const char *next = valid; *next; next++) {
        bool is_noncharacter = strncmp(next, "\uFFFE", 3) == 0 || strncmp(next, "\uFFFF", 3) == 0;
        if (is_noncharacter || (unsigned char)*next < ' ')
            fputc('?', stream);
        else if (strchr("<>&\"'", *next))
            fprintf(stream, "&#%d;", *next);
        else
            fputc(*next, stream);
        next += is_noncharacter ? 2 : 0;
    }
}

void markup_write(FILE *stream, const char *markup, ...)
{
    va_list strings;
    va_start(strings, markup);
    for (; *markup; markup++) {
        if (*markup == '$')
            write_text(stream, va_arg(strings, const char *));
        else
            fputc(*markup, stream);
    }
    va_end(strings);
}
