/* The particle liquid's state, shared by its files. */
#ifndef TARN_EFFECTS_SPH_STATE_H
#define TARN_EFFECTS_SPH_STATE_H

#include "core/error.h"
#include "core/numeric.h"
#include "core/random.h"
#include "geometry/trajectory.h"
#include "gpu/gpu.h"

#include <tarn/sph.h>

#define SUPPORT 2.0f             /* spacings */
#define REACH (1.002f * SUPPORT) /* of a search, with a margin for rounding */
#define SCAN_BLOCK 1024          /* cells that a group sums at a time */
#define MAX_SCAN_GROUPS 2048     /* each adds up the sums of all those before it */
#define JUST_ADDED 0xbf800000u   /* -1, as a tag's density offset: see sph/density.comp */

/* The buffers' entries. */
typedef struct particle_arrays {
    float (*positions)[4], (*velocities)[4];
    uint32_t (*tags)[4];
    int count;
} particle_arrays;

/* A pass writes the spare buffers, and the sort copies them back. Between steps, two of them hold
 * each particle's smoothed centre and anisotropy for drawing. */
typedef struct sph_storage {
    gpu_pool pool;
    gpu_buffer positions, velocities, tags;
    gpu_buffer spare_positions, spare_velocities, spare_tags;
    gpu_buffer normals, counts, group_sums, starts, host_starts;
    gpu_buffer lists; /* of neighbours: see sph/neighbors.glsl. The sort uses it as scratch */
    int32_t cells[3];
    int cell_count;
    int slices;              /* cells along x in one of a host's, which is as wide as the support */
    int listed;              /* particles that `lists` has room for */
    int bound;               /* an upper bound: only the GPU knows the count */
    particle_arrays staging; /* one batch of new particles */
} sph_storage;

/* Particles drawn as their thickness, at a low resolution. */
typedef struct sph_thickness {
    gpu_buffer sums;
    gpu_pair texels;
} sph_thickness;

typedef struct sph_screen {
    gpu_pool pool;
    gpu_buffer nearest, spray;
    gpu_pair depths;
    gpu_field whitewater;
    sph_thickness thickness;
} sph_screen;

typedef struct sph_programs {
    gpu_program *insert, *rebin, *forces, *sum_cells, *scan_cells, *scatter, *reorder, *density,
        *anisotropy_and_foam, *host_cells;
    gpu_program *splat_surface, *splat_spray, *splat_thickness, *resolve, *resolve_thickness,
        *smooth, *blur_thickness;
    gpu_program *surface, *spray, *shadow;
} sph_programs;

/* The parameters as limited by the CFL condition and `max_substeps`. */
typedef struct sph_tuning {
    float substep, sound_speed, max_speed, viscosity;
    float tension; /* over the density */
    /* At most 1. It scales down whatever relaxes overlap, in a liquid that is stiffer than its
     * tank needs, where that would release energy in proportion to the stiffness. */
    float relaxation;
} sph_tuning;

struct tarn_sph {
    tarn_context *context;
    tarn_sph_params params;
    sph_tuning tuning;
    gpu_pool pool;
    sph_programs programs;
    sph_storage storage;
    sph_screen screen;
    sph_thickness shadow_thickness;

    pose tank, goal; /* its current pose, and its pose after the next step */
    trajectory path; /* from tarn_sph_follow */
    bool is_placed;
    tarn_collider colliders[TARN_SPH_MAX_COLLIDERS];
    float drains[TARN_SPH_MAX_DRAINS][8], pushes[TARN_SPH_MAX_PUSHES][8];
    int collider_count, drain_count, push_count;

    random_stream random;
    uint32_t next_id, step_count;
    double time;
};

static inline void tag_set_color(uint32_t tag[4], const float rgb[3])
{
    uint32_t levels[3];
    for (int i = 0; i < 3; i++)
        levels[i] = (uint32_t)(65535 * clamp_float(rgb[i], 0, 1) + 0.5f);
    tag[1] = levels[0] | levels[1] << 16;
    tag[2] = levels[2] | (tag[2] & 0xffff0000u);
}

#endif
