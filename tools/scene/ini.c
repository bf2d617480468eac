#include "scene/ini.h"

#include "io/utf8.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t\v\f"
#define NO_BREAK_SPACE "\xc2\xa0"

char *ini_trim(char *text)
{
    text += strspn(text, BLANKS);
    size_t length = strlen(text);
    while (length > 0 && strchr(BLANKS, text[length - 1]))
        text[--length] = '\0';
    return text;
}

/* Text that is pasted from a web page has them. */
static void replace_no_break_spaces(char *line)
{
    char *to = strstr(line, NO_BREAK_SPACE);
    if (!to)
        return;
    for (const char *from = to; *from; from++) {
        bool found = strncmp(from, NO_BREAK_SPACE, 2) == 0;
        *to++ = (char)(found ? ' ' : *from);
        from += found;
    }
    *to = '\0';
}

static bool ends_line(const char *rest)
{
    rest += strspn(rest, BLANKS);
    return *rest == '\0' || *rest == ';' || *rest == '#';
}

/* A comment follows a blank. A # that opens the value and touches what follows is a colour's. In a
 * list of colours, so is any # that three or more hex digits follow. */
static void cut_comment(char *value, bool is_color_list)
{
    for (char *at = value; *at; at++) {
        bool after_blank = at == value || strchr(BLANKS, at[-1]);
        bool is_color = at == value && at[1] && !strchr(BLANKS, at[1]);
        size_t digits = is_color_list ? strspn(at + 1, "0123456789abcdefABCDEF") : 0;
        is_color |= digits >= 3;
        if (after_blank && (*at == ';' || (*at == '#' && !is_color))) {
            *at = '\0';
            return;
        }
    }
}

static bool read_value(char *text, ini_line *line, problem *why)
{
    line->quoted = *text == '"' || *text == '\'';
    if (!line->quoted) {
        cut_comment(text, strcasecmp(line->key, "colors") == 0);
        line->value = ini_trim(text);
        return true;
    }
    char *close = strchr(text + 1, *text);
    if (!close)
        return FAIL(why, EXIT_INPUT, "the value of %.60s has no closing quote", line->key);
    if (!ends_line(close + 1))
        return FAIL(why, EXIT_INPUT, "'%.60s' follows the closing quote", ini_trim(close + 1));
    *close = '\0';
    line->value = text + 1;
    return true;
}

static bool read_line(char *text, ini_line *line, problem *why)
{
    if (*text == '[') {
        char *close = strchr(text, ']');
        if (!close)
            return FAIL(why, EXIT_INPUT, "the section '%.60s' has no closing ]", text);
        if (!ends_line(close + 1))
            return FAIL(why, EXIT_INPUT, "'%.60s' follows the section's ]", ini_trim(close + 1));
        *close = '\0';
        line->section = ini_trim(text + 1);
        return true;
    }
    char *separator = text + strcspn(text, "=:");
    if (*separator == '\0' || separator == text)
        return FAIL(why, EXIT_INPUT, "'%.60s' is neither a [section] nor key = value", text);
    *separator = '\0';
    line->key = ini_trim(text);
    return read_value(ini_trim(separator + 1), line, why);
}

static bool handle_line(char *text, int number, ini_handler handle, void *user, problem *why)
{
    ini_line line = {.number = number};
    if (strncmp(text, BYTE_ORDER_MARK, 3) == 0)
        text += 3;
    replace_no_break_spaces(text);
    return ends_line(text) || (read_line(ini_trim(text), &line, why) && handle(user, &line, why));
}

bool ini_parse(const char *name, file_bytes *file, ini_handler handle, void *user, problem *why)
{
    if (!utf8_decode(name, file, why))
        return false;
    const char *end = file->bytes + file->size;
    int number = 1;
    for (char *text = file->bytes; text < end; number++) {
        char *stop = text + strcspn(text, "\r\n");
        bool is_text = *stop != '\0' || stop == end;
        char *next = stop + (strncmp(stop, "\r\n", 2) == 0 ? 2 : 1);
        *stop = '\0';
        if (!is_text)
            problem_set(why, EXIT_INPUT, "this is not a text file: it has a zero byte");
        if (!is_text || !handle_line(text, number, handle, user, why)) {
            problem_place(why, "%s:%d", name, number);
            return false;
        }
        text = next;
    }
    return true;
}
