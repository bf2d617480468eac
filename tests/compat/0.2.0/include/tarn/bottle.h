/* Liquid in a vessel, with no particles. Tell it where the vessel is before each step, and
 * it keeps its volume, sloshes, foams and settles.
 *
 * A built-in vessel's frame has its origin at the centre of the inner floor, and y along the axis.
 * A step runs on the CPU alone and makes no GL call. What an open vessel pours falls, lands and is
 * drawn by tarn/bottle_spill.h.
 *
 * Calls that return a status leave the reason in tarn_context_error(). */
#ifndef TARN_BOTTLE_H
#define TARN_BOTTLE_H

#include <tarn/tarn.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_BOTTLE_MAX_TRIANGLES 500000
#define TARN_BOTTLE_NECK 0.32f /* the inner radius of a neck, as a share of `radius` */

typedef enum tarn_vessel_shape {
    TARN_VESSEL_CYLINDER = 0,
    TARN_VESSEL_BOX = 1,    /* square; `radius` is half its width */
    TARN_VESSEL_SPHERE = 2, /* it ignores `height` */
    TARN_VESSEL_FLASK = 3,  /* a round bulb under a neck */
    TARN_VESSEL_WINE = 4,
    TARN_VESSEL_DECANTER = 5, /* square, under a round neck */
    TARN_VESSEL_GOBLET = 6,   /* a wine glass; `base_thickness` is its stem */
    TARN_VESSEL_BOWL = 7
} tarn_vessel_shape;

typedef enum tarn_bottle_style {
    TARN_BOTTLE_REALISTIC = 0,
    TARN_BOTTLE_FLAT = 1, /* opaque, in plain colours, with an outline */

    /* Each ray is followed through both faces of each wall. It is drawn opaque, so give it a
     * background. A mesh, or a vessel with no glass, is drawn as realistic. */
    TARN_BOTTLE_TRACED = 2
} tarn_bottle_style;

/* Defaults, ranges and units are in tarn_bottle_table(), and in docs/parameters.md. */
typedef struct tarn_bottle_params {
    uint32_t struct_size;
    int32_t shape;        /* a tarn_vessel_shape; a mesh takes its place */
    float radius, height; /* inner */
    float fill;           /* a share of the volume */
    int32_t seed;

    /* Motion. */
    float viscosity;
    float gravity[3];
    float waves, ripple_strength;
    float calm_time; /* for agitation to die away */
    float foam;      /* how readily it foams */
    float foam_thickness, foam_time;
    float bubbles; /* how readily shaking makes them */
    float bubble_size;
    float fizz;

    /* The look. */
    int32_t style; /* a tarn_bottle_style */
    float body_color[3], top_color[3], foam_color[3];
    float color_depth; /* of liquid, through which white becomes body_color */
    float turbidity;
    float glow;
    float rim_color[3], rim_strength, rim_power;
    float refractive_index;
    float refraction_distance; /* how far behind it the background is taken to be */
    float meniscus;
    float glass_thickness; /* 0 draws no glass, for a host that draws its own */
    float glass_color[3];
    float highlight;

    float sun_direction[3];
    float sun_color[3], sun_strength;
    float sky_color[3], sky_strength;

    int32_t sleep;       /* at rest; see tarn_activity */
    float sleep_degrees; /* of the slosh; 0.0006 is always rest */

    /* For TARN_BOTTLE_TRACED. */
    float base_thickness;
    float cork_depth; /* of a cork that is in the background, below the hollow's top */

    int32_t open; /* it pours, and catches what falls into its mouth */

    float wear, condensation; /* on the outside of traced glass */
} tarn_bottle_params;

/* tarn_bottle_defaults(), tarn_bottle_table() */
TARN_DECLARE_DEFAULTS(tarn_bottle_params, tarn_bottle)

/* Read during the draw and not kept. 0 is none. Without a background, the liquid blends. */
typedef struct tarn_bottle_inputs {
    uint32_t struct_size;
    uint32_t background;  /* a copy of the viewport so far, to refract */
    uint32_t environment; /* a cube map, to reflect in place of a plain sky */
    int32_t srgb_encoded; /* they hold sRGB that sampling does not decode; 0 */
    int32_t edge_rays;    /* for a pixel on the edges of the traced style, 1 to 16; 3 */
    float defocus;        /* the blur of far things seen through it, as a share of the height; 0 */
} tarn_bottle_inputs;

/* tarn_bottle_inputs_defaults(), tarn_bottle_inputs_table() */
TARN_DECLARE_DEFAULTS(tarn_bottle_inputs, tarn_bottle_inputs)

typedef enum tarn_bottle_field {
    TARN_BOTTLE_PLANE = 0, /* in the vessel's frame: liquid is where (a, b, c) . p <= d */
    TARN_BOTTLE_WAVES = 1  /* metres above that plane, on a small grid across it */
} tarn_bottle_field;

typedef struct tarn_bottle_stats {
    float capacity;                 /* cubic metres, at the transform's scale */
    float min[3], max[3];           /* the inner bounds, in the vessel's frame */
    float frequency, damping_ratio; /* of the slowest slosh at the present tilt; Hz */
    float agitation, foam, bubbles; /* from 0 to 1 */
} tarn_bottle_stats;

typedef struct tarn_bottle tarn_bottle;

/* Queues the shaders that `create` needs for these parameters, and returns at once: see
 * tarn_context_poll_shaders. `params` and `error` may be NULL. */
TARN_API tarn_status tarn_bottle_precompile(tarn_context *context, const tarn_bottle_params *params,
                                            tarn_error *error);

/* At rest, at the origin. `params` and `error` may be NULL. Returns NULL on failure. */
TARN_API tarn_bottle *tarn_bottle_create(tarn_context *context, const tarn_bottle_params *params,
                                         tarn_error *error);
TARN_API void tarn_bottle_destroy(tarn_bottle *bottle);

/* Every parameter may change at any time. A shape or size that no other bottle of the context has
 * takes some milliseconds. Pouring and filling leave the parameters as they were set: `fill` and
 * the liquid's look replace what the bottle holds only when they change. */
TARN_API tarn_status tarn_bottle_set_params(tarn_bottle *bottle, const tarn_bottle_params *params);
TARN_API tarn_status tarn_bottle_get_params(const tarn_bottle *bottle, tarn_bottle_params *params);

/* Brings back the liquid of the parameters, at rest, and keeps the transform. The next move counts
 * as a teleport, as the first one does. */
TARN_API void tarn_bottle_reset(tarn_bottle *bottle);

/* Sets the vessel from a model: three floats a vertex, and three indices a triangle. The arrays are
 * not kept. The liquid goes in the model's hollow, and the whole model is drawn as the glass.
 *
 * The model may be open or closed, with one wall or two, and wound any way. It may have small
 * holes, a stem, a handle, or a modelled liquid, which is left out. A cup may open along any axis.
 * Unless it is `open`, its mouth gets an invisible lid. A model that holds no liquid is refused.
 *
 * Bottles of one context with the same triangles share them. With no triangles, `shape` applies. */
TARN_API tarn_status tarn_bottle_set_mesh(tarn_bottle *bottle, const float *positions,
                                          int vertex_count, const uint32_t *indices,
                                          int triangle_count);

/* Copies a texture of that size, which must tile: red is the foam's brightness, and it appears
 * first where green is least. 0 brings back the built-in one. */
TARN_API tarn_status tarn_bottle_set_foam_texture(tarn_bottle *bottle, uint32_t texture, int width,
                                                  int height);

/* Sets the transform from the vessel's frame to the world. It may rotate, translate, mirror, and
 * scale all axes alike, by 1e-4 to 1e4. The liquid moves as it would at the scaled size; of the
 * parameters, only `radius` and `height` are scaled.
 *
 * Call `move` before each step, with the transform at that step's end; the liquid reacts to the
 * change. A teleport leaves the liquid undisturbed. A draw uses the latest transform. */
TARN_API tarn_status tarn_bottle_move(tarn_bottle *bottle, const float transform[16]);
TARN_API tarn_status tarn_bottle_teleport(tarn_bottle *bottle, const float transform[16]);

/* Takes the place of `move` for a host that knows the transform once a frame, and not at the end of
 * each step. Call it in every frame, before the steps, with the seconds since the last. */
TARN_API tarn_status tarn_bottle_follow(tarn_bottle *bottle, const float transform[16],
                                        double elapsed);

/* Advances by `dt` seconds, from 1e-9 to 1. */
TARN_API tarn_status tarn_bottle_step(tarn_bottle *bottle, double dt);

/* See "Drawing between steps" in tarn.h. A pose from tarn_bottle_follow is drawn as it is. */
TARN_API tarn_status tarn_bottle_interpolate(tarn_bottle *bottle, double fraction);

/* See "Saved state" in tarn.h. It includes the pose, and how much of what liquid it holds. */
TARN_API size_t tarn_bottle_save(tarn_bottle *bottle, void *data, size_t capacity);
TARN_API tarn_status tarn_bottle_restore(tarn_bottle *bottle, const void *data, size_t size);

/* What it holds now: its volume and its look, at the middle of its surface. While it brims over,
 * that is more than its capacity. */
TARN_API tarn_status tarn_bottle_get_contents(const tarn_bottle *bottle, tarn_parcel *contents);

/* Mixes a parcel in. One with a velocity stirs the surface under its position. What does not fit
 * runs over the lip of an open bottle, and is left out of a closed one. */
TARN_API tarn_status tarn_bottle_fill(tarn_bottle *bottle, const tarn_parcel *parcel);

/* Takes out `volume` m³, or all that there is. `taken` may be NULL. */
TARN_API tarn_status tarn_bottle_drain(tarn_bottle *bottle, float volume, tarn_parcel *taken);

/* Takes all that has left over the lip since the last call, with the place and the velocity at
 * which the latest of it left. Its volume may be 0. tarn_spill_step does this for you. */
TARN_API tarn_status tarn_bottle_take_outflow(tarn_bottle *bottle, tarn_parcel *outflow);

/* A pose that is the same as the last does not wake it. */
TARN_API tarn_activity tarn_bottle_activity(const tarn_bottle *bottle);

/* Draws the liquid and the glass, blended. Draw it after what is opaque, and the furthest first. It
 * tests depth, and the liquid writes it. `inputs` may be NULL. */
TARN_API tarn_status tarn_bottle_draw(tarn_bottle *bottle, const tarn_bottle_inputs *inputs,
                                      const tarn_view *view);

/* Multiplies the target by the bottle's transmittance, for a view from a light. */
TARN_API tarn_status tarn_bottle_draw_shadow(tarn_bottle *bottle, const tarn_view *view);

/* Likewise, but a traced bottle's light goes where it lands on a level floor at that y, so that it
 * gathers into caustics. The target must be linear, and hold values over 1. */
TARN_API tarn_status tarn_bottle_draw_caustics(tarn_bottle *bottle, const tarn_view *view,
                                               float floor_height);

/* The world position of the vessel under `screen`, which runs from 0 0 at the viewport's
 * bottom left to 1 1. Returns 1, or 0 if it is not there. */
TARN_API int tarn_bottle_pick(const tarn_bottle *bottle, const tarn_view *view,
                              const float screen[2], float position[3]);

TARN_API tarn_bottle_stats tarn_bottle_get_stats(const tarn_bottle *bottle);

/* The bounds of the glass, with any stem or handle, in the vessel's frame. */
TARN_API void tarn_bottle_get_bounds(const tarn_bottle *bottle, float min[3], float max[3]);

/* Copy a field to or from `count` floats, laid out as its shape says. Only the plane can be
 * written: it tilts the liquid, and its d follows from the volume. */
TARN_API tarn_shape tarn_bottle_shape(const tarn_bottle *bottle, tarn_bottle_field field);
TARN_API tarn_status tarn_bottle_read(tarn_bottle *bottle, tarn_bottle_field field, float *values,
                                      size_t count);
TARN_API tarn_status tarn_bottle_write(tarn_bottle *bottle, tarn_bottle_field field,
                                       const float *values, size_t count);

#ifdef __cplusplus
}
#endif

#endif
