#include "scene/ini.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\v\f"
#define NO_BREAK_SPACE "\xc2\xa0"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static char *put_utf8(char *to, uint32_t code)
{
    static const unsigned char LEAD[] = {0x00, 0xc0, 0xe0, 0xf0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(LEAD[more] | code >> 6 * more);
    while (more-- > 0)
        *to++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return to;
}

static bool convert_utf16(file_bytes *file, size_t high_byte, problem *why)
{
    const unsigned char *from = (const unsigned char *)file->bytes;
    char *text = malloc(file->size / 2 * 3 + 2);
    if (!text)
        return FAIL_MEMORY(why);
    char *to = text;
    for (size_t i = 0; i + 1 < file->size; i += 2) {
        uint32_t code = (uint32_t)from[i + high_byte] << 8 | from[i + 1 - high_byte];
        if (code >> 10 == 0xd800 >> 10 && i + 3 < file->size &&
            from[i + 2 + high_byte] >> 2 == 0xdc >> 2) {
            i += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (from[i + high_byte] & 3u) << 8 |
                              from[i + 1 - high_byte]);
        }
        to = put_utf8(to, code);
    }
    if (file->size % 2)
        *to++ = '\0'; /* half a character, which is then refused as not text */
    *to = '\0';
    free(file->bytes);
    *file = (file_bytes){text, (size_t)(to - text)};
    return true;
}

/* UTF-16 shows by its mark, or by the zero beside a first character that is ASCII. */
static bool convert_to_utf8(file_bytes *file, problem *why)
{
    const unsigned char *start = (const unsigned char *)file->bytes;
    if (file->size >= 2 && ((start[0] == 0xff && start[1] == 0xfe) || (start[0] && !start[1])))
        return convert_utf16(file, 1, why);
    if (file->size >= 2 && ((start[0] == 0xfe && start[1] == 0xff) || (!start[0] && start[1])))
        return convert_utf16(file, 0, why);
    return true;
}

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

/* A comment follows a blank. A # that opens the value and touches what follows is a colour's. */
static void cut_comment(char *value)
{
    for (char *it = value; *it; it++) {
        bool after_blank = it == value || strchr(BLANKS, it[-1]);
        bool is_color = it == value && it[1] && !strchr(BLANKS, it[1]);
        if (after_blank && (*it == ';' || (*it == '#' && !is_color))) {
            *it = '\0';
            return;
        }
    }
}

static bool read_value(char *text, ini_line *line, problem *why)
{
    line->quoted = *text == '"' || *text == '\'';
    if (!line->quoted) {
        cut_comment(text);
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
    if (!convert_to_utf8(file, why))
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
