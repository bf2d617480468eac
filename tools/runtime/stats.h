/* The figures of --stats: one JSON object for each frame. */
#ifndef TARN_RUNTIME_STATS_H
#define TARN_RUNTIME_STATS_H

#include "io/npy.h"
#include "scene/section.h"

#include <stdio.h>

struct stats_line {
    struct json_t *object;
    bool is_out_of_memory;
};

void stats_line_start(struct stats_line *line, double seconds);

/* Its name is "KIND.name", or "KIND.NAME.name" for a section that has a name. */
void stats_line_add(struct stats_line *line, const struct section *section, const char *name,
                    double value);

/* Writes them as one line, unless `stream` is NULL, and frees them. */
bool stats_line_finish(struct stats_line *line, FILE *stream, problem *why);

/* Sums over an array's cells, in double precision. */
typedef struct array_summary {
    double count, sum, squares, largest;
} array_summary;

/* Of each cell's last channel; or of its length, if it has two. */
array_summary summarize_array(const npy_array *array);

#endif
