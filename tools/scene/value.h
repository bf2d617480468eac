/* Reading what people type: values, dotted names, and misspelt words. */
#ifndef TARN_SCENE_VALUE_H
#define TARN_SCENE_VALUE_H

#include "io/problem.h"

/* Reads `text` into the row's member of `params`, and checks its range. A failure changes nothing.
 * `section`, which may be NULL, stands before the key in a message. */
bool value_parse(const char *section, const tarn_param *row, const char *text, void *params,
                 problem *why);

/* The parts of "kind.key" or "kind.name.key", each cut short if it is absurdly long. */
typedef struct dotted_name {
    char kind[64], name[1024], key[64];
} dotted_name;

dotted_name dotted_split(const char *text);

/* Keeps the name that is nearest to a misspelt `word`. Start with zeros. */
typedef struct suggestion {
    const char *name; /* NULL while none is near enough */
    size_t distance;
} suggestion;

void suggestion_consider(suggestion *best, const char *word, const char *name);

#endif
