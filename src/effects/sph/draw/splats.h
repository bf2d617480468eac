/* Draws the particles as sprites into textures: with atomics from buffers, and with quads from
 * textures. `inputs` has the camera and the particles. */
#ifndef TARN_EFFECTS_SPH_DRAW_SPLATS_H
#define TARN_EFFECTS_SPH_DRAW_SPLATS_H

#include "effects/sph/state.h"

/* A failure of these four is the pool's error. The second is for the kinds before `end`. */
void tarn_splats_create(tarn_sph *sph);
void tarn_splats_compile(tarn_sph *sph, gpu_pool *pool, sprite_kind first, sprite_kind end);
sph_surface tarn_surface_create(const tarn_sph *sph, gpu_pool *pool, int width, int height);
sph_sums tarn_sums_create(const tarn_sph *sph, gpu_pool *pool, int width, int height,
                          bool is_blurred);

/* Finds the nearest depth at each pixel. */
void tarn_splat_surface(const tarn_sph *sph, sph_surface *surface, const gpu_input *inputs);
void tarn_surface_smooth(const tarn_sph *sph, sph_surface *surface, const gpu_input *inputs);

void tarn_splat_sums(const tarn_sph *sph, sprite_kind kind, sph_sums *sums,
                     const gpu_input *inputs);

#endif
