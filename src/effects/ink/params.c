/* The ink's parameter tables. */
#include "core/color.h"
#include "core/table.h"

#include <tarn/ink.h>

static const char *const STYLES[] = {"glow", "paper", "paint", NULL};
static const char *const FIELDS[] = {"dye", "velocity", "pressure", "divergence", "curl", NULL};
static const char *const FITS[] = {"cover", "contain", "stretch", NULL};

#define PARAMS tarn_ink_params
/* clang-format off */
static const tarn_param INK_ROWS[] = {
    {PARAM(FLOAT, size), {2, 1}, {1e-8, 1e9}, {0.5, 10}, "m", "Of the fluid's domain."},
    {PARAM_CHOICE(style, TARN_INK_GLOW, STYLES,
        "Dye adds light, absorbs it, or covers the background in its true colours.")},
    {PARAM_CHOICE(show, TARN_INK_SHOW_DYE, FIELDS, "Which field is drawn.")},
    {PARAM_CHOICE(fit, TARN_INK_COVER, FITS, "How the domain is scaled to a picture of another shape.")},
    {PARAM_COLOR(background_color, 0, 0, 0, "Behind the dye, where there is no picture.")},
    {PARAM_BOOL(transparent, 0, "No background at all.")},
    {PARAM_COLOR(obstacle_color, 0.55, 0.57, 0.6, "Of solids.")},
    {PARAM(FLOAT, strength), {1}, {0, 1000}, {0, 4}, "", "Multiplies the dye."},
    {PARAM(FLOAT, relief), {0.6}, {0, 10}, {0, 2}, "", "Shades the dye as a height field. 0 is off."},
    {PARAM(FLOAT, bloom), {0.5}, {0, 10}, {0, 2}, "", "The halo of bright, glowing ink. 0 is off."},
    {PARAM(FLOAT, bloom_threshold), {0.4}, {0, 1000}, {0, 2}, "", "Dimmer ink has no halo."},
    {PARAM(FLOAT, grain), {0.5}, {0, 4}, {0, 1}, "", "The texture of paper. 0 is off."},
    {PARAM_BOOL(recolor, 0, "Colours the dye by its amount, from the palette.")},
    {PARAM_CHOICE(palette, TARN_PALETTE_EMBER, tarn_palette_choices, "For recolor.")},
    {PARAM_BOOL(dither, 1, "Hides banding in 8-bit colour.")},
    {PARAM(FLOAT, field_gain), {1}, {1e-6, 1e9}, {0.1, 20}, "", "Multiplies a field other than dye."},
    {PARAM(FLOAT, core_brightness), {0}, {0, 100}, {0, 2}, "", "How much the thickest glowing ink burns toward white."},
    {PARAM(FLOAT, chroma), {0}, {0, 1}, {0, 1}, "", "How much of the grey is taken out of glowing ink, so that mixes stay vivid."},
    {PARAM(FLOAT, gloss), {0}, {0, 100}, {0, 2}, "", "Makes the relief of glow or paint look wet, by the lights that it mirrors."},
    {PARAM(FLOAT, self_shadow), {0}, {0, 4}, {0, 2}, "", "How deeply the ink shades itself, which gives it volume."},
    {PARAM(FLOAT, sheets), {0}, {0, 10}, {0, 2}, "", "Gives the dye depth: its threads spread into folded sheets. 0 is off."},
    {PARAM(FLOAT, backlight), {0}, {0, 1}, {0, 1}, "", "Makes paper a backlit tank: its light falls off, and bubbles cling to the glass."},
};
/* clang-format on */
DEFINE_TABLE(tarn_ink_table, "ink", INK_ROWS)
#undef PARAMS

#define PARAMS tarn_ink_inputs
static const tarn_param INPUT_ROWS[] = {
    {PARAM_OBJECT(dye, "Linear colour times amount, and amount.")},
    {PARAM_OBJECT(velocity, "Staggered, for the velocity, divergence and curl views.")},
    {PARAM_OBJECT(pressure, "For the pressure view.")},
    {PARAM_OBJECT(solid, "Red is over 0.5 in an obstacle.")},
    {PARAM_OBJECT(background, "Linear colour.")},
    {PARAM_BOOL(srgb_encoded, 0, "The background holds sRGB that sampling does not decode.")},
};
DEFINE_TABLE(tarn_ink_inputs_table, "ink_inputs", INPUT_ROWS)
