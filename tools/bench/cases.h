/* Two cases that measure advection, for the benchmark and the tests. No GL. */
#ifndef TARN_BENCH_CASES_H
#define TARN_BENCH_CASES_H

#include <stdbool.h>

/* Leapfrogging vortices: two pairs in a channel of 4 m by 1 m with slip walls, at 60 steps a
 * second. In an ideal fluid they pass through each other for ever. */
#define LEAPFROG_WIDTH 4
#define LEAPFROG_PATIENCE 10 /* seconds as one region, after which they count as merged */

/* Along `axis`, in m/s. */
double leapfrog_velocity(double x, double y, int axis);

/* The separate regions of the upper half in which the curl is over half its peak, or -1 if there is
 * no memory. */
int leapfrog_count_vortices(const float *curl, int columns, int rows);

/* Zalesak's (1979) slotted disk, in a unit square that turns about its centre at 1 rad/s. */
bool slotted_disk_covers(double x, double y);

#endif
