/* The colliders' motion and the loads on them. It all stays on the GPU, since a stiff liquid must
 * feel a body move in the very next substep. */
#ifndef TARN_EFFECTS_SPH_SOLIDS_BODIES_H
#define TARN_EFFECTS_SPH_SOLIDS_BODIES_H

#include "effects/sph/state.h"

#define LOAD_THREADS 512 /* for each collider */
#define LOAD_PARTS 16
#define LOAD_DEFINES "THREADS=" TEXT_OF(LOAD_THREADS) " PARTS=" TEXT_OF(LOAD_PARTS)

/* The kernel that gathers the loads. A failure is the pool's error. */
gpu_program *tarn_free_colliders_compile(gpu_pool *pool, bool on_buffers, bool has_meshes);

/* Makes room for the loads of that many colliders. A failure is the context's error. */
tarn_status tarn_free_colliders_reserve(tarn_sph *sph, int count);

/* Sets the states to those at the start of a step of that length. */
void tarn_free_colliders_place(tarn_sph *sph, float seconds);

/* Call between a substep's forces and its sort, with the inputs that describe it. */
void tarn_free_colliders_advance(tarn_sph *sph, const gpu_input *substep);

#endif
