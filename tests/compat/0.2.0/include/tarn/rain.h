/* Rain on a pane of glass: drops that slide, the trails that they leave, still droplets, and mist.
 *
 * The pane's origin is its bottom left. Draw the shaded pane with tarn_rain_draw, or call
 * tarn_rain_draw_glass and use the texture in a material of your own.
 *
 * Calls that return a status leave the reason in tarn_context_error(). */
#ifndef TARN_RAIN_H
#define TARN_RAIN_H

#include <tarn/tarn.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_RAIN_MAX_LAYERS 13

typedef enum tarn_rain_mode {
    TARN_RAIN_SIMULATED = 0, /* each drop lands, merges, runs and dries */
    TARN_RAIN_LAYERED = 1    /* scrolling layers of one texture; it needs only the time */
} tarn_rain_mode;

/* Defaults, ranges and units are in tarn_rain_table(), and in docs/parameters.md. */
typedef struct tarn_rain_params {
    uint32_t struct_size;
    int32_t mode;  /* a tarn_rain_mode */
    float size[2]; /* of the pane */
    int32_t seed;
    float wind;         /* to the right */
    float tilt_degrees; /* 90 is upright */
    float speed;
    float mist;
    float mist_time; /* for wiped glass to mist over */

    /* Simulated. */
    float intensity;      /* 1 lands 1000 drops on each m² in a second */
    float drop_radius[2]; /* the smallest and largest that land */
    float droplets;       /* tiny drops that land with each drop */
    float threshold_radius;
    float wander;
    float beads;
    float evaporation; /* decrease of the squared radius, in m²/s */
    float trail_time;
    float soak_time; /* seconds of rain that create and reset simulate */
    int32_t max_drops;

    /* Layered. Layer i moves at speed * mix(layer_speeds[0], layer_speeds[1], fract(0.618034 i)).
     */
    int32_t layers;
    float layer_speeds[2];
    float tile_size;
    float distortion, distortion_size;

    /* Shading, for tarn_rain_draw. */
    float blur; /* radius, as a fraction of the viewport's shorter side */
    float bokeh;
    float lens;
    float edge;
    float highlight;
    float sun_direction[3]; /* toward the light; z is toward the eye */
    float background_color[3];
    int32_t transparent; /* blends the water and the mist, premultiplied, over the target */

    int32_t glass_grid[2];

    int32_t merge_drops; /* of simulated rain. It takes a texture of the viewport's size */
    float pinning;
    float mist_patches;
    float aberration;
} tarn_rain_params;

/* tarn_rain_defaults(), tarn_rain_table() */
TARN_DECLARE_DEFAULTS(tarn_rain_params, tarn_rain)

/* A disc of mist to clear, as a fingertip does. */
typedef struct tarn_wipe {
    uint32_t struct_size;
    float position[2];
    float radius; /* 0.012 */
} tarn_wipe;

/* tarn_wipe_defaults(), tarn_wipe_table() */
TARN_DECLARE_DEFAULTS(tarn_wipe, tarn_wipe)

/* Read during the draw and not kept. */
typedef struct tarn_rain_inputs {
    uint32_t struct_size;
    uint32_t background;  /* a 2D texture of linear colour, cropped to fill the viewport; or 0 */
    int32_t srgb_encoded; /* it holds sRGB that sampling does not decode; 0 */
} tarn_rain_inputs;

/* tarn_rain_inputs_defaults(), tarn_rain_inputs_table() */
TARN_DECLARE_DEFAULTS(tarn_rain_inputs, tarn_rain_inputs)

typedef enum tarn_rain_field {
    TARN_RAIN_DROPS = 0, /* a row for each simulated drop: id, x, y, radius. It is not a texture */
    TARN_RAIN_GLASS = 1, /* over the pane: the normal's x and y, the trail mask, the drop mask */

    /* The layers' three tiles. They hold the normal's x and y as (128 + 127 n) / 255. */
    TARN_RAIN_RUNS = 2,      /* running drops: the normal, the trail mask, the drop mask */
    TARN_RAIN_DROPLETS = 3,  /* still droplets, likewise; also the mist's grain */
    TARN_RAIN_DISTORTION = 4 /* a normal map */
} tarn_rain_field;

/* Cubic metres since the last reset. `landed` is the sum of the others. */
typedef struct tarn_rain_stats {
    double landed, on_glass, run_off, evaporated;
} tarn_rain_stats;

typedef struct tarn_rain tarn_rain;

/* Queues the shaders that `create` needs for these parameters, and returns at once: see
 * tarn_context_poll_shaders. `params` and `error` may be NULL. */
TARN_API tarn_status tarn_rain_precompile(tarn_context *context, const tarn_rain_params *params,
                                          tarn_error *error);

/* `params` and `error` may be NULL. Returns NULL on failure. */
TARN_API tarn_rain *tarn_rain_create(tarn_context *context, const tarn_rain_params *params,
                                     tarn_error *error);
TARN_API void tarn_rain_destroy(tarn_rain *rain);

/* The bytes of GPU memory that a rain with these parameters holds once it has drawn a 16:9 picture;
 * other shapes differ by under 100 kB. It needs no GL. Returns 0 if they are not valid. */
TARN_API uint64_t tarn_rain_estimate_memory(const tarn_rain_params *params);

/* Every parameter may change at any time. Drops that do not fit a new `size` or `max_drops` run
 * off, and a new `size` clears the trails. */
TARN_API tarn_status tarn_rain_set_params(tarn_rain *rain, const tarn_rain_params *params);
TARN_API tarn_status tarn_rain_get_params(const tarn_rain *rain, tarn_rain_params *params);

/* Clears the glass, sets the time to zero, and simulates `soak_time` of rain. Parameters and tiles
 * are kept. */
TARN_API void tarn_rain_reset(tarn_rain *rain);

/* Sets the clock that scrolls the layers. Steps advance it. */
TARN_API tarn_status tarn_rain_set_time(tarn_rain *rain, double seconds);

/* Advances by `dt` seconds, from 1e-9 to 1. */
TARN_API tarn_status tarn_rain_step(tarn_rain *rain, double dt);

/* See "Drawing between steps" in tarn.h. */
TARN_API tarn_status tarn_rain_interpolate(tarn_rain *rain, double fraction);

/* See "Saved state" in tarn.h. It includes the mist and the trails. */
TARN_API size_t tarn_rain_save(tarn_rain *rain, void *data, size_t capacity);
TARN_API tarn_status tarn_rain_restore(tarn_rain *rain, const void *data, size_t size);

/* For a loop with no seam. Until its next step or `interpolate`, its draws show the way from
 * another rain of its size, at 0, to itself, at 1. Drops dry up and land, and nothing is a ghost.
 * Let `from` be the same rain one period later, and `fraction` the time over the period. */
TARN_API tarn_status tarn_rain_crossfade(tarn_rain *rain, tarn_rain *from, double fraction);

/* Clears the mist at a point, or from there to `to`. */
TARN_API tarn_status tarn_rain_wipe(tarn_rain *rain, const tarn_wipe *wipe);
TARN_API tarn_status tarn_rain_stroke(tarn_rain *rain, const tarn_wipe *wipe, const float to[2]);

/* Replaces one of the three tiles with a copy of `texture`, which is `width` by `height`. It is not
 * sRGB-decoded. A `texture` of 0 restores the built-in tile. */
TARN_API tarn_status tarn_rain_set_tile(tarn_rain *rain, tarn_rain_field tile, uint32_t texture,
                                        int width, int height);

/* Fills the view's viewport with the pane, centred and cropped to its aspect ratio. It neither
 * tests nor writes depth. `inputs` may be NULL. */
TARN_API tarn_status tarn_rain_draw(tarn_rain *rain, const tarn_rain_inputs *inputs,
                                    const tarn_view *view);

/* Draws the whole pane in your 3D scene, seen from either side. `transform` takes its point (x, y,
 * 0) to the world. The background is a copy of the viewport, with what is behind the pane. It tests
 * depth, and does not write it. */
TARN_API tarn_status tarn_rain_draw_window(tarn_rain *rain, const tarn_rain_inputs *inputs,
                                           const float transform[16], const tarn_view *view);

/* Redraws TARN_RAIN_GLASS from the present state. */
TARN_API tarn_status tarn_rain_draw_glass(tarn_rain *rain);

/* The point of the pane under `screen`, which runs from 0 0 at the viewport's bottom left to 1 1.
 * Returns 1, or 0 if an argument is NULL or not valid. */
TARN_API int tarn_rain_pick(const tarn_rain *rain, const tarn_view *view, const float screen[2],
                            float position[2]);

TARN_API tarn_rain_stats tarn_rain_get_stats(const tarn_rain *rain);

/* The GL texture that holds a field, or 0. The runs and the distortion exist only once the mode has
 * been layered. */
TARN_API uint32_t tarn_rain_texture(const tarn_rain *rain, tarn_rain_field field);

/* GLSL functions for TARN_RAIN_GLASS, to put after your `#version` line and, on GLES, its precision
 * statements. Normals are in the pane's frame, with z out of it.
 *
 *     vec3  tarn_rain_normal(sampler2D glass, vec2 uv)
 *     float tarn_rain_trail(sampler2D glass, vec2 uv)
 *     float tarn_rain_drop(sampler2D glass, vec2 uv)
 *     vec3  tarn_rain_blend_normals(vec3 base, vec3 detail) */
TARN_API const char *tarn_rain_glsl(void);

/* Copy a field to or from `count` floats, laid out as its shape says. Reading a texture waits for
 * the GPU. Only the drops can be written: any number of rows up to `max_drops`, which replace the
 * current drops. The new ones count as landed, and the old ones as run off. */
TARN_API tarn_shape tarn_rain_shape(const tarn_rain *rain, tarn_rain_field field);
TARN_API tarn_status tarn_rain_read(tarn_rain *rain, tarn_rain_field field, float *values,
                                    size_t count);
TARN_API tarn_status tarn_rain_write(tarn_rain *rain, tarn_rain_field field, const float *values,
                                     size_t count);

#ifdef __cplusplus
}
#endif

#endif
