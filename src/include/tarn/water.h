/* A rectangle of water: waves, currents, foam and caustics, and a surface that reflects and
 * refracts.
 *
 * Point (x, y) of its domain lies at origin + (x, 0, -y) in the world, so that seen from above it
 * matches a fluid's picture. Each frame:
 *
 *     tarn_water_step            as often as the clock says
 *     tarn_water_draw_caustics   if your materials use them
 *     tarn_water_get_cameras     then draw your scene into a reflection and a refraction texture
 *     tarn_water_draw            with your opaque geometry
 *     tarn_water_draw_spray      after all that is opaque
 *     tarn_water_draw_underwater last, if the camera may dive
 *
 * Things that float are in tarn/water_bodies.h.
 *
 * Calls that return a status leave the reason in tarn_context_error(). */
#ifndef TARN_WATER_H
#define TARN_WATER_H

#include <tarn/tarn.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tarn_water_mode {
    TARN_WATER_REFRACTIVE = 0, /* needs the refraction */
    TARN_WATER_REFLECTIVE = 1, /* the reflection, over the water's colour */
    TARN_WATER_SIMPLE = 2      /* the water's colour to the horizon's; needs no textures */
} tarn_water_mode;

typedef enum tarn_water_model {
    TARN_WATER_RIPPLES = 0,   /* a level pool, whose waves all travel at `wave_speed` */
    TARN_WATER_SHALLOW = 1,   /* it flows over a bed, and its waves travel at sqrt(g depth) */
    TARN_WATER_DISPERSIVE = 2 /* likewise, and each wavelength has its true speed */
} tarn_water_model;

typedef enum tarn_water_edge {
    TARN_WATER_EDGE_WALL = 0,
    TARN_WATER_EDGE_OPEN = 1,    /* waves and rivers leave; below rest, more water lies beyond */
    TARN_WATER_EDGE_PERIODIC = 2 /* with the opposite edge */
} tarn_water_edge;

typedef enum tarn_dye_mode {
    TARN_DYE_ABSORB = 0, /* it hangs in the water, filters light and casts a shadow */
    TARN_DYE_ADD = 1     /* its colour is added over the finished water */
} tarn_dye_mode;

/* Defaults, ranges and units are in tarn_water_table(), and in docs/parameters.md. */
typedef struct tarn_water_params {
    uint32_t struct_size;
    int32_t mode;    /* a tarn_water_mode */
    float size[2];   /* of the domain */
    float origin[3]; /* the domain's bottom left, at rest, in the world */
    float
        depth; /* of the floor: where caustics are focused, and the default with no depth texture */

    int32_t ripples; /* simulates a height field, which dimples and foam need too */
    int32_t grid[2];
    float wave_speed;
    float wave_damping;
    float rainfall; /* drops per m² per second */
    int32_t seed;
    int32_t flow; /* the input velocity advects the ripples, the foam and the bumps */
    float dimples;
    float foam, foam_time;

    float bump_strength;
    float first_bump_size, first_bump_velocity[2]; /* two samples of the normal map */
    float second_bump_size, second_bump_velocity[2];

    float refractive_index;
    float reflection_shift, refraction_shift; /* 1 is what the normal's tilt really does */
    float tint[3];                            /* multiplies the refraction */
    float absorption[3];                      /* 1/m, of red, green and blue */
    float turbidity;                          /* 1/m at which the water's colour takes over */
    float shore_softness;
    float water_color[3], horizon_color[3];
    float rim_color[3], rim_strength, rim_power;
    float fog_color[3], fog_density;

    float sun_direction[3]; /* toward the sun */
    float sun_color[3], sun_strength;
    float sky_color[3], sky_strength;
    float highlight, roughness;

    int32_t dye_mode; /* a tarn_dye_mode */
    float dye_strength;
    float dye_scale[2], dye_offset[2]; /* the dye is read at uv * scale + offset */
    float dye_depth;

    int32_t caustics;
    int32_t caustics_grid[2];

    int32_t reserve_obstacles; /* so that adding the first neither compiles nor allocates */

    int32_t sleep;      /* at rest; see tarn_activity */
    float sleep_height; /* of the highest ripple; a millionth of its peak is always rest */

    int32_t model; /* a tarn_water_model. What follows, down to the edges, is not for ripples */
    float friction;
    float surface_tension;
    float max_speed;
    float precipitation;
    float dye_fade;
    float sponge;
    int32_t left, right, bottom, top; /* each a tarn_water_edge */

    float rotation_degrees; /* of the domain about `origin`, anticlockwise from above */

    float wind_speed, wind_direction_degrees, fetch;
    float draw_distance; /* from the domain's middle. 0 draws the domain */
    float spray;
    int32_t surface_resolution;
    int32_t underwater; /* the camera may dive: see tarn_water_draw_underwater */

    float meniscus;
    float dye_tendrils;
    float drying_speed; /* above 0, there is a TARN_WATER_HIGH_WATER */
} tarn_water_params;

/* tarn_water_defaults(), tarn_water_table() */
TARN_DECLARE_DEFAULTS(tarn_water_params, tarn_water)

/* A depression that spreads as a ring. It conserves volume: the displaced water rises around it. */
typedef struct tarn_drop {
    uint32_t struct_size;
    float position[2];
    float radius; /* 0.03 */
    float depth;  /* at the centre; 0.01. Negative raises it */
} tarn_drop;

/* tarn_drop_defaults(), tarn_drop_table() */
TARN_DECLARE_DEFAULTS(tarn_drop, tarn_drop)

/* A height map for the bed. Its row 0 is at the domain's bottom, which is toward the world's z. */
typedef struct tarn_water_bed {
    uint32_t struct_size;
    uint32_t texture; /* red is the height. It is copied. 0 gives the flat floor at `depth` */
    int32_t texture_size[2]; /* in texels */
    float range[2];          /* the heights above rest that 0 and 1 stand for; 0 1 */

    /* The rectangle of the domain that it covers, which may reach far outside. Past it, its edge
     * carries on. A size of 0, the default, is the domain's. */
    float corner[2], size[2];
} tarn_water_bed;

/* tarn_water_bed_defaults(), tarn_water_bed_table() */
TARN_DECLARE_DEFAULTS(tarn_water_bed, tarn_water_bed)

#define TARN_WATER_MAX_SPRINGS 16

typedef struct tarn_spring {
    uint32_t struct_size;
    float position[2];
    float radius;   /* 0.1 */
    float flow;     /* m³/s; 0.01. Negative drains what water there is */
    float color[3]; /* of its dye; white */
    float dye;      /* the amount in each metre of depth; 0 */
} tarn_spring;

/* tarn_spring_defaults(), tarn_spring_table() */
TARN_DECLARE_DEFAULTS(tarn_spring, tarn_spring)

#define TARN_WATER_MAX_PARCELS 256 /* between two steps */

/* 2D textures, and 0 for none. They are read during the call and not kept. */
typedef struct tarn_water_inputs {
    uint32_t struct_size;
    uint32_t dye, velocity; /* as tarn_fluid_texture() gives them, over the same domain */
    uint32_t sunlight;      /* over the domain: red is 1 in the sun and 0 in shadow */

    /* Linear colour, and optionally depth, which makes shifts and absorption true to distance. */
    uint32_t reflection, reflection_depth;
    uint32_t refraction, refraction_depth;

    /* World to clip, as each was drawn. The identity, the default, says that it lines up with the
     * view: a plain mirror image, and a copy of the scene's colour. */
    float reflection_matrix[16], refraction_matrix[16];

    uint32_t environment; /* a cube map, reflected if there is no reflection; else the sky is */
    int32_t srgb_encoded; /* the three pictures hold sRGB that sampling does not decode; 0 */
    uint32_t mask;        /* over the domain: no water is drawn where red is over 0.5 */
} tarn_water_inputs;

/* tarn_water_inputs_defaults(), tarn_water_inputs_table() */
TARN_DECLARE_DEFAULTS(tarn_water_inputs, tarn_water_inputs)

/* A camera for one of the two textures. Its near plane is tilted to lie in the water's surface, so
 * that what is on the wrong side is clipped with no change to your shaders. Its depth is of the
 * view's kind, and it is never flipped. */
typedef struct tarn_water_camera {
    float view[16], projection[16];
    float matrix[16]; /* their product, for tarn_water_inputs */
    float plane[4];   /* in the world; what is kept has plane . (x, y, z, 1) >= 0 */
} tarn_water_camera;

typedef enum tarn_water_field {
    TARN_WATER_HEIGHT = 0,   /* metres above rest; the bed's, where that is dry */
    TARN_WATER_FOAM = 1,     /* 0 to 1 */
    TARN_WATER_CAUSTICS = 2, /* 3 channels: the sunlight on the floor, 1 under flat, clear water */

    /* Ripples have none of these. */
    TARN_WATER_BED = 3,      /* metres above rest */
    TARN_WATER_VELOCITY = 4, /* 2 channels: the mean over the depth, at the cells' centres */
    TARN_WATER_DYE = 5,      /* 4 channels: linear colour times amount, and amount */

    /* Metres above rest, in red: shade what is below it as wet. It is the highest that the surface
     * has been, and sinks at `drying_speed` while the water is awake. */
    TARN_WATER_HIGH_WATER = 6
} tarn_water_field;

/* The channel of TARN_WATER_HEIGHT's texture that is the height, for a tarn_sink. This much of the
 * layout is stable. */
#define TARN_WATER_HEIGHT_CHANNEL 2

#define TARN_WATER_MAX_PROBES 256
#define TARN_WATER_PROBE_LATENCY 2

/* The water at a point, in the world's coordinates, with its wind waves. */
typedef struct tarn_water_sample {
    float height; /* the surface's y; the bed's, where that is dry */
    float depth;  /* 0 where it is dry */
    float normal[3], velocity[3];
} tarn_water_sample;

typedef struct tarn_water tarn_water;

/* The bytes of GPU memory that a water takes, or 0 if `params` is invalid. It needs no GL. A bed's
 * map, probes and bodies come on top, and so does padding on GLES's compute back end. */
TARN_API uint64_t tarn_water_estimate_memory(const tarn_water_params *params, int with_obstacles);

/* Queues the shaders that `create` needs for these parameters, and returns at once: see
 * tarn_context_poll_shaders. `params` and `error` may be NULL. */
TARN_API tarn_status tarn_water_precompile(tarn_context *context, const tarn_water_params *params,
                                           tarn_error *error);

/* Flat water at time zero. `params` and `error` may be NULL. Returns NULL on failure. */
TARN_API tarn_water *tarn_water_create(tarn_context *context, const tarn_water_params *params,
                                       tarn_error *error);
TARN_API void tarn_water_destroy(tarn_water *water);

/* Every parameter may change at any time. A new grid gets the old one's ripples, resampled. */
TARN_API tarn_status tarn_water_set_params(tarn_water *water, const tarn_water_params *params);
TARN_API tarn_status tarn_water_get_params(const tarn_water *water, tarn_water_params *params);

/* At rest again, at time zero, with no drops waiting, and the bed as it was last set. Parameters,
 * obstacles, springs, probes, bodies and the normal map stay. */
TARN_API void tarn_water_reset(tarn_water *water);

/* Sets the clock of the bumps and the wind waves. Steps advance it. */
TARN_API tarn_status tarn_water_set_time(tarn_water *water, double seconds);

/* Advances by `dt` seconds, from 1e-9 to 1. Of the inputs, which may be NULL, it reads velocity. */
TARN_API tarn_status tarn_water_step(tarn_water *water, const tarn_water_inputs *inputs, double dt);

/* See "Drawing between steps" in tarn.h. From the first call on, ask for the textures of height and
 * velocity in each frame. For a body, see tarn_body_extrapolate. */
TARN_API tarn_status tarn_water_interpolate(tarn_water *water, double fraction);

/* See "Saved state" in tarn.h. It includes the bed, obstacles, springs, probes, bodies and spray,
 * and the place that it was recentred on. An obstacle keeps the mask of the one in its place. */
TARN_API size_t tarn_water_save(tarn_water *water, void *data, size_t capacity);
TARN_API tarn_status tarn_water_restore(tarn_water *water, const void *data, size_t size);

/* It stays awake while it has rain, a moving obstacle or a moving body, or its steps get a
 * velocity: so give them none while the fluid sleeps. */
TARN_API tarn_activity tarn_water_activity(const tarn_water *water);

/* Adds a drop in the next step. */
TARN_API tarn_status tarn_water_drop(tarn_water *water, const tarn_drop *drop);

/* Drags a depression from the drop's position to `to` in the next step, as a finger or a hull
 * does. */
TARN_API tarn_status tarn_water_stroke(tarn_water *water, const tarn_drop *drop, const float to[2]);

/* Makes falling liquid part of the water in the next step. Each parcel starts a ring, whatever its
 * y. Unless the model is ripples it also adds its colour as dye, its horizontal momentum and its
 * whole volume, on dry land too, less what falls on an obstacle or outside the domain. Up to 32
 * share one pass. */
TARN_API tarn_status tarn_water_pour(tarn_water *water, const tarn_parcel *parcels, int count);

/* For a water whose dye is a fluid's: writes the dye and the push that a parcel gives that fluid,
 * at least `min_radius` wide, which should be a cell and a half of it. */
TARN_API tarn_status tarn_water_get_splat(const tarn_water *water, const tarn_parcel *parcel,
                                          float min_radius, tarn_splat *splat);

/* Replaces all the obstacles. Ripples reflect from them, and one with a velocity makes waves. */
TARN_API tarn_status tarn_water_set_obstacles(tarn_water *water, const tarn_obstacle *obstacles,
                                              int count);

/* Replaces the bed. Until the first step after creation or a reset, water fills it up to rest.
 * After that each cell keeps its depth, so the volume is kept and the water then finds its level.
 * It waits for the GPU, to refuse NaN and heights beyond 10 km.
 *
 * This and the next three are refused while the model is ripples. */
TARN_API tarn_status tarn_water_set_bed(tarn_water *water, const tarn_water_bed *bed);

/* Digs a hollow of the drop's shape in the bed, or with a negative depth raises a heap. It does not
 * wait. */
TARN_API tarn_status tarn_water_dig(tarn_water *water, const tarn_drop *hollow);

/* Replaces all the springs and drains. */
TARN_API tarn_status tarn_water_set_springs(tarn_water *water, const tarn_spring *springs,
                                            int count);

/* Adds a splat's dye at once, to ride the water's own flow. Its velocity is unused. */
TARN_API tarn_status tarn_water_add_dye(tarn_water *water, const tarn_splat *splat);

/* Moves the domain by whole cells, so that its middle is nearest `position` in the world. The
 * waves, the bed, the springs and the obstacles stay where they are in the world, and water that
 * comes into the domain is at rest. What was dug is forgotten once it leaves the domain, and from
 * the first call the walls hold no bodies. It changes `origin`, so get the parameters before you
 * next set them. */
TARN_API tarn_status tarn_water_recenter(tarn_water *water, const float position[3]);

/* Sets the points that each step samples from now on: x y z in the world, of which y is unused. */
TARN_API tarn_status tarn_water_set_probes(tarn_water *water, const float *points, int count);

/* Writes up to `capacity` samples, and returns how many. They were taken TARN_WATER_PROBE_LATENCY
 * steps before the latest, so it does not stall; the wind waves in them are as they are now. */
TARN_API int tarn_water_read_probes(tarn_water *water, tarn_water_sample *samples, int capacity);

/* Copies a normal map of that size, which must tile: x, y and up as red, green and blue, each from
 * 0 to 1, with no sRGB decoding. 0 brings back the built-in one. */
TARN_API tarn_status tarn_water_set_normal_map(tarn_water *water, uint32_t texture, int width,
                                               int height);

/* The cameras that go with `view`; either may be NULL. The reflection's is mirrored, so it reverses
 * the winding of triangles. The refraction's flattens what is under water to its apparent depth.
 * Over a bed's map water may stand at any level, so there it is the view's own camera, and a copy
 * of your scene will do. So it is while the camera dives, when the reflection is of what is below.
 */
TARN_API tarn_status tarn_water_get_cameras(const tarn_water *water, const tarn_view *view,
                                            tarn_water_camera *reflection,
                                            tarn_water_camera *refraction);

/* Redraws the caustics from the present surface and dye. Does nothing if they are off. */
TARN_API tarn_status tarn_water_draw_caustics(tarn_water *water, const tarn_water_inputs *inputs);

/* Draws the surface, opaque. It tests and writes depth. Dry land, the mask and hulls are left out.
 * With no `dye` or `velocity` among the inputs, the water's own are used. */
TARN_API tarn_status tarn_water_draw(tarn_water *water, const tarn_water_inputs *inputs,
                                     const tarn_view *view);

/* Blends the droplets that are in the air. It tests depth, and does not write it. */
TARN_API tarn_status tarn_water_draw_spray(tarn_water *water, const tarn_view *view);

/* Where the view starts under water, fogs what has been drawn, with shafts of sunlight and a line
 * at the surface. It needs `underwater` on, which also has tarn_water_draw show the surface from
 * below. Of the inputs it reads the refraction's depth and matrix. It does nothing in a view that
 * is clear of the water, and is exact only in a linear target. */
TARN_API tarn_status tarn_water_draw_underwater(tarn_water *water, const tarn_water_inputs *inputs,
                                                const tarn_view *view);

/* The point of the domain under `screen`, which runs from 0 0 at the viewport's bottom left to 1 1.
 * It may lie outside the domain. Returns 1, or 0 if the ray misses the water's plane. */
TARN_API int tarn_water_pick(const tarn_water *water, const tarn_view *view, const float screen[2],
                             float position[2]);

/* The GL texture that holds a field now, or 0 if it is off. Height and foam share one. The
 * velocity's includes the fluid's current, and has the depth too. */
TARN_API uint32_t tarn_water_texture(const tarn_water *water, tarn_water_field field);

/* GLSL functions that sample those textures, to put after your `#version` line and, on GLES, its
 * precision statements. They are stable; the layout of the textures is not. They know nothing of
 * `rotation_degrees`: turn positions and directions back about `origin` first, and the normal
 * after.
 *
 *     float tarn_water_height(sampler2D surface, vec2 uv)
 *     vec3  tarn_water_normal(sampler2D surface, vec2 uv)    of the ripples, in the world
 *     float tarn_water_foam(sampler2D surface, vec2 uv)
 *     vec2  tarn_water_uv(vec3 position, vec3 origin, vec2 size)
 *     vec3  tarn_water_caustics(sampler2D caustics, vec3 position, vec3 origin, vec2 size,
 *                               vec3 sun_direction, float refractive_index) */
TARN_API const char *tarn_water_glsl(void);

/* Copy a field to or from `count` floats, laid out as its shape says. Both wait for the GPU. The
 * caustics cannot be written. Writing the bed is like tarn_water_set_bed, so write it before the
 * height. A field that is off has a shape of zeros. */
TARN_API tarn_shape tarn_water_shape(const tarn_water *water, tarn_water_field field);
TARN_API tarn_status tarn_water_read(tarn_water *water, tarn_water_field field, float *values,
                                     size_t count);
TARN_API tarn_status tarn_water_write(tarn_water *water, tarn_water_field field,
                                      const float *values, size_t count);

#ifdef __cplusplus
}
#endif

#endif
