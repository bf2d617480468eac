/* The particles' arrays and their grid, and copies of them on the CPU. */
#ifndef TARN_EFFECTS_SPH_STORAGE_H
#define TARN_EFFECTS_SPH_STORAGE_H

#include "effects/sph/state.h"

/* Of the cells' starts, with the exits' and the end of the last. */
static inline int grid_entries(const sph_grid *grid)
{
    return grid->cell_count + EXIT_CELLS + 1;
}

/* Likewise, of the starts of the rows along x. */
static inline int grid_rows(const sph_grid *grid)
{
    return grid_entries(grid) / grid->cells[0] + 2;
}

/* A failure is the pool's error. */
sph_storage tarn_storage_create(tarn_context *context, const tarn_sph_params *params,
                                bool on_buffers);
void tarn_storage_destroy(sph_storage *storage);
bool tarn_particles_allocate(particle_arrays *particles, int count);
void tarn_particles_free(particle_arrays *particles);
int tarn_particles_count(const tarn_sph *sph);

/* Oldest first. With `spare`, the positions come from the spare array. Free them even after a
 * failure. */
tarn_status tarn_particles_download(const tarn_sph *sph, bool spare, particle_arrays *out);

/* Replaces them all. */
tarn_status tarn_particles_upload(tarn_sph *sph, const particle_arrays *particles);

#endif
