#include "support/grid.h"

#include "core/random.h"

grid grid_make(int columns, int rows, int channels)
{
    grid field = {columns, rows, channels, NULL};
    field.values = scratch(grid_count(field), sizeof(double));
    return field;
}

grid grid_from_floats(const float *values, int columns, int rows, int channels)
{
    grid field = grid_make(columns, rows, channels);
    for (size_t i = 0; i < grid_count(field); i++)
        field.values[i] = values[i];
    return field;
}

grid grid_channel(grid field, int channel)
{
    grid one = grid_make(field.columns, field.rows, 1);
    EACH_CELL (field, x, y)
        *at(one, x, y) = at(field, x, y)[channel];
    return one;
}

float *grid_to_floats(grid field)
{
    float *values = scratch(grid_count(field), sizeof(float));
    for (size_t i = 0; i < grid_count(field); i++)
        values[i] = (float)field.values[i];
    return values;
}

grid grid_random(int columns, int rows, int channels, float low, float high, int seed)
{
    grid field = grid_make(columns, rows, channels);
    random_stream random = random_start(seed, 0);
    for (size_t i = 0; i < grid_count(field); i++)
        field.values[i] = random_between(&random, low, high);
    return field;
}

double grid_bilinear(grid field, double x, double y)
{
    int left = (int)floor(x);
    int low = (int)floor(y);
    double fx = x - left;
    double fy = y - low;
    return (1 - fy) * ((1 - fx) * *at(field, left, low) + fx * *at(field, left + 1, low)) +
           fy * ((1 - fx) * *at(field, left, low + 1) + fx * *at(field, left + 1, low + 1));
}

double grid_sum(grid field)
{
    double sum = 0;
    for (size_t i = 0; i < grid_count(field); i++)
        sum += field.values[i];
    return sum;
}

double grid_rms(grid field)
{
    double sum = 0;
    for (size_t i = 0; i < grid_count(field); i++)
        sum += field.values[i] * field.values[i];
    return sqrt(sum / (double)grid_count(field));
}

static double larger(double so_far, double value)
{
    return isnan(so_far) || fabs(value) <= so_far ? so_far : fabs(value);
}

double grid_largest(grid field)
{
    double largest = 0;
    for (size_t i = 0; i < grid_count(field); i++)
        largest = larger(largest, field.values[i]);
    return largest;
}

double grid_distance(grid a, grid b)
{
    require(a.columns == b.columns && grid_count(a) == grid_count(b));
    double largest = 0;
    for (size_t i = 0; i < grid_count(a); i++)
        largest = larger(largest, a.values[i] - b.values[i]);
    return largest;
}
