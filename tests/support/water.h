/* What the tests of the shallow and the dispersive water share. */
#ifndef TARN_TESTS_WATER_H
#define TARN_TESTS_WATER_H

#include "support/fixture.h"

#define G 9.81

/* With no damping, friction, tension, caustics or sleep. */
tarn_water_params ideal_water(tarn_water_model model, int columns, int rows, double cell,
                              double depth);

/* A beach, an island, a thin wall and cobbles, for a domain about 3 m square. */
tarn_water *new_lake(const tarn_water_params *params);

void write_water(tarn_water *water, tarn_water_field field, grid values);
void run_water(tarn_water *water, double seconds, double dt);
grid read_depth(tarn_water *water);

/* NaN if any value is. */
double grid_least(grid field);

/* Twice the mean time between the zeros of the surface's overlap with a shape. */
double water_period(tarn_water *water, grid shape, double dt, int zeros);

/* Potential and kinetic, for unit density and cells, as shallow water has them. */
double water_energy(tarn_water *water);

#endif
