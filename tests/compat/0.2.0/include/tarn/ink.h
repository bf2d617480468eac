/* The flat view of a fluid: its dye as glowing or absorbing ink, or one of its other fields.
 *
 * Calls that return a status leave the reason in tarn_context_error(). */
#ifndef TARN_INK_H
#define TARN_INK_H

#include <tarn/tarn.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tarn_ink_style {
    TARN_INK_GLOW = 0,  /* dye adds light: for a dark background */
    TARN_INK_PAPER = 1, /* dye absorbs light: for a pale one */
    TARN_INK_PAINT = 2  /* dye covers the background, in its true colours */
} tarn_ink_style;

typedef enum tarn_ink_show {
    TARN_INK_SHOW_DYE = 0,
    TARN_INK_SHOW_VELOCITY = 1, /* hue is direction, brightness is speed */
    TARN_INK_SHOW_PRESSURE = 2, /* these three: orange is positive and blue negative */
    TARN_INK_SHOW_DIVERGENCE = 3,
    TARN_INK_SHOW_CURL = 4
} tarn_ink_show;

typedef enum tarn_ink_fit {
    TARN_INK_COVER = 0,   /* fills the viewport, and is cropped */
    TARN_INK_CONTAIN = 1, /* fits inside the viewport, with background around it */
    TARN_INK_STRETCH = 2
} tarn_ink_fit;

/* Defaults, ranges and units are in tarn_ink_table(), and in docs/parameters.md. */
typedef struct tarn_ink_params {
    uint32_t struct_size;
    float size[2]; /* of the fluid's domain */
    int32_t style; /* a tarn_ink_style */
    int32_t show;  /* a tarn_ink_show */
    int32_t fit;   /* a tarn_ink_fit */

    float background_color[3];
    /* No background: blends, premultiplied, over what the target holds. The blend equals the opaque
     * picture over black for glow, over white for paper, and over `background_color` for paint.
     * If that is black, the default, paint in sRGB keeps its own colour and coverage instead. */
    int32_t transparent;
    float obstacle_color[3];

    float strength; /* multiplies the dye */
    float relief;   /* shades the dye as a height field */
    float bloom;    /* of glowing ink */
    float bloom_threshold;
    float grain;     /* of paper */
    int32_t recolor; /* colours the dye by its amount, from the palette */
    int32_t palette; /* a tarn_palette */
    int32_t dither;
    float field_gain; /* multiplies a field other than dye */

    float core_brightness, chroma; /* of glowing ink */
    float gloss;                   /* with relief */
    float self_shadow;
    float sheets;    /* with it, a draw allocates when the viewport's size changes */
    float backlight; /* of the paper style */
} tarn_ink_params;

/* tarn_ink_defaults(), tarn_ink_table() */
TARN_DECLARE_DEFAULTS(tarn_ink_params, tarn_ink)

/* 2D textures, laid out as tarn_fluid_texture() gives them, and 0 for none. They are read during
 * the draw and not kept. Only the field that `show` selects is required. */
typedef struct tarn_ink_inputs {
    uint32_t struct_size;
    uint32_t dye, velocity, pressure, solid;
    uint32_t background;  /* linear colour; cropped to fill the viewport */
    int32_t srgb_encoded; /* it holds sRGB that sampling does not decode; 0 */
} tarn_ink_inputs;

/* tarn_ink_inputs_defaults(), tarn_ink_inputs_table() */
TARN_DECLARE_DEFAULTS(tarn_ink_inputs, tarn_ink_inputs)

typedef struct tarn_ink tarn_ink;

/* Queues the shaders that `create` needs for these parameters, and returns at once: see
 * tarn_context_poll_shaders. `params` and `error` may be NULL. */
TARN_API tarn_status tarn_ink_precompile(tarn_context *context, const tarn_ink_params *params,
                                         tarn_error *error);

/* `params` and `error` may be NULL. Returns NULL on failure. */
TARN_API tarn_ink *tarn_ink_create(tarn_context *context, const tarn_ink_params *params,
                                   tarn_error *error);
TARN_API void tarn_ink_destroy(tarn_ink *ink);

TARN_API tarn_status tarn_ink_set_params(tarn_ink *ink, const tarn_ink_params *params);
TARN_API tarn_status tarn_ink_get_params(const tarn_ink *ink, tarn_ink_params *params);

/* Gives `recolor` these colours, from thin dye to thick, in place of `palette`. They are sRGB,
 * three floats each, and at most 16. With none, `palette` is back. */
TARN_API tarn_status tarn_ink_set_palette(tarn_ink *ink, const float *colors, int count);

/* Fills the view's viewport. It neither tests nor writes depth. */
TARN_API tarn_status tarn_ink_draw(tarn_ink *ink, const tarn_ink_inputs *inputs,
                                   const tarn_view *view);

/* The point of the domain under `screen`, which runs from 0 0 at the viewport's bottom left to 1 1.
 * Returns 1, or 0 if an argument is NULL or not valid. */
TARN_API int tarn_ink_pick(const tarn_ink *ink, const tarn_view *view, const float screen[2],
                           float position[2]);

#ifdef __cplusplus
}
#endif

#endif
