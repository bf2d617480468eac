/* The fluid's state, shared by its files. Calls go one way: fluid.c and setup.c call the passes in
 * solver/, and those read sources/ and params.c. */
#ifndef TARN_EFFECTS_FLUID_STATE_H
#define TARN_EFFECTS_FLUID_STATE_H

#include "core/clock.h"
#include "core/error.h"
#include "core/numeric.h"
#include "effects/fluid/sources/sources.h"
#include "effects/rest.h"
#include "geometry/obstacles.h"
#include "solve/elliptic.h"

#include <tarn/fluid.h>

/* As in fluid/unknowns.glsl. */
typedef enum fluid_system {
    SYSTEM_U,
    SYSTEM_V,
    SYSTEM_PRESSURE,
    SYSTEM_DYE,
    SYSTEM_STREAM,
    SYSTEM_COUNT
} fluid_system;

/* The host's settings, from which the layout and the kernels follow. */
typedef struct fluid_setup {
    tarn_fluid_params params;
    bool has_obstacles;
    int picture_count;
    uint32_t force;
    float force_scale;
} fluid_setup;

/* The part of a setup that decides which fields exist. Only ints, so memcmp can compare two. */
typedef struct fluid_layout {
    int32_t grid[2], dye_grid[2], edges[2][2];
    int32_t solves[SYSTEM_COUNT];
    int32_t jacobi, obstacles, confinement, conserve, pictures, half_dye, flow_map, pigment;
} fluid_layout;

typedef struct fluid_sleep {
    rest_monitor monitor;
    gpu_program *fade_dye;
    double dye_left, displacement_left; /* the fractions that have not faded since the last input */
} fluid_sleep;

/* See vorticity_map.c. */
typedef struct vorticity_map {
    gpu_pair map;
    gpu_field first_curl;               /* of the cycle */
    gpu_field old_velocity, prediction; /* of the step: before advection, and after */
    field_sum budget;                   /* see fluid/flow_map/energy_budget.glsl */
    int age;                            /* steps into the cycle */
    bool is_due;                        /* the step has advected, and has yet to be corrected */
} vorticity_map;

/* See dye_map.c. */
typedef struct dye_map {
    gpu_pair map, unmapped;
    gpu_field first_dye;             /* of the cycle */
    float first_fade, unmapped_fade; /* factors that the two have yet to be multiplied by */
    int age;
} dye_map;

typedef struct fluid_storage {
    gpu_pool pool;
    fluid_layout layout;
    fluid_sleep sleep;
    gpu_pair velocity, pressure, dye;
    gpu_field curl;
    solid_map solid, shown_solid; /* the second is for drawing between steps */
    gpu_pair clearance;           /* see fluid/solids/clearance.glsl */
    elliptic_solver solvers[SYSTEM_COUNT];

    vorticity_map vorticity_map;
    dye_map dye_map;

    gpu_field limiter_headroom;         /* how far each dye texel may change within its limiter */
    gpu_pair mass_fixer;                /* see fluid/dye/mass_fixer.glsl */
    gpu_field loss_sums, headroom_sums; /* of the dye lost and of the headroom, for each tile */
    field_sum totals;                   /* of both */
    field_sum diffusion_totals;         /* see fluid/dye/diffusion_totals.glsl */

    gpu_field origins[TARN_FLUID_MAX_PICTURES], spare_origin; /* the pictures' displacement maps */
    gpu_pair shown_dye; /* as colour, over the pictures; `next` is there only for several */
} fluid_storage;

typedef struct fluid_kernels {
    gpu_program *advect_velocity, *curl, *diffuse_velocity;
    gpu_program *forces[2]; /* without splats, and with */
    gpu_program *pressure, *extrapolate_pressure, *subtract_gradient;
    gpu_program *project; /* `pressure` and `subtract_gradient` at once, in their place; or NULL */
    gpu_program *advect_dye, *dye_loss, *dye_totals, *mass_fixer, *dye_sources, *dye_fade,
        *diffuse_dye, *diffusion_totals;
    gpu_program *advect_origin, *composite_picture, *to_pigments, *from_pigments;
    gpu_program *right_side[SYSTEM_COUNT], *openness[SYSTEM_COUNT], *anchors[SYSTEM_COUNT];
    gpu_program *clearance, *probe, *interpolate;
    gpu_program *old_pressure, *load_vorticity, *keep_prediction;
    gpu_program *mean_velocity, *map_vorticity, *energy_budget, *add_stream;
    gpu_program *map_dye, *unmapped_sources[2]; /* without splats, and with */
} fluid_kernels;

#define CLEARANCE_BLOCK 8 /* cells a side */
#define PROBE_SLOTS (TARN_FLUID_PROBE_LATENCY + 1)

typedef struct fluid_probes {
    gpu_pool pool;
    gpu_field points, velocities;
    int count;
    int oldest; /* the slot that the next step writes */
    gpu_readback slots[PROBE_SLOTS];
    int slot_counts[PROBE_SLOTS];
} fluid_probes;

typedef struct fluid_picture {
    gpu_pool pool;
    gpu_field copy;
    tarn_picture placement;
    bool fills_domain;
    double elapsed; /* since it was added, or the fluid was reset */
    double opacity; /* 0 until it enters */
    bool has_entered;
} fluid_picture;

/* What most kernels read, ready for GPU_GROUP. */
typedef struct fluid_domain {
    float cell_size, dt;
    float edge_velocity[4][2];
    gpu_input inputs[8];
} fluid_domain;

struct tarn_fluid {
    tarn_context *context;
    fluid_setup setup;
    fluid_storage *storage;
    fluid_kernels kernels;
    fluid_domain domain;

    obstacle_list obstacles;
    fluid_sources sources;
    fluid_probes probes;
    fluid_picture pictures[TARN_FLUID_MAX_PICTURES]; /* from the lowest */
    tarn_fluid_stage next_stage;
    uint32_t step_count;
    draw_time shown;     /* with a lag, the dye to draw is in `dye.next` */
    double pending_fade; /* in e-foldings: what a sleeping fluid has yet to take off its dye's
                            texture */
    bool has_dye;        /* while false, the dye passes are skipped */
    bool has_signed_dye; /* it is a host's field, for tarn/fluid_passes.h */
};

#define DOMAIN_INPUTS(fluid)                                                             \
    GPU_GROUP((fluid)->domain.inputs),                                                   \
        GPU_TEXTURE("velocity", (fluid)->storage->velocity.now.texture, GPU_LINEAR_32F), \
        GPU_FIELD("solid", (fluid)->storage->solid.cells.now),                           \
        GPU_FIELD("clearance", (fluid)->storage->clearance.now)

#define DITHER_INPUT(fluid) GPU_FLOATS("dither", dither_threshold((fluid)->step_count))

static inline gpu_format dye_format(const fluid_layout *layout)
{
    return layout->half_dye ? GPU_RGBA16F : GPU_RGBA32F;
}

static inline gpu_format shown_format(const fluid_layout *layout)
{
    return layout->pictures > 0 ? GPU_RGBA32F : dye_format(layout);
}

/* Whether the curl needs a pass of its own: see fluid/velocity/forces.glsl. */
static inline bool has_curl_field(const fluid_layout *layout, const tarn_context *context)
{
    return layout->confinement && !tarn_gpu_has_tiles(context);
}

/* Whether the forces include the last step's pressure. */
static inline bool has_pressure_force(const fluid_layout *layout)
{
    return !layout->jacobi && !layout->flow_map;
}

/* For a change that the maps cannot follow: the next step begins a cycle. */
static inline void restart_maps(fluid_storage *storage)
{
    storage->vorticity_map.age = storage->dye_map.age = 0;
    storage->vorticity_map.is_due = false;
}

/* Texels a side in each first sum of lost dye. With tiles, advection makes those sums itself. */
static inline int dye_tile(const tarn_context *context)
{
    return tarn_gpu_has_tiles(context) ? 16 : 8;
}

static inline const gpu_field *visible_dye(const fluid_storage *storage)
{
    return storage->shown_dye.now.texture ? &storage->shown_dye.now : &storage->dye.now;
}

static inline bool has_anchors(const fluid_layout *layout, fluid_system system)
{
    return layout->obstacles && (system <= SYSTEM_V || system == SYSTEM_STREAM);
}

/* Viscosity dt / h². */
static inline float viscous_stiffness(const tarn_fluid *fluid)
{
    float cell_size = fluid->domain.cell_size;
    return fluid->setup.params.viscosity * fluid->domain.dt / (cell_size * cell_size);
}

/* The factor for one step of exponential decay at `rate`. */
static inline float fluid_decay(const tarn_fluid *fluid, float rate)
{
    return expf(-rate * fluid->domain.dt);
}

#endif
