/* The particle liquid's state, shared by its files. */
#ifndef TARN_EFFECTS_SPH_STATE_H
#define TARN_EFFECTS_SPH_STATE_H

#include "core/clock.h"
#include "core/error.h"
#include "core/numeric.h"
#include "core/random.h"
#include "geometry/rigid_body/solid.h"
#include "geometry/trajectory.h"
#include "gpu/gpu.h"

#include <tarn/sph.h>

#define SUPPORT 2.0f             /* spacings */
#define REACH (1.002f * SUPPORT) /* of a search, with a margin for rounding */
#define SCAN_BLOCK 1024          /* cells that a group sums at a time */
#define MAX_SCAN_GROUPS 2048     /* each adds up the sums of all those before it */
#define JUST_ADDED 0xbf800000u   /* -1, as a tag's density offset: see sph/density.glsl */
#define MAX_NOZZLES 16           /* in a step; sph/forces.glsl has this too */
#define EXIT_CELLS 1024          /* after the grid's: see sph/grid.glsl */
#define STATE_COLUMNS 6          /* of a collider: see sph/solids/colliders.glsl */

/* The arrays' entries. */
typedef struct particle_arrays {
    float (*positions)[4], (*velocities)[4];
    uint32_t (*tags)[4];
    int count;
} particle_arrays;

/* A box of the tank's frame, in cells. */
typedef struct sph_grid {
    vec3s corner, size;
    int32_t cells[3];
    int cell_count;
    int slices; /* cells along x in one of a host's, which is as wide as the support */
} sph_grid;

/* A pass writes the spare arrays, and the sort copies them back. Between steps, two of them hold
 * each particle's smoothed centre and anisotropy for drawing. */
typedef struct sph_storage {
    gpu_pool pool;
    sph_grid grid;
    gpu_array positions, velocities, tags, normals;
    gpu_array spare_positions, spare_velocities, spare_tags;
    gpu_array starts;

    /* Of a thick liquid. */
    gpu_array stresses, spare_stresses;
    gpu_program *viscosity, *gather_stresses;

    /* With buffers. */
    gpu_buffer counts, group_sums, host_starts;
    gpu_buffer lists; /* of neighbours: see sph/neighbors.glsl. The sort uses it as scratch */
    int listed;       /* particles that `lists` has room for */

    /* With textures. */
    gpu_array order, spare_order, row_starts;

    int bound;           /* an upper bound: only the GPU knows the count */
    float (*staging)[4]; /* one batch of new particles: see sph_additions */
    int batch;
} sph_storage;

/* The passes that meet solids. They are compiled for what is in use, since less is faster. */
typedef struct solid_passes {
    gpu_program *rebin, *forces, *density;
} solid_passes;

typedef struct sph_collider {
    tarn_collider spec;
    float serial;                  /* it changes when a free body is to start again */
    vec4s reported[STATE_COLUMNS]; /* its state, as last read back */
} sph_collider;

/* What measures the loads on colliders. */
typedef struct sph_loads {
    gpu_pool pool;
    gpu_field linear_shares, angular_shares, sums;
    gpu_program *gather, *sum;
} sph_loads;

typedef struct sph_solids {
    sph_collider colliders[TARN_SPH_MAX_COLLIDERS];
    int count;
    bool any_moves, any_is_measured;
    bool is_stale; /* the GPU's copy is */
    float last_serial;

    mesh_solid meshes[TARN_SPH_MAX_MESHES];
    gpu_pool mesh_pool, map_pool;
    gpu_array planes; /* of all the meshes, in order of slot */
    gpu_field height_map;

    gpu_field specs, masks;
    gpu_pair states;
    gpu_program *move, *find_masks;
    solid_passes passes, bare_passes; /* the second are for a closed tank with nothing in it */
    sph_loads loads;
} sph_solids;

/* A step's report, on its way to the CPU. */
typedef struct sph_report {
    gpu_readback readback;
    bool is_pending;
    double seconds, end_time;
    double particle_volume;
    uint64_t added; /* the liquid's, when it was made */
} sph_report;

/* Particles that entered the sink near each other, in the world. */
typedef struct sph_outflow {
    float position[3], velocity[3];
    float color[3]; /* sRGB */
    float volume;   /* m³ */
} sph_outflow;

typedef struct sph_reports {
    gpu_field texels;
    gpu_program *make;
    sph_report ring[TARN_SPH_READBACK_LATENCY + 1];

    /* From those that have been collected. */
    sph_report latest;
    sph_outflow outflows[TARN_SPH_MAX_LANDINGS];
    int outflow_count;
    tarn_sph_losses losses;
} sph_reports;

/* As in sph/draw/sprites.glsl. */
typedef enum sprite_kind {
    SPRITE_SURFACE,
    SPRITE_THICKNESS,
    SPRITE_AIR,
    SPRITE_DETAILS,
    SPRITE_DENSITY, /* from here on, the traced style's */
    SPRITE_DROPS,
    SPRITE_BUBBLES,
    SPRITE_BULK,
    SPRITE_KIND_COUNT
} sprite_kind;

/* The nearest surface in a view. Sprites go first into the buffer or the canvas. */
typedef struct sph_surface {
    gpu_buffer splats;
    gpu_canvas canvas;
    gpu_pair depths;
    gpu_field agitations;
} sph_surface;

/* Sprites that are summed. With textures they are blended straight into `now`. */
typedef struct sph_sums {
    gpu_buffer splats;
    gpu_pair texels; /* there is a `next` only if they are blurred */
} sph_sums;

typedef struct sph_screen {
    gpu_pool pool;
    sph_surface surface;
    sph_sums thickness, air, details;
    gpu_field layer; /* as shaded, before it is composited */

    /* The traced style has these in place of `surface`. */
    gpu_pair hits;
    gpu_field slopes;
    sph_sums drops;
} sph_screen;

/* See sph/draw/traced/voxels.glsl. */
typedef struct sph_level_set {
    gpu_pool pool;
    int32_t cells[3], row_shift;
    float voxel_size;
    sph_sums density, bulk;
    gpu_field blurred, blurred_bulk;
    gpu_pair clearances;
    gpu_program *blur, *blur_bulk, *mark, *spread, *first_hit, *shade;
} sph_level_set;

/* The liquid as a lamp sees it. */
typedef struct sph_lamp_view {
    gpu_pool pool;
    sph_surface surface;
    sph_sums thickness;
    gpu_field refractions, photons;
    gpu_program *refract, *draw_photons, *draw;
} sph_lamp_view;

typedef struct sph_programs {
    gpu_program *anisotropy_and_foam;
    gpu_program *sum_cells, *scan_cells, *scatter, *reorder, *host_cells; /* with buffers */
    gpu_program *sort_keys, *merge, *find_starts, *gather;                /* with textures */
    gpu_program *splat[SPRITE_KIND_COUNT], *resolve, *resolve_sums, *smooth, *blur;
    gpu_program *surface, *spray_layer, *composite, *shadow;
} sph_programs;

/* The parameters as limited by the CFL condition and `max_substeps`. */
typedef struct sph_tuning {
    float substep, sound_speed, max_speed;
    bool is_thick; /* it runs sph/viscosity.glsl, with the next two */
    float explicit_viscosity, shear_modulus;
    float tension; /* over the density */
    /* At most 1. It scales down whatever relaxes overlap, in a liquid that is stiffer than its
     * tank needs, where that would release energy in proportion to the stiffness. */
    float relaxation;
    float floor_drag; /* 1/s */
} sph_tuning;

/* The tank's velocity and spin, in its own frame. */
typedef struct tank_motion {
    vec3s velocity, spin;
} tank_motion;

struct tarn_sph {
    tarn_context *context;
    tarn_sph_params params;
    sph_tuning tuning;
    bool on_buffers; /* the compute back end */
    gpu_pool pool;
    sph_programs programs;
    sph_storage storage;
    sph_solids solids;
    sph_reports reports;
    sph_screen screen;
    sph_level_set level_set; /* made by the first traced draw */
    sph_sums shadow_thickness;
    sph_lamp_view lamp_view; /* made by the first draw of caustics */

    pose tank, goal;    /* its current pose, and its pose after the next step */
    tank_motion motion; /* in the last substep */
    trajectory path;    /* from tarn_sph_follow */
    bool is_placed;
    pose earlier; /* before the last step */
    draw_time shown;

    /* For the next step. */
    float drains[TARN_SPH_MAX_DRAINS][8], pushes[TARN_SPH_MAX_PUSHES][8];
    float nozzles[MAX_NOZZLES][8];
    int drain_count, push_count, nozzle_count;
    tarn_sink sink;
    bool has_sink;

    random_stream random;
    uint32_t next_id, step_count;
    uint64_t added; /* an upper bound on the particles that have ever been */
    double time;
};

static inline bool sph_is_open(const tarn_sph_params *params)
{
    return params->walls != TARN_WALLS_CLOSED;
}

/* The space that the walls leave, in the tank's frame. */
static inline aabb sph_walls(const tarn_sph_params *params)
{
    const float far = 1e30f;
    if (!sph_is_open(params))
        return (aabb){GLMS_VEC3_ZERO_INIT, vector_load(params->tank)};
    return (aabb){point3(-far, params->walls == TARN_WALLS_FLOOR ? 0 : -far, -far),
                  glms_vec3_fill(far)};
}

#endif
