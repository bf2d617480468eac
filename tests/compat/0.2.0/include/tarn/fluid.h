/* A 2D incompressible fluid that advects dye: Stable Fluids on a staggered grid.
 *
 * The domain has its origin at the bottom left. It is `width` metres wide, and its cells are
 * square. Calls that return a status leave the reason in tarn_context_error(). */
#ifndef TARN_FLUID_H
#define TARN_FLUID_H

#include <tarn/tarn.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tarn_solver {
    TARN_SOLVER_MULTIGRID = 0,
    TARN_SOLVER_JACOBI = 1
} tarn_solver;

typedef enum tarn_advection {
    TARN_ADVECTION_MACCORMACK = 0,
    TARN_ADVECTION_LINEAR = 1,
    TARN_ADVECTION_FLOW_MAP = 2 /* vorticity and dye are looked up where they were steps ago */
} tarn_advection;

typedef enum tarn_mixing {
    TARN_MIXING_LIGHT = 0,  /* colours add: blue and yellow give grey */
    TARN_MIXING_PIGMENT = 1 /* as paints do: blue and yellow give green */
} tarn_mixing;

typedef enum tarn_edge {
    TARN_EDGE_SLIP = 0,
    TARN_EDGE_WALL = 1,     /* no slip: it drags the fluid through viscosity, so set one */
    TARN_EDGE_PERIODIC = 2, /* with the opposite edge */
    TARN_EDGE_INFLOW = 3,   /* of clear fluid */
    TARN_EDGE_OUTFLOW = 4
} tarn_edge;

typedef enum tarn_inflow_profile {
    TARN_INFLOW_UNIFORM = 0,
    TARN_INFLOW_PARABOLIC = 1 /* the edge's velocity is the peak */
} tarn_inflow_profile;

/* Defaults, ranges and units are in tarn_fluid_table(), and in docs/parameters.md. */
typedef struct tarn_fluid_params {
    uint32_t struct_size;
    int32_t grid[2];     /* cells across and up */
    float width;         /* the height follows from the grid */
    int32_t dye_grid[2]; /* covers the same domain */

    float viscosity;     /* m²/s */
    float dye_diffusion; /* m²/s */
    float velocity_fade; /* 1/s */
    float dye_fade;      /* 1/s */
    float vorticity;     /* confinement, 1/s; 0 is off */
    float buoyancy;      /* m/s² upward, per unit of dye */
    float weight;        /* m/s² downward, per unit of black dye; white weighs nothing */

    int32_t solver;       /* a tarn_solver */
    int32_t iterations;   /* multigrid cycles or Jacobi sweeps */
    int32_t advection;    /* a tarn_advection */
    int32_t conserve_dye; /* corrects the total after advection, if no edge is open */
    int32_t half_dye;

    int32_t left, right, bottom, top; /* each a tarn_edge */
    float left_velocity[2];           /* of an inflow or a moving wall */
    float right_velocity[2];
    float bottom_velocity[2];
    float top_velocity[2];
    int32_t inflow_profile; /* a tarn_inflow_profile */

    float stir;          /* m/s that seeded random strokes add; 0 is off */
    float stir_interval; /* seconds from one stroke to the next */
    float stir_radius;   /* of a brush, as a share of the domain's shorter side */
    float stir_dye;      /* the amount that a stroke lays down */
    int32_t palette;     /* a tarn_palette, for the strokes */
    int32_t seed;

    float picture_return; /* 1/s at which a picture eases back to how it was set */

    int32_t reserve_obstacles; /* so that adding the first neither compiles nor allocates */

    int32_t sleep;     /* at rest; see tarn_activity */
    float sleep_speed; /* m/s along each axis; a millionth of its peak is always rest */

    int32_t mixing;     /* a tarn_mixing */
    float picture_fade; /* 1/s; `dye_fade` leaves pictures alone */
} tarn_fluid_params;

/* tarn_fluid_defaults(), tarn_fluid_table() */
TARN_DECLARE_DEFAULTS(tarn_fluid_params, tarn_fluid)

/* A picture that lies somewhere in the fluid. */
typedef struct tarn_picture {
    uint32_t struct_size;
    uint32_t texture;        /* sampling it must give linear, premultiplied colour */
    int32_t texture_size[2]; /* in texels */
    float position[2];       /* of its centre */
    float size[2];           /* a 0 follows from its shape; with two, it just fits in the domain */
    float rotation_degrees;  /* anticlockwise */
    float delay;             /* seconds from the call, or from a reset, until it enters; 0 */
} tarn_picture;

/* tarn_picture_defaults(), tarn_picture_table() */
TARN_DECLARE_DEFAULTS(tarn_picture, tarn_picture)

typedef enum tarn_fluid_field {
    TARN_FLUID_DYE = 0,        /* at dye_grid, 4 channels: linear colour times amount, and amount */
    TARN_FLUID_VELOCITY = 1,   /* at cell centres, 2 channels. Cannot be written */
    TARN_FLUID_U = 2,          /* on the faces between columns: ny rows of nx + 1 */
    TARN_FLUID_V = 3,          /* on the faces between rows: ny + 1 rows of nx */
    TARN_FLUID_PRESSURE = 4,   /* m²/s², up to a constant unless there is an outflow */
    TARN_FLUID_DIVERGENCE = 5, /* 1/s. Cannot be written */
    TARN_FLUID_SOLID = 6       /* 1 in an obstacle, else 0. Cannot be written */
} tarn_fluid_field;

typedef enum tarn_fluid_stage {
    TARN_FLUID_STAGE_ADVECT = 0,
    TARN_FLUID_STAGE_FORCES = 1, /* splats, forces, and then viscosity */
    TARN_FLUID_STAGE_PROJECT = 2,
    TARN_FLUID_STAGE_DYE = 3 /* its advection, sources and diffusion */
} tarn_fluid_stage;

#define TARN_FLUID_MAX_PICTURES 16
#define TARN_FLUID_MAX_PROBES 256
#define TARN_FLUID_PROBE_LATENCY 2

typedef struct tarn_fluid tarn_fluid;

/* Makes every check of `create` that needs no GL: the ranges, and how the edges fit together. */
TARN_API tarn_status tarn_fluid_check(const tarn_fluid_params *params, tarn_error *error);

/* The row of tarn_fluid_table() that tarn_fluid_check refuses, with the same error. NULL if it
 * refuses none, or only `struct_size`. */
TARN_API const tarn_param *tarn_fluid_invalid_param(const tarn_fluid_params *params,
                                                    tarn_error *error);

/* The bytes of GPU memory that a fluid takes, or 0 if `params` is invalid. It needs no GL. Probes
 * and the copy of a picture come on top, and so does padding on GLES's compute back end. A second
 * picture adds 24 bytes for each texel of dye, and each further one 8. The
 * desktop's compute back end takes up to 6% less. */
TARN_API uint64_t tarn_fluid_estimate_memory(const tarn_fluid_params *params, int with_obstacles,
                                             int with_picture);

/* Queues the shaders that `create` needs for these parameters, and returns at once: see
 * tarn_context_poll_shaders. `params` and `error` may be NULL. */
TARN_API tarn_status tarn_fluid_precompile(tarn_context *context, const tarn_fluid_params *params,
                                           tarn_error *error);

/* A still, clear fluid. `params` and `error` may be NULL. Returns NULL on failure. */
TARN_API tarn_fluid *tarn_fluid_create(tarn_context *context, const tarn_fluid_params *params,
                                       tarn_error *error);
TARN_API void tarn_fluid_destroy(tarn_fluid *fluid);

/* Every parameter may change at any time. A new grid gets the old one's state, resampled. */
TARN_API tarn_status tarn_fluid_set_params(tarn_fluid *fluid, const tarn_fluid_params *params);
TARN_API tarn_status tarn_fluid_get_params(const tarn_fluid *fluid, tarn_fluid_params *params);

/* Still and clear again, at time zero, with no splats or emitters waiting. The parameters, the
 * obstacles, the force and the palette stay, and the pictures start again. */
TARN_API void tarn_fluid_reset(tarn_fluid *fluid);

/* Advances by `dt` seconds, from 1e-9 to 1. */
TARN_API tarn_status tarn_fluid_step(tarn_fluid *fluid, double dt);

/* See "Drawing between steps" in tarn.h. It changes the textures of the dye and the solids. */
TARN_API tarn_status tarn_fluid_interpolate(tarn_fluid *fluid, double fraction);

/* See "Saved state" in tarn.h. It includes the obstacles, emitters and probes. An obstacle keeps
 * the mask of the one in its place. */
TARN_API size_t tarn_fluid_save(tarn_fluid *fluid, void *data, size_t capacity);
TARN_API tarn_status tarn_fluid_restore(tarn_fluid *fluid, const void *data, size_t size);

/* It stays awake while it has a force, an emitter, `stir`, a moving edge or obstacle, or dye that
 * diffuses. While it sleeps its velocity is zero, and its dye's texture fades in steps of 0.8%. */
TARN_API tarn_activity tarn_fluid_activity(const tarn_fluid *fluid);

/* A step is the four stages, in order and with one `dt`. Run them yourself to put a pass of your
 * own between two: draw into a texture, and hand it to tarn_fluid_replace. */
TARN_API tarn_status tarn_fluid_step_stage(tarn_fluid *fluid, tarn_fluid_stage stage, double dt);

/* Copies `texture` over the dye, the velocity or the pressure. It must have the size and the layout
 * of that field's own: the velocity is staggered. For a cell-centred one, see tarn/fluid_passes.h.
 */
TARN_API tarn_status tarn_fluid_replace(tarn_fluid *fluid, tarn_fluid_field field,
                                        uint32_t texture);

/* Adds a splat in the next step. */
TARN_API tarn_status tarn_fluid_splat(tarn_fluid *fluid, const tarn_splat *splat);

/* Drags the splat from its position to `to` in the next step. Each point on a long path gets the
 * splat's velocity and amount once, however the path is cut into calls. */
TARN_API tarn_status tarn_fluid_stroke(tarn_fluid *fluid, const tarn_splat *splat,
                                       const float to[2]);

/* Pours the splat for `duration` seconds, which may be infinite. Its velocity and amount are then
 * per second. */
TARN_API tarn_status tarn_fluid_emit(tarn_fluid *fluid, const tarn_splat *splat, double duration);

/* Replaces all the obstacles. The array is copied. */
TARN_API tarn_status tarn_fluid_set_obstacles(tarn_fluid *fluid, const tarn_obstacle *obstacles,
                                              int count);

/* In each step, red and green of `texture` times `scale` accelerate the fluid, in m/s². It is
 * stretched over the domain. Keep it until you set another, or 0 for none. */
TARN_API tarn_status tarn_fluid_set_force(tarn_fluid *fluid, uint32_t texture, float scale);

/* Removes all pictures. Then copies `texture`, of that size, unless it is 0, and lays it over the
 * whole domain as dye. Sampling it must give linear, premultiplied colour. The flow advects its
 * texture coordinates, not its colours, so it never blurs. Other dye covers it. */
TARN_API tarn_status tarn_fluid_set_picture(tarn_fluid *fluid, uint32_t texture, int width,
                                            int height);

/* Copies a picture, and lays it over the earlier ones. It flows from when it enters. There may be
 * TARN_FLUID_MAX_PICTURES; after that, it takes the place of one that has faded away. */
TARN_API tarn_status tarn_fluid_add_picture(tarn_fluid *fluid, const tarn_picture *picture);

/* Gives the strokes of `stir` these colours in turn, in place of `palette`. They are sRGB, three
 * floats each, and at most 16. With none, `palette` is back. */
TARN_API tarn_status tarn_fluid_set_palette(tarn_fluid *fluid, const float *colors, int count);

/* From the next step on, samples the velocity at `count` points, given as x y pairs. */
TARN_API tarn_status tarn_fluid_set_probes(tarn_fluid *fluid, const float *points, int count);

/* Writes up to `capacity` x y pairs, sampled TARN_FLUID_PROBE_LATENCY steps before the latest, and
 * returns how many. The delay is fixed, so it does not stall and runs are repeatable. */
TARN_API int tarn_fluid_read_probes(tarn_fluid *fluid, float *velocities, int capacity);

/* The GL texture that holds a field now; ask again after any call that changes the fluid. Velocity,
 * U, V and divergence share one. Solid has none, and gives 0, while there are no obstacles. */
TARN_API uint32_t tarn_fluid_texture(const tarn_fluid *fluid, tarn_fluid_field field);

/* GLSL functions that sample those textures, to put after your `#version` line and, on GLES, its
 * precision statements. They are stable; the layout of the textures is not. `uv` runs from
 * 0 to 1 over the domain.
 *
 *     vec4  tarn_fluid_dye(sampler2D dye, vec2 uv)
 *     vec2  tarn_fluid_velocity(sampler2D velocity, vec2 uv)
 *     float tarn_fluid_divergence(sampler2D velocity, vec2 uv, float width)
 *     float tarn_fluid_curl(sampler2D velocity, vec2 uv, float width)
 *     float tarn_fluid_pressure(sampler2D pressure, vec2 uv)
 *     bool  tarn_fluid_solid(sampler2D solid, vec2 uv)
 *
 * And for a pass that writes a new velocity, into a texture of the old one's size: x of the result
 * is the flow along x at the first uv, and y the flow along y at the second.
 *
 *     vec4  tarn_fluid_face_uvs(sampler2D velocity, ivec2 texel) */
TARN_API const char *tarn_fluid_glsl(void);

/* Copy a field to or from `count` floats, laid out as its shape says. Both wait for the GPU. */
TARN_API tarn_shape tarn_fluid_shape(const tarn_fluid *fluid, tarn_fluid_field field);
TARN_API tarn_status tarn_fluid_read(tarn_fluid *fluid, tarn_fluid_field field, float *values,
                                     size_t count);
TARN_API tarn_status tarn_fluid_write(tarn_fluid *fluid, tarn_fluid_field field,
                                      const float *values, size_t count);

#ifdef __cplusplus
}
#endif

#endif
