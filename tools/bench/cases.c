#include "bench/cases.h"

#include <math.h>
#include <stdlib.h>

#define CORE_RADIUS 0.02
#define STRENGTH 0.005 /* circulation / 2 pi */

double leapfrog_velocity(double x, double y, int axis)
{
    static const double HEIGHTS[] = {0.26, 0.38, 0.62, 0.74};
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        double across = x - 0.25;
        double up = y - HEIGHTS[i];
        double squared = across * across + up * up + 1e-12;
        double spin = STRENGTH * (1 - exp(-squared / (CORE_RADIUS * CORE_RADIUS))) / squared;
        sum += (i < 2 ? -spin : spin) * (axis ? across : -up);
    }
    return sum;
}

static int find_root(int *parents, int cell)
{
    while (parents[cell] != cell)
        cell = parents[cell] = parents[parents[cell]];
    return cell;
}

/* Returns 1 if they were apart. */
static int join(int *parents, int cell, int other)
{
    int roots[] = {find_root(parents, cell), find_root(parents, other)};
    parents[roots[0]] = roots[1];
    return roots[0] != roots[1];
}

int leapfrog_count_vortices(const float *curl, int columns, int rows)
{
    const float *upper = curl + (size_t)(rows / 2) * (size_t)columns;
    int cells = (rows - rows / 2) * columns;
    int *parents = calloc((size_t)cells, sizeof *parents);
    if (!parents)
        return -1;
    float half_peak = 0;
    for (int i = 0; i < cells; i++)
        half_peak = fmaxf(half_peak, upper[i] / 2);

    int count = 0;
    for (int i = 0; i < cells; i++) {
        parents[i] = i;
        if (!(upper[i] > half_peak))
            continue;
        count++;
        if (i % columns > 0 && upper[i - 1] > half_peak)
            count -= join(parents, i, i - 1);
        if (i >= columns && upper[i - columns] > half_peak)
            count -= join(parents, i, i - columns);
    }
    free(parents);
    return count;
}

bool slotted_disk_covers(double x, double y)
{
    return hypot(x - 0.5, y - 0.75) < 0.15 && !(fabs(x - 0.5) < 0.025 && y < 0.85);
}
