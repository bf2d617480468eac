/* Fields in double precision, which last until the test ends. */
#ifndef TARN_TESTS_GRID_H
#define TARN_TESTS_GRID_H

#include "support/check.h"

typedef struct grid {
    int columns, rows, channels;
    double *values;
} grid;

#define EACH_CELL(field, x, y)             \
    for (int y = 0; y < (field).rows; y++) \
        for (int x = 0; x < (field).columns; x++)

grid grid_make(int columns, int rows, int channels);
grid grid_from_floats(const float *values, int columns, int rows, int channels);
grid grid_channel(grid field, int channel);
float *grid_to_floats(grid field);

/* Uniform from `low` to `high`, and exact in a float. */
grid grid_random(int columns, int rows, int channels, float low, float high, int seed);

static inline size_t grid_count(grid field)
{
    return (size_t)field.columns * (size_t)field.rows * (size_t)field.channels;
}

/* The nearest cell, if (x, y) is outside. */
static inline double *at(grid field, int x, int y)
{
    x = min_int(max_int(x, 0), field.columns - 1);
    y = min_int(max_int(y, 0), field.rows - 1);
    return field.values + ((size_t)y * (size_t)field.columns + (size_t)x) * (size_t)field.channels;
}

/* Of channel 0, with the cells' centres at whole numbers. */
double grid_bilinear(grid field, double x, double y);

/* Each of these is NaN if any value is. */
double grid_sum(grid field);
double grid_rms(grid field);
double grid_largest(grid field);
double grid_distance(grid a, grid b); /* the largest difference */

#endif
