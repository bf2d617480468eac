/* The particles' buffers and their grid, and copies of them on the CPU. */
#ifndef TARN_EFFECTS_SPH_STORAGE_H
#define TARN_EFFECTS_SPH_STORAGE_H

#include "effects/sph/state.h"

/* A failure is the pool's error. */
sph_storage tarn_storage_create(tarn_context *context, const tarn_sph_params *params);
void tarn_storage_destroy(sph_storage *storage);
bool tarn_particles_allocate(particle_arrays *particles, int count);
void tarn_particles_free(particle_arrays *particles);
int tarn_particles_count(const tarn_sph *sph);

/* Oldest first. With `spare`, the positions come from the spare buffer. Free them even after a
 * failure. */
tarn_status tarn_particles_download(const tarn_sph *sph, bool spare, particle_arrays *out);

/* Replaces them all. */
void tarn_particles_upload(tarn_sph *sph, const particle_arrays *particles);

#endif
