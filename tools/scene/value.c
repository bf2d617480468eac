#include "scene/value.h"

#include "core/numeric.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

bool value_parse(const char *section, const tarn_param *row, const char *text, void *params,
                 problem *why)
{
    const tarn_param_table table = {.name = section};
    tarn_error error;
    return !tarn_param_parse(section ? &table : NULL, row, text, params, &error) ||
           FAIL_LIBRARY(why, &error);
}

/* Levenshtein's, by one row. */
static size_t edit_distance(const char *word, const char *name)
{
    size_t row[64];
    size_t length = strnlen(name, COUNT_OF(row) - 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; word[i] && i < 2 * (size_t)COUNT_OF(row); i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (tolower((unsigned char)word[i]) != name[j - 1]);
            size_t skipped = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = replaced < skipped ? replaced : skipped;
        }
    }
    return row[length];
}

void suggestion_consider(suggestion *best, const char *word, const char *name)
{
    size_t length = strlen(word);
    bool lacks_ending = strncasecmp(word, name, length) == 0 && name[length] == '_';
    size_t distance = lacks_ending ? 1 : edit_distance(word, name);
    if (2 * distance <= strlen(name) + 1 && (!best->name || distance < best->distance))
        *best = (suggestion){name, distance};
}

dotted_name dotted_split(const char *text)
{
    dotted_name parts = {0};
    const char *first = text + strcspn(text, ".");
    const char *last = *first ? strrchr(text, '.') : first;
    snprintf(parts.kind, sizeof parts.kind, "%.*s", (int)(first - text), text);
    if (last > first)
        snprintf(parts.name, sizeof parts.name, "%.*s", (int)(last - first - 1), first + 1);
    snprintf(parts.key, sizeof parts.key, "%s", *last ? last + 1 : "");
    return parts;
}
