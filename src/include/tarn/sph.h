/* 3D liquid as particles, by smoothed particle hydrodynamics: in a closed tank, on a floor, or in
 * open space among colliders.
 *
 * The tank runs from the origin of its frame to `tank`. Blocks, spouts, drains, pushes and
 * colliders are in that frame. Particles are in the world.
 *
 * Calls that return a status leave the reason in tarn_context_error(). */
#ifndef TARN_SPH_H
#define TARN_SPH_H

#include <tarn/tarn.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_SPH_MAX_PARTICLES (1 << 24)
#define TARN_SPH_MAX_COLLIDERS 256
#define TARN_SPH_MAX_MESHES 16
#define TARN_SPH_MAX_TRIANGLES 2000000
#define TARN_SPH_MAX_HEIGHT_MAP_SIDE 2048
#define TARN_SPH_MAX_LANDINGS 64
#define TARN_SPH_READBACK_LATENCY \
    2                          /* steps, after which the CPU learns of a step without waiting */
#define TARN_SPH_MAX_DRAINS 16 /* in a step */
#define TARN_SPH_MAX_PUSHES 16 /* likewise */

typedef enum tarn_sph_style {
    TARN_SPH_SURFACE = 0,
    TARN_SPH_PARTICLES = 1, /* plain balls, lighter the faster they go */
    TARN_SPH_TRACED = 2     /* rays pass sheet after sheet; outside the tank there are only drops */
} tarn_sph_style;

/* Without all its walls, the tank is only where most of the liquid is expected. Liquid is retired
 * when it falls the tank's diagonal below all that could catch it, or goes 65,536 spacings from the
 * tank's origin, where floats can no longer place it. */
typedef enum tarn_sph_walls {
    TARN_WALLS_CLOSED = 0,
    TARN_WALLS_FLOOR = 1, /* an endless one */
    TARN_WALLS_NONE = 2
} tarn_sph_walls;

/* Defaults, ranges and units are in tarn_sph_table(), and in docs/parameters.md. */
typedef struct tarn_sph_params {
    uint32_t struct_size;
    float tank[3];
    float spacing; /* between particles at rest */
    int32_t max_particles;
    int32_t seed;

    float gravity[3];
    float density;
    float viscosity;
    float surface_tension;
    float sound_speed; /* sets the stiffness: see tarn_sph_sound_speed */
    float max_speed;   /* relative to the tank */
    float artificial_viscosity;
    float color_mixing;
    float foam, foam_time;
    int32_t max_substeps; /* in 1/60 s; past it, the liquid is made softer */

    int32_t style;         /* a tarn_sph_style */
    float smoothing;       /* of the surface, in spacings */
    float ripple_strength; /* of those drawn on it where it moves */
    float absorption[3];
    float color_depth; /* of liquid, through which white takes a particle's colour */
    float turbidity;
    float refractive_index;
    float highlight;
    float sun_direction[3];
    float sun_color[3], sun_strength;
    float sky_color[3], sky_strength;

    int32_t walls; /* a tarn_sph_walls */

    /* A tarn_backend, which only `create` reads. Auto is compute wherever the context has compute
     * shaders, whichever back end that uses. */
    int32_t backend;

    float glass_thickness; /* of the tank's four sides, as drawn */
    float condensation;    /* how thickly drops bead them, in the traced style */
    float motion_blur;     /* scales the streaks that drops are drawn as */
} tarn_sph_params;

/* tarn_sph_defaults(), tarn_sph_table() */
TARN_DECLARE_DEFAULTS(tarn_sph_params, tarn_sph)

typedef enum tarn_block_shape {
    TARN_BLOCK_BOX = 0,
    TARN_BLOCK_CYLINDER = 1 /* upright, and as wide as the box */
} tarn_block_shape;

/* A box of liquid. */
typedef struct tarn_block {
    uint32_t struct_size;
    float min[3], max[3];
    float velocity[3];
    float color[3]; /* white, which is clear */
    int32_t shape;  /* a tarn_block_shape */
} tarn_block;

/* tarn_block_defaults(), tarn_block_table() */
TARN_DECLARE_DEFAULTS(tarn_block, tarn_block)

/* A round jet. */
typedef struct tarn_spout {
    uint32_t struct_size;
    float position[3], velocity[3];
    float radius;
    float color[3];
    float turbulence, aeration;
} tarn_spout;

/* tarn_spout_defaults(), tarn_spout_table() */
TARN_DECLARE_DEFAULTS(tarn_spout, tarn_spout)

/* A box in which liquid vanishes. */
typedef struct tarn_drain {
    uint32_t struct_size;
    float min[3], max[3];
} tarn_drain;

/* tarn_drain_defaults(), tarn_drain_table() */
TARN_DECLARE_DEFAULTS(tarn_drain, tarn_drain)

/* Drags the liquid near a point toward a velocity, as a hand does. */
typedef struct tarn_push {
    uint32_t struct_size;
    float position[3], velocity[3];
    float radius;
    float rate; /* 1/s, at the centre */
} tarn_push;

/* tarn_push_defaults(), tarn_push_table() */
TARN_DECLARE_DEFAULTS(tarn_push, tarn_push)

typedef enum tarn_collider_shape {
    TARN_COLLIDER_SPHERE = 0,
    TARN_COLLIDER_BOX = 1,
    TARN_COLLIDER_CAPSULE = 2, /* along its own y */
    TARN_COLLIDER_MESH = 3,
    TARN_COLLIDER_HEIGHT_MAP = 4 /* it fills the box of `size`, and is solid for as far below */
} tarn_collider_shape;

/* A solid in the tank. To move it, give it a velocity and a spin, and before each step set it where
 * it is at that step's end: see tarn_collider_extrapolate.
 *
 * One with a density is a free body, which the liquid, gravity and other solids move. It starts
 * from its pose and velocities, and again whenever they are set to new values. */
typedef struct tarn_collider {
    uint32_t struct_size;
    int32_t shape;             /* a tarn_collider_shape */
    float position[3];         /* the centre, or a mesh's origin */
    float rotation_degrees[3]; /* about x, then y, then z */
    float radius;              /* of a sphere or a capsule */
    float length;              /* of a capsule's straight part */
    float size[3];             /* the full extent of a box or a height map */
    float velocity[3];
    float spin_degrees[3]; /* a second: along its axis */
    int32_t mesh;          /* the slot of tarn_sph_set_mesh */
    float density;         /* 0: you move it */
    float friction;        /* against other solids */
    int32_t measure_load;  /* for tarn_sph_get_load. A free body's always is */
} tarn_collider;

/* tarn_collider_defaults(), tarn_collider_table() */
TARN_DECLARE_DEFAULTS(tarn_collider, tarn_collider)

/* Moves and turns it by its velocity and spin, over `seconds`. Minus tarn_clock_lag() takes it from
 * where it is in this frame to where it was at the end of a step. */
TARN_API void tarn_collider_extrapolate(tarn_collider *collider, double seconds);

/* What the liquid does to a collider, as a mean over one step, in the tank's frame. */
typedef struct tarn_collider_load {
    float force[3];  /* N */
    float torque[3]; /* N m, about its position */
} tarn_collider_load;

/* A surface that takes in the particles which fall below it, such as a tarn_water's. Point (x, y)
 * of its rectangle lies at origin + (x, 0, -y) in the world, before it is turned. */
typedef struct tarn_sink {
    uint32_t struct_size;
    float origin[3], size[2];
    float rotation_degrees; /* about `origin`, anticlockwise from above */
    uint32_t height_map;    /* a texture of metres above `origin`; 0 is level */
    int32_t height_channel; /* of that texture; 0, which is red */
} tarn_sink;

/* tarn_sink_defaults(), tarn_sink_table() */
TARN_DECLARE_DEFAULTS(tarn_sink, tarn_sink)

/* Particles that have left since the last reset. Drains are not counted. */
typedef struct tarn_sph_losses {
    uint64_t retired, sunk;
} tarn_sph_losses;

/* Read during the draw and not kept. 0 is none. Without a background, the liquid blends. */
typedef struct tarn_sph_inputs {
    uint32_t struct_size;
    uint32_t background;       /* a copy of the viewport so far, to refract */
    uint32_t background_depth; /* with it, what is under water shows as deep as it is */
    uint32_t environment;      /* a cube map, to reflect in place of a plain sky */
    int32_t srgb_encoded;      /* they hold sRGB that sampling does not decode; 0 */
} tarn_sph_inputs;

/* tarn_sph_inputs_defaults(), tarn_sph_inputs_table() */
TARN_DECLARE_DEFAULTS(tarn_sph_inputs, tarn_sph_inputs)

/* Each has a row for each particle, in order of creation. */
typedef enum tarn_sph_field {
    TARN_SPH_POSITION = 0,
    TARN_SPH_VELOCITY = 1,
    TARN_SPH_COLOR = 2,     /* linear */
    TARN_SPH_DENSITY = 3,   /* a wall counts as liquid at rest */
    TARN_SPH_NEIGHBORS = 4, /* other particles within the support radius */
    TARN_SPH_FOAM = 5       /* 0 to 1 */
} tarn_sph_field;

typedef struct tarn_sph_stats {
    float support_radius, particle_mass;
    float substep;     /* the longest that is stable, in seconds */
    float sound_speed; /* in use */
} tarn_sph_stats;

/* The particles' GL buffers, sorted by cell, for your own compute shaders: see tarn_sph_glsl. They
 * are valid until the next call that changes the liquid. You may write the x, y and z of a
 * velocity, and must then issue the memory barrier. On the fragment back end they are all 0. */
typedef struct tarn_sph_buffers {
    uint32_t positions;  /* vec4: in the world; w is reserved */
    uint32_t velocities; /* vec4: w is the density over that at rest */
    uint32_t tags; /* uvec4: a lasting id; red, green, blue and foam as unorm16s; w is reserved */
    uint32_t cell_starts; /* uint: each cell's first particle, and then the count of all */
    float to_unit_cube[16];
    int32_t cells[3];
    int32_t particle_bound; /* there are no more than this, which is known without waiting */
} tarn_sph_buffers;

typedef struct tarn_sph tarn_sph;

/* A `sound_speed` at which liquid that rests `depth` deep, and falls at most `fall`, stays within
 * about 1% of its volume. A step's cost is in proportion to it. */
TARN_API float tarn_sph_sound_speed(float gravity, float depth, float fall);

/* The bytes of GPU memory that a liquid takes, with the traced style's voxels, or 0 if `params` is
 * invalid. It needs no GL. A draw adds buffers of its viewport's size. Meshes and measured
 * colliders come on top. It takes less where the driver's largest buffer is under 40 bytes a
 * particle, or auto means fragment. */
TARN_API uint64_t tarn_sph_estimate_memory(const tarn_sph_params *params);

/* Queues the shaders that `create` needs for these parameters, and returns at once: see
 * tarn_context_poll_shaders. `params` and `error` may be NULL. */
TARN_API tarn_status tarn_sph_precompile(tarn_context *context, const tarn_sph_params *params,
                                         tarn_error *error);

/* An empty tank at the origin. `params` and `error` may be NULL. Returns NULL on failure. */
TARN_API tarn_sph *tarn_sph_create(tarn_context *context, const tarn_sph_params *params,
                                   tarn_error *error);
TARN_API void tarn_sph_destroy(tarn_sph *sph);

/* Every parameter may change at any time. A new tank, walls, spacing or max_particles, or a
 * viscosity that makes the liquid thick, waits for the GPU and keeps the oldest particles that fit.
 * The count stays, so a new spacing changes the volume. */
TARN_API tarn_status tarn_sph_set_params(tarn_sph *sph, const tarn_sph_params *params);
TARN_API tarn_status tarn_sph_get_params(const tarn_sph *sph, tarn_sph_params *params);

/* Empty again. Colliders stay, and free bodies start again. The next move counts as a teleport, as
 * the first one does. */
TARN_API void tarn_sph_reset(tarn_sph *sph);

/* Sets the tank's transform, from its frame to the world: a rotation and a translation only. Call
 * `move` before each step, with the transform at that step's end; the liquid reacts. A teleport
 * takes effect at once, and moves the liquid with the tank. */
TARN_API tarn_status tarn_sph_move(tarn_sph *sph, const float transform[16]);
TARN_API tarn_status tarn_sph_teleport(tarn_sph *sph, const float transform[16]);

/* Takes the place of `move` for a host that knows the transform once a frame. Call it in every
 * frame, before the steps, with the seconds since the last. Steps interpolate between frames, so
 * the particles lag by up to one step; a draw puts them in the tank as it was last given. */
TARN_API tarn_status tarn_sph_follow(tarn_sph *sph, const float transform[16], double elapsed);

/* Adds liquid at once, but not beyond a wall, in a collider, where there is some already, or
 * past max_particles. A spout adds what it pours in the coming step, of `dt`. */
TARN_API tarn_status tarn_sph_add_block(tarn_sph *sph, const tarn_block *block);
TARN_API tarn_status tarn_sph_pour(tarn_sph *sph, const tarn_spout *spout, double dt);

/* The particles that a block would add to an empty tank; for a cylinder, about. */
TARN_API double tarn_sph_count_block(const tarn_sph_params *params, const tarn_block *block);

/* These act throughout the next step. */
TARN_API tarn_status tarn_sph_drain(tarn_sph *sph, const tarn_drain *drain);
TARN_API tarn_status tarn_sph_push(tarn_sph *sph, const tarn_push *push);

/* So does this: the sink takes in what falls below it. Its texture must last until then. */
TARN_API tarn_status tarn_sph_sink(tarn_sph *sph, const tarn_sink *sink);

/* Writes up to `capacity` parcels, and returns how many, or -1 on failure. Set `struct_size` in the
 * first. They are all that the sink took in TARN_SPH_READBACK_LATENCY steps before the latest, in
 * at most TARN_SPH_MAX_LANDINGS groups. Call it after every step. It does not wait. */
TARN_API int tarn_sph_read_landings(const tarn_sph *sph, tarn_parcel *parcels, int capacity);

/* It waits for the GPU. */
TARN_API tarn_sph_losses tarn_sph_read_losses(const tarn_sph *sph);

/* Makes a distance field of a model in metres: three floats a vertex, and three indices a triangle.
 * The arrays are not kept. A closed shell is solid, and any other surface is a wall with no
 * thickness. Winding does not matter. Colliders that use the slot take the new shape. */
TARN_API tarn_status tarn_sph_set_mesh(tarn_sph *sph, int slot, const float *positions,
                                       int vertex_count, const uint32_t *indices,
                                       int triangle_count);

/* Copies the heights that colliders of that shape have, where 0 to 1 spans their `size`. Columns
 * run along x, and rows against z, from edge to edge. */
TARN_API tarn_status tarn_sph_set_height_map(tarn_sph *sph, const float *heights, int columns,
                                             int rows);

/* Replaces all the colliders. */
TARN_API tarn_status tarn_sph_set_colliders(tarn_sph *sph, const tarn_collider *colliders,
                                            int count);

/* As it was set. A free body's pose and velocities are the present ones, extrapolated from
 * TARN_SPH_READBACK_LATENCY steps before the latest, so it does not wait. */
TARN_API tarn_status tarn_sph_get_collider(const tarn_sph *sph, int index, tarn_collider *collider);

/* The load of that same step, or zeros before it. */
TARN_API tarn_status tarn_sph_get_load(const tarn_sph *sph, int index, tarn_collider_load *load);

/* Until the next step, those two are then of the latest step itself. */
TARN_API tarn_status tarn_sph_wait_for_colliders(tarn_sph *sph);

/* Advances by `dt` seconds, from 1e-9 to 1. */
TARN_API tarn_status tarn_sph_step(tarn_sph *sph, double dt);

/* See "Drawing between steps" in tarn.h. A pose from tarn_sph_follow is drawn as it is. For a
 * collider, see tarn_collider_extrapolate. */
TARN_API tarn_status tarn_sph_interpolate(tarn_sph *sph, double fraction);

/* See "Saved state" in tarn.h. It includes the tank's pose and the colliders. */
TARN_API size_t tarn_sph_save(tarn_sph *sph, void *data, size_t capacity);
TARN_API tarn_status tarn_sph_restore(tarn_sph *sph, const void *data, size_t size);

/* Draws the liquid, blended. Draw it after what is opaque. It tests and writes depth. `inputs` may
 * be NULL. */
TARN_API tarn_status tarn_sph_draw(tarn_sph *sph, const tarn_sph_inputs *inputs,
                                   const tarn_view *view);

/* Multiplies the target by the light that gets through, for a view from a lamp. */
TARN_API tarn_status tarn_sph_draw_shadow(tarn_sph *sph, const tarn_view *view);

/* Likewise, with the light refracted to where it leaves the liquid: caustics for what that rests
 * on. Use it in place of the shadow, with a float target, since it brightens too. */
TARN_API tarn_status tarn_sph_draw_caustics(tarn_sph *sph, const tarn_view *view);

TARN_API tarn_sph_stats tarn_sph_get_stats(const tarn_sph *sph);
TARN_API tarn_sph_buffers tarn_sph_get_buffers(const tarn_sph *sph);

/* The neighbour grid in GLSL, to put after a compute shader's `#version` line and, on GLES, its
 * precision statements. It serves a grid of your own as well.
 *
 *     vec3  tarn_grid_unit(mat4 to_unit_cube, vec3 position)
 *     vec3  tarn_grid_fold(vec3 unit)                        apply it unless the walls are closed
 *     ivec3 tarn_grid_cell(vec3 unit, ivec3 cells)           the nearest, if it is outside
 *     uint  tarn_grid_index(ivec3 cell, ivec3 cells)
 *     TARN_GRID_COUNT(counts, index)                         adds one, atomically
 *     TARN_GRID_WALK(other, cell_starts, cell, cells) { }    each particle of the 27 cells around
 */
TARN_API const char *tarn_sph_glsl(void);

/* Copy a field to or from `count` floats, laid out as its shape says. All three wait for the GPU.
 * Positions may have any number of rows; if that is a new number, they are new particles at rest.
 * Density and neighbours cannot be written. */
TARN_API tarn_shape tarn_sph_shape(const tarn_sph *sph, tarn_sph_field field);
TARN_API tarn_status tarn_sph_read(tarn_sph *sph, tarn_sph_field field, float *values,
                                   size_t count);
TARN_API tarn_status tarn_sph_write(tarn_sph *sph, tarn_sph_field field, const float *values,
                                    size_t count);

#ifdef __cplusplus
}
#endif

#endif
