/* Writing parameter tables, and importing a caller's struct of any released size.
 *
 * Define PARAMS as the struct, then give each member a row of default, valid range, slider range,
 * unit and help:
 *
 *     {PARAM(FLOAT, viscosity), {0}, {0, 100}, {0, 0.01}, "m²/s", "Kinematic viscosity."},
 */
#ifndef TARN_CORE_TABLE_H
#define TARN_CORE_TABLE_H

#include "core/numeric.h"

#include <tarn/tarn.h>

#define PARAM(kind, member)                                                        \
    .key = #member, .type = TARN_PARAM_##kind, .offset = offsetof(PARAMS, member), \
    .count = sizeof(((PARAMS *)0)->member) / (TARN_PARAM_##kind == TARN_PARAM_DOUBLE ? 8 : 4)

/* Rows whose ranges follow from their type. */
#define PARAM_BOOL(member, on, text) PARAM(BOOL, member), {on}, {0, 1}, {0, 1}, "", text
#define PARAM_COLOR(member, r, g, b, text) PARAM(COLOR, member), {r, g, b}, {0, 1}, {0, 1}, "", text
#define PARAM_OBJECT(member, text) PARAM(OBJECT, member), {0}, {0, UINT32_MAX}, {0, 0}, "", text
#define CUBE_MAP_UNIT "cube map"
#define PARAM_CUBE_MAP(member, text) \
    PARAM(OBJECT, member), {0}, {0, UINT32_MAX}, {0, 0}, CUBE_MAP_UNIT, text
#define PARAM_MATRIX(member, text) PARAM(MATRIX, member), {0}, {-1e12, 1e12}, {0, 0}, "", text
#define PARAM_CHOICE(member, first, names, text) \
    PARAM(CHOICE, member), {first}, {0, COUNT_OF(names) - 2}, {0, 0}, "", text, names

/* Defines `function`, which returns the table of PARAMS. */
#define DEFINE_TABLE(function, name, rows)                                                  \
    const tarn_param_table *function(void)                                                  \
    {                                                                                       \
        static const tarn_param_table table = {name, rows, COUNT_OF(rows), sizeof(PARAMS)}; \
        return &table;                                                                      \
    }

static inline bool param_holds_floats(const tarn_param *row)
{
    return row->type == TARN_PARAM_FLOAT || row->type == TARN_PARAM_COLOR ||
           row->type == TARN_PARAM_MATRIX;
}

bool tarn_param_in_range(const tarn_param *row, double value);

/* The valid range and its unit, for a message: "0 to 1000 m". */
typedef struct range_text {
    char chars[128];
} range_text;

range_text tarn_param_range_text(const tarn_param *row);

/* Copies the caller's bytes over the defaults, into a struct of the library's size, and checks the
 * result. NULL gives the defaults. */
tarn_status tarn_params_import(const tarn_param_table *table, const void *theirs, void *ours,
                               tarn_error *error);

/* Likewise for an array of them, of at most `capacity`. Its first struct gives the stride. */
tarn_status tarn_params_import_array(const tarn_param_table *table, const void *theirs, int count,
                                     int capacity, void *ours, tarn_error *error);

/* Copies as much of `ours` as the caller's `struct_size` has room for. */
tarn_status tarn_params_export(const tarn_param_table *table, const void *ours, void *theirs,
                               tarn_error *error);

/* Writes structs one by one to a caller's array, whose first struct gives the stride. */
typedef struct params_writer {
    const tarn_param_table *table;
    char *theirs;
    uint32_t stride;
    int count, capacity; /* both -1 if the array was refused */
} params_writer;

params_writer tarn_params_writer(const tarn_param_table *table, void *theirs, int capacity,
                                 tarn_error *error);

/* Does nothing once the array is full. */
void tarn_params_write(params_writer *writer, const void *ours);

#endif
