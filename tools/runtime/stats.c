#include "runtime/stats.h"

#include "io/files.h"
#include "io/json.h"

#include <jansson.h>

#include <math.h>
#include <stdlib.h>

static void add_number(struct stats_line *line, const char *key, double value)
{
    line->is_out_of_memory |= json_object_set_new(line->object, key, json_from_number(value)) != 0;
}

void stats_line_start(struct stats_line *line, double seconds)
{
    *line = (struct stats_line){.object = json_object()};
    add_number(line, "time", seconds);
}

void stats_line_add(struct stats_line *line, const struct section *section, const char *name,
                    double value)
{
    char *key = string_format("%s.%s%s%s", section->kind->name, section->name,
                              *section->name ? "." : "", name);
    add_number(line, key, value);
    free(key);
}

bool stats_line_finish(struct stats_line *line, FILE *stream, problem *why)
{
    if (stream && !line->is_out_of_memory) {
        json_dumpf(line->object, stream, JSON_REAL_PRECISION(12));
        fputc('\n', stream);
    }
    json_decref(line->object);
    return !line->is_out_of_memory || FAIL_MEMORY(why);
}

array_summary summarize_array(const npy_array *array)
{
    size_t channels = array->rank == 3 ? array->extent[2] : 1;
    array_summary summary = {0};
    for (size_t i = 0, count = npy_count(array); i < count; i += channels) {
        double value = array->values[i + channels - 1];
        if (channels == 2)
            value = hypot(value, (double)array->values[i]);
        summary.count++;
        summary.sum += value;
        summary.squares += value * value;
        summary.largest = fmax(summary.largest, fabs(value));
    }
    return summary;
}
