#include "io/pattern.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_DIGITS 32
#define MAX_NAME 4096 /* no longer path can be opened */

/* The length of the frame number that starts at `text`, or 0. */
static size_t number_length(const char *text)
{
    size_t digits = text[0] == '%' ? strspn(text + 1, "0123456789") : 0;
    return text[0] == '%' && digits <= 3 && (digits == 0 || text[1] == '0') &&
                   text[1 + digits] == 'd'
               ? digits + 2
               : 0;
}

const char *pattern_find_number(const char *name)
{
    for (; *name; name += strncmp(name, "%%", 2) == 0 ? 2 : 1) {
        if (number_length(name))
            return name;
    }
    return NULL;
}

bool pattern_check(const char *name, problem *why)
{
    const char *number = pattern_find_number(name);
    if (number && pattern_has_number(number + 1))
        return FAIL(why, EXIT_INPUT, "%s has two frame numbers; write %%%% for a percent sign",
                    name);
    if (number && strtol(number + 1, NULL, 10) > MAX_DIGITS)
        return FAIL(why, EXIT_INPUT, "%s asks for more than %d digits", name, MAX_DIGITS);
    return true;
}

typedef struct filled_name {
    char text[MAX_NAME + MAX_DIGITS + 1];
    size_t length, number_start, number_end;
} filled_name;

static void fill(const char *pattern, long long number, filled_name *name)
{
    name->length = name->number_start = name->number_end = 0;
    while (*pattern && name->length < MAX_NAME) {
        if (number_length(pattern)) {
            long digits = strtol(pattern + 1, NULL, 10);
            name->number_start = name->length;
            name->length += (size_t)sprintf(name->text + name->length, "%0*lld",
                                            digits < MAX_DIGITS ? (int)digits : MAX_DIGITS, number);
            name->number_end = name->length;
            pattern += number_length(pattern);
        } else {
            name->text[name->length++] = *pattern;
            pattern += strncmp(pattern, "%%", 2) == 0 ? 2 : 1;
        }
    }
    name->text[name->length] = '\0';
}

char *pattern_fill(const char *name, long long number)
{
    filled_name filled;
    fill(name, number, &filled);
    return strdup(pattern_has_number(name) ? filled.text : name);
}

long long pattern_match(const char *pattern, long long last, const char *name)
{
    filled_name filled;
    fill(pattern, 0, &filled);
    size_t length = strlen(name);
    if (length < filled.length)
        return -1;
    long long frame = 0;
    for (size_t i = filled.number_start; i < filled.number_end + length - filled.length; i++) {
        if (name[i] < '0' || name[i] > '9')
            return -1;
        frame = 10 * frame + (name[i] - '0');
        if (frame > last)
            return -1;
    }
    fill(pattern, frame, &filled);
    return strcmp(filled.text, name) == 0 ? frame : -1;
}

/* For each count of digits, a pattern's first name has the lowest digit in every place. So if two
 * share a name of that length, they share the one with the higher character in every place. */
long long pattern_overlap(const char *first, long long first_last, const char *second,
                          long long second_last)
{
    for (long long i = 0; i <= first_last; i = i ? 10 * i : 10) {
        for (long long j = 0; j <= second_last; j = j ? 10 * j : 10) {
            filled_name merged;
            filled_name other;
            fill(first, i, &merged);
            fill(second, j, &other);
            if (merged.length != other.length)
                continue;
            for (size_t k = 0; k < merged.length; k++) {
                if (other.text[k] > merged.text[k])
                    merged.text[k] = other.text[k];
            }
            long long frame = pattern_match(first, first_last, merged.text);
            if (frame >= 0 && pattern_match(second, second_last, merged.text) >= 0)
                return frame;
        }
    }
    return -1;
}
