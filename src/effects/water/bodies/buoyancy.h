/* What the water does to a body, summed over the cells of its hull. */
#ifndef TARN_EFFECTS_WATER_BODIES_BUOYANCY_H
#define TARN_EFFECTS_WATER_BODIES_BUOYANCY_H

#include "effects/water/bodies/body.h"

/* A body's shadow on the water, and its height. */
typedef struct body_extent {
    vec3s footprint[2]; /* level half axes, the longer first */
    float half_height;
} body_extent;

/* How a hull lies in a plane of water. Moments are about its centre of mass. */
typedef struct immersion {
    pose cells;                          /* from its cells to the world */
    float wet_fractions[HULL_MAX_CELLS]; /* of each that is under water */
    point_moments wet;                   /* weighted by volume */
    point_moments waterline;             /* weighted by area */
} immersion;

/* A force, and its derivatives for an implicit step. */
typedef struct water_load {
    spatial_vector force;
    spatial_matrix added_mass, damping, stiffness;
} water_load;

body_extent tarn_body_extent(const water_body *body);

/* The water round a body now, with the wind waves. */
surface_sample tarn_body_sample_water(const tarn_water *water, const water_body *body);

/* No cell is taken to be thinner than `thinnest`, so that none crosses the surface unseen. */
void tarn_body_immerse(const water_body *body, const surface_sample *around, float thinnest,
                       immersion *out);

water_load tarn_body_load_of(const water_body *body, const surface_sample *around,
                             const immersion *wetted);

#endif
