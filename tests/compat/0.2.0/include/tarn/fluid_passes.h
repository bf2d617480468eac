/* The fluid's passes, one at a time, on textures of your own.
 *
 * Each texel is a square cell, and holds the value at its centre. A velocity is in red and green,
 * in m/s. Any normalized or float format will do, and no texture is kept or needs filtering.
 *
 * A pass draws its result over the bottom left `grid` pixels of `framebuffer`, into its first draw
 * buffer. That may be the texture that it read. Solid cells get zeros. Calls that return a status
 * leave the reason in tarn_context_error(). */
#ifndef TARN_FLUID_PASSES_H
#define TARN_FLUID_PASSES_H

#include <tarn/fluid.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tarn_passes_params {
    uint32_t struct_size;
    int32_t grid[2];                  /* the size of the textures; 256 128 */
    float width;                      /* of the domain, in metres; 2 */
    int32_t left, right, bottom, top; /* each a tarn_edge other than an inflow; slip */
    int32_t advection;                /* MacCormack, the default, or linear */
    int32_t iterations;               /* multigrid cycles; 5 */
} tarn_passes_params;

/* tarn_passes_defaults(), tarn_passes_table() */
TARN_DECLARE_DEFAULTS(tarn_passes_params, tarn_passes)

/* It holds the solvers' memory, and nothing that lasts from one pass to the next but the solids.
 * The first diffusion of each kind, and the first solids, compile and allocate what they need. */
typedef struct tarn_passes tarn_passes;

/* `params` and `error` may be NULL. Returns NULL on failure. */
TARN_API tarn_passes *tarn_passes_create(tarn_context *context, const tarn_passes_params *params,
                                         tarn_error *error);
TARN_API void tarn_passes_destroy(tarn_passes *passes);

/* Copies a mask of the grid's size, which is solid where red is over 0.5; or 0, for no solids. */
TARN_API tarn_status tarn_passes_set_solids(tarn_passes *passes, uint32_t mask);

/* Moves all four channels of `field` along `velocity` for `dt` seconds. The velocity may be the
 * field itself, or have any size: it is stretched over the domain. */
TARN_API tarn_status tarn_passes_advect(tarn_passes *passes, uint32_t field, uint32_t velocity,
                                        double dt, uint32_t framebuffer);

/* One backward-Euler step of diffusion, in m²/s, on all four channels. Nothing crosses a solid, or
 * an edge that is not periodic. */
TARN_API tarn_status tarn_passes_diffuse(tarn_passes *passes, uint32_t field, float diffusivity,
                                         double dt, uint32_t framebuffer);

/* Likewise for a velocity, which walls and solids hold back. */
TARN_API tarn_status tarn_passes_diffuse_velocity(tarn_passes *passes, uint32_t velocity,
                                                  float viscosity, double dt, uint32_t framebuffer);

/* Takes away the velocity's divergence, and its flow through solids and closed edges. Blue and
 * alpha pass through, as they do in tarn_passes_diffuse_velocity. */
TARN_API tarn_status tarn_passes_project(tarn_passes *passes, uint32_t velocity,
                                         uint32_t framebuffer);

#ifdef __cplusplus
}
#endif

#endif
