/* The traced style's surface: the particles' density in voxels, and what lets rays skip the rest.
 */
#ifndef TARN_EFFECTS_SPH_DRAW_LEVEL_SET_H
#define TARN_EFFECTS_SPH_DRAW_LEVEL_SET_H

#include "effects/sph/state.h"

/* Makes `sph->level_set`, unless it suits the tank and the spacing already. */
tarn_status tarn_level_set_fit(tarn_sph *sph);

/* What that would make, in a dry run. */
void tarn_level_set_allocate_dry(tarn_sph *sph);

/* For sph/draw/traced/voxels.glsl. */
#define VOXEL_INPUTS(set)                                                                  \
    GPU_ARRAY("voxel_cells", (set).cells, 3), GPU_ARRAY("row_shift", &(set).row_shift, 1), \
        GPU_ARRAY("voxel_size", &(set).voxel_size, 1)

/* Fills it from the particles, which `inputs` has with the voxels. */
void tarn_level_set_update(tarn_sph *sph, const gpu_input *inputs);

#endif
