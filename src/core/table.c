/* Defaults and validation, as loops over a parameter table. */
#include "core/table.h"

#include "core/decimal.h"
#include "core/error.h"

#include <stdio.h>
#include <string.h>

static size_t scalar_size(const tarn_param *row)
{
    return row->type == TARN_PARAM_DOUBLE ? sizeof(double) : sizeof(float);
}

static bool fits_within(const tarn_param *row, size_t size)
{
    return row->offset + row->count * scalar_size(row) <= size;
}

static uint32_t declared_size(const void *params)
{
    return *(const uint32_t *)params;
}

double tarn_param_get(const tarn_param *row, const void *params, uint32_t index)
{
    if (!row || !params || index >= row->count)
        return 0;
    const void *member = (const char *)params + row->offset;
    if (param_holds_floats(row))
        return ((const float *)member)[index];
    if (row->type == TARN_PARAM_DOUBLE)
        return ((const double *)member)[index];
    if (row->type == TARN_PARAM_OBJECT)
        return ((const uint32_t *)member)[index];
    return ((const int32_t *)member)[index];
}

void tarn_param_set(const tarn_param *row, void *params, uint32_t index, double value)
{
    if (!row || !params || index >= row->count)
        return;
    void *member = (char *)params + row->offset;
    if (param_holds_floats(row))
        ((float *)member)[index] = (float)value;
    else if (row->type == TARN_PARAM_DOUBLE)
        ((double *)member)[index] = value;
    else if (row->type == TARN_PARAM_OBJECT)
        ((uint32_t *)member)[index] = (uint32_t)fmin(fmax(value, 0), UINT32_MAX);
    else
        ((int32_t *)member)[index] = (int32_t)fmin(fmax(value, INT32_MIN), INT32_MAX);
}

void tarn_params_init(const tarn_param_table *table, void *params, size_t size)
{
    if (!table || !params || size < sizeof(uint32_t))
        return;
    memset(params, 0, size);
    *(uint32_t *)params = (uint32_t)size;
    for (const tarn_param *row = table->rows; row < table->rows + table->row_count; row++) {
        if (!fits_within(row, size))
            continue;
        for (uint32_t i = 0; i < row->count; i++)
            tarn_param_set(row, params, i,
                           row->type == TARN_PARAM_MATRIX ? i % 5 == 0 : row->initial[i]);
    }
}

bool tarn_param_in_range(const tarn_param *row, double value)
{
    /* A limit such as 0.1 must admit the float that is nearest to it. */
    if (param_holds_floats(row) && fabs(value) <= FLT_MAX)
        return (float)value >= (float)row->range[0] && (float)value <= (float)row->range[1];
    return value >= row->range[0] && value <= row->range[1];
}

range_text tarn_param_range_text(const tarn_param *row)
{
    range_text text;
    snprintf(text.chars, sizeof text.chars, "%s to %s%s%s",
             tarn_decimal_format(row->range[0], 10).chars,
             tarn_decimal_format(row->range[1], 10).chars, row->unit[0] ? " " : "", row->unit);
    return text;
}

tarn_status tarn_param_check(const tarn_param_table *table, const tarn_param *row,
                             const void *params, tarn_error *error)
{
    if (!table || !row || !params)
        return tarn_fail(error, TARN_ERROR_INVALID, "the table, the row or the struct is NULL");
    for (uint32_t i = 0; i < row->count; i++) {
        double value = tarn_param_get(row, params, i);
        if (!tarn_param_in_range(row, value))
            return tarn_fail(error, TARN_ERROR_INVALID, "%s.%s %s %s; allowed is %s", table->name,
                             row->key, row->count > 1 ? "holds" : "is",
                             tarn_decimal_format(value, 7).chars, tarn_param_range_text(row).chars);
    }
    return TARN_OK;
}

tarn_status tarn_params_check(const tarn_param_table *table, const void *params, tarn_error *error)
{
    if (!table || !params)
        return tarn_fail(error, TARN_ERROR_INVALID, "the table or the struct is NULL");
    for (const tarn_param *row = table->rows; row < table->rows + table->row_count; row++) {
        if (fits_within(row, declared_size(params)) && tarn_param_check(table, row, params, error))
            return TARN_ERROR_INVALID;
    }
    return TARN_OK;
}

static tarn_status check_size(const tarn_param_table *table, const void *theirs, tarn_error *error)
{
    uint32_t size = declared_size(theirs);
    if (size >= sizeof(uint32_t) && size <= table->struct_size && size % sizeof(uint32_t) == 0)
        return TARN_OK;
    return tarn_fail(error, TARN_ERROR_INVALID,
                     "%s.struct_size is %u, and Tarn %s knows sizes up to %u: fill the struct with "
                     "its defaults function, and link a library as new as the headers",
                     table->name, (unsigned)size, tarn_version(), (unsigned)table->struct_size);
}

static void copy_members(void *to, const void *from, uint32_t size)
{
    memcpy((uint32_t *)to + 1, (const uint32_t *)from + 1, size - sizeof(uint32_t));
}

tarn_status tarn_params_import(const tarn_param_table *table, const void *theirs, void *ours,
                               tarn_error *error)
{
    tarn_params_init(table, ours, table->struct_size);
    if (!theirs)
        return TARN_OK;
    if (check_size(table, theirs, error))
        return TARN_ERROR_INVALID;
    copy_members(ours, theirs, declared_size(theirs));
    return tarn_params_check(table, ours, error);
}

tarn_status tarn_params_import_array(const tarn_param_table *table, const void *theirs, int count,
                                     int capacity, void *ours, tarn_error *error)
{
    if (count < 0 || count > capacity)
        return tarn_fail(error, TARN_ERROR_INVALID, "there are %d %ss; allowed is 0 to %d", count,
                         table->name, capacity);
    if (count > 0 && !theirs)
        return tarn_fail(error, TARN_ERROR_INVALID, "the array of %d %ss is NULL", count,
                         table->name);
    for (size_t i = 0; i < (size_t)count; i++) {
        if (tarn_params_import(table, (const char *)theirs + i * declared_size(theirs),
                               (char *)ours + i * table->struct_size, error))
            return TARN_ERROR_INVALID;
    }
    return TARN_OK;
}

static tarn_status check_destination(const tarn_param_table *table, const void *theirs,
                                     tarn_error *error)
{
    return theirs
               ? check_size(table, theirs, error)
               : tarn_fail(error, TARN_ERROR_INVALID, "the %s struct to fill is NULL", table->name);
}

tarn_status tarn_params_export(const tarn_param_table *table, const void *ours, void *theirs,
                               tarn_error *error)
{
    if (check_destination(table, theirs, error))
        return TARN_ERROR_INVALID;
    copy_members(theirs, ours, declared_size(theirs));
    return TARN_OK;
}

params_writer tarn_params_writer(const tarn_param_table *table, void *theirs, int capacity,
                                 tarn_error *error)
{
    if (capacity <= 0)
        return (params_writer){0};
    if (check_destination(table, theirs, error))
        return (params_writer){.count = -1, .capacity = -1};
    return (params_writer){table, theirs, declared_size(theirs), 0, capacity};
}

void tarn_params_write(params_writer *writer, const void *ours)
{
    if (writer->count >= writer->capacity)
        return;
    char *place = writer->theirs + (size_t)writer->count++ * writer->stride;
    memcpy(place, &writer->stride, sizeof writer->stride);
    tarn_params_export(writer->table, ours, place, NULL);
}
