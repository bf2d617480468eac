/* What every pass over the particles may read. */
#ifndef TARN_EFFECTS_SPH_INPUTS_H
#define TARN_EFFECTS_SPH_INPUTS_H

#include "effects/sph/state.h"

/* Gather it again after arrays are swapped. */
typedef struct sph_inputs {
    mat4s to_tank, tank_to_unit_cube, to_unit_cube;
    aabb walls;
    vec3s cells_per_reach, slabs_per_metre;
    float support_squared, inverse_support;
    int32_t is_folded;
    gpu_input list[40];
} sph_inputs;

void tarn_sph_gather_inputs(const tarn_sph *sph, sph_inputs *out);

/* Runs a pass over all the particles, with `inputs` and then the common ones. */
void tarn_sph_map(const tarn_sph *sph, const gpu_program *pass, const gpu_array *const *outputs,
                  const gpu_input *inputs);

#endif
