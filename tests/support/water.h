/* What the tests of the shallow and the dispersive water share. */
#ifndef TARN_TESTS_WATER_H
#define TARN_TESTS_WATER_H

#include "support/fixture.h"

#include <tarn/water_bodies.h>

#define G 9.81

/* With no damping, friction, tension, spray, caustics or sleep. */
tarn_water_params ideal_water(tarn_water_model model, int columns, int rows, double cell,
                              double depth);

/* A beach, an island, a thin wall and cobbles, for a domain about 3 m square. */
tarn_water *new_lake(const tarn_water_params *params);

void write_water(tarn_water *water, tarn_water_field field, grid values);
void run_water(tarn_water *water, double seconds, double dt);
grid read_depth(tarn_water *water);

tarn_body box_at(vec3s centre, vec3s size, float density);
tarn_body body_in(const tarn_water *water, int slot);

/* 1 by 0.6 m, with its bottom at y = 0. It has no lid, and its faces are wound both ways. */
#define TUB_HEIGHT 0.3
void set_tub_mesh(tarn_water *water, int slot);

/* NaN if any value is. */
double grid_least(grid field);

/* Twice the mean time between the zeros of the surface's overlap with a shape. */
double water_period(tarn_water *water, grid shape, double dt, int zeros);

/* Potential and kinetic, for unit density and cells, as shallow water has them. */
double water_energy(tarn_water *water);

#endif
