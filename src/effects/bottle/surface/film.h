/* The film of liquid that drains down the wall. */
#ifndef TARN_EFFECTS_BOTTLE_SURFACE_FILM_H
#define TARN_EFFECTS_BOTTLE_SURFACE_FILM_H

#include "effects/bottle/surface/slosh.h"

#define FILM_SIDE 6
#define FILM_NODES (FILM_SIDE * FILM_SIDE * FILM_SIDE)

/* Metres above the film's top edge, on a grid over the vessel's bounds. */
typedef struct bottle_film {
    float height[FILM_NODES];
    bool is_draining; /* some of it is still above the surface */
} bottle_film;

void tarn_film_dry(bottle_film *film, const bottle_slosh *slosh, vec3s half_size);
void tarn_film_step(bottle_film *film, const bottle_slosh *slosh, vec3s half_size, float viscosity,
                    float dt);

#endif
