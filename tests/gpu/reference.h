/* The fluid's passes on the CPU, in double precision, written for plainness. Edges are closed. */
#ifndef TARN_TESTS_REFERENCE_H
#define TARN_TESTS_REFERENCE_H

#include "support/grid.h"

/* u and v, on their faces. */
typedef struct flow {
    grid along[2];
    double cell_size;
} flow;

/* `offset` is where cell (0, 0) of the field lies, and `scale` its spacing, in cells of the flow.
 */
grid reference_advect(grid field, const flow *by, const double offset[2], const double scale[2],
                      double dt, bool maccormack);

/* Zeroes the faces on the edges. */
void reference_close(flow *velocity);

grid reference_divergence(const flow *velocity);
void reference_subtract_gradient(flow *velocity, grid pressure, double dt);

/* In cells, from face (x, y) to where its fluid was in the middle of the step. */
void reference_halfway_back(const flow *velocity, int axis, int x, int y, double dt,
                            double shift[2]);

/* What the last pressure, taken there, adds to the faces of one axis. */
grid reference_pressure_push(const flow *velocity, grid pressure, int axis, double dt);

void reference_confine(flow *velocity, double strength, double dt);

/* Sweeps of (mass - a lap) x = b. Beyond each border (left, right, bottom, top) lies `beyond` times
 * the nearest value: 1 for no flux, 0 for zero a cell away, -1 for zero half a cell away. */
grid reference_jacobi(grid b, double mass, const double a[2], const double beyond[4], int sweeps);

/* -lap x = b with no flux, by V-cycles from zero, for unit cells. */
grid reference_multigrid(grid b, int cycles);

#endif
