/* The figures of --stats: one JSON object for each frame. */
#ifndef TARN_RUNTIME_FIGURES_H
#define TARN_RUNTIME_FIGURES_H

#include "io/npy.h"
#include "scene/section.h"

#include <stdio.h>

struct figures {
    struct json_t *object;
    bool is_out_of_memory;
};

void figures_start(struct figures *figures, double seconds);

/* Its name is "KIND.name", or "KIND.NAME.name" for a section that has a name. */
void figures_add(struct figures *figures, const struct section *section, const char *name,
                 double value);

/* Writes them as one line, unless `stream` is NULL, and frees them. */
bool figures_finish(struct figures *figures, FILE *stream, problem *why);

/* Sums over an array's cells, in double precision. */
typedef struct array_summary {
    double count, sum, squares, largest;
} array_summary;

/* Of each cell's last channel; or of its length, if it has two. */
array_summary summarize_array(const npy_array *array);

#endif
