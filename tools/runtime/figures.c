#include "runtime/figures.h"

#include "io/files.h"

#include <jansson.h>

#include <math.h>
#include <stdlib.h>

/* JSON has no NaN, and a count reads better with no point. */
static void add_number(struct figures *figures, const char *key, double value)
{
    bool is_whole = value == floor(value) && fabs(value) < 1e15;
    json_t *number = !isfinite(value) ? json_null()
                     : is_whole       ? json_integer((json_int_t)value)
                                      : json_real(value);
    figures->is_out_of_memory |= json_object_set_new(figures->object, key, number) != 0;
}

void figures_start(struct figures *figures, double seconds)
{
    *figures = (struct figures){.object = json_object()};
    add_number(figures, "time", seconds);
}

void figures_add(struct figures *figures, const struct section *section, const char *name,
                 double value)
{
    char *key = string_format("%s.%s%s%s", section->kind->name, section->name,
                              *section->name ? "." : "", name);
    add_number(figures, key, value);
    free(key);
}

bool figures_finish(struct figures *figures, FILE *stream, problem *why)
{
    if (stream && !figures->is_out_of_memory) {
        json_dumpf(figures->object, stream, JSON_REAL_PRECISION(12));
        fputc('\n', stream);
    }
    json_decref(figures->object);
    return !figures->is_out_of_memory || FAIL_MEMORY(why);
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
