/* The passes over the particles. */
#ifndef TARN_EFFECTS_SPH_STEP_H
#define TARN_EFFECTS_SPH_STEP_H

#include "effects/sph/state.h"

/* What every pass over the particles may read, at one moment of a step. */
typedef struct sph_inputs {
    mat4s to_tank, to_unit_cube, to_colliders[TARN_SPH_MAX_COLLIDERS];
    vec4s collider_rows[TARN_SPH_MAX_COLLIDERS][3];
    vec3s cells_per_reach;
    float support_squared, inverse_support;
    gpu_input list[32];
} sph_inputs;

/* The colliders are placed as they are `time_left` seconds before the end of the step. */
void tarn_sph_gather_inputs(const tarn_sph *sph, float time_left, sph_inputs *out);

/* Rebuilds the neighbour grid from the particles and `added` more behind them, each transformed by
 * `shift`, and recomputes their density and anisotropy. */
void tarn_sph_rebuild_grid(tarn_sph *sph, int added, mat4s shift);

/* Runs the substeps of a step, in which the tank moves to its goal. */
void tarn_sph_advance(tarn_sph *sph, double seconds);

/* Call when the sound speed has risen. The same compression would give more pressure, and the
 * liquid would jump, so this raises each particle's rest density to keep its pressure as it was. */
void tarn_sph_keep_pressure(tarn_sph *sph, float old_sound_speed);

#endif
