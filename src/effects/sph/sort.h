/* Sorts the particles by cell. Within a cell they keep their order, on both back ends. */
#ifndef TARN_EFFECTS_SPH_SORT_H
#define TARN_EFFECTS_SPH_SORT_H

#include "effects/sph/state.h"

/* A failure is the pool's error. */
void tarn_sort_create(tarn_sph *sph);

/* From the spare positions and velocities, as sph/bin.glsl left them. */
void tarn_sort_particles(tarn_sph *sph);

/* For tarn_sph_get_buffers. */
void tarn_sort_update_host_cells(const tarn_sph *sph);

#endif
