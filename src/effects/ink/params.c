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
    {PARAM(FLOAT, size), {2, 1}, {1e-8, 1e9}, {0.5, 10}, "m", "The size of the fluid's domain."},
    {PARAM_CHOICE(style, TARN_INK_GLOW, STYLES,
        "How dye is drawn. Glow adds light, paper absorbs it, and paint covers the background in its true "
        "colours.")},
    {PARAM_CHOICE(show, TARN_INK_SHOW_DYE, FIELDS, "Which of the fluid's fields is drawn.")},
    {PARAM_CHOICE(fit, TARN_INK_COVER, FITS, "How the domain is scaled to a picture of another shape.")},
    {PARAM_COLOR(background_color, 0, 0, 0, "The colour behind the dye, if there is no background picture.")},
    {PARAM_BOOL(transparent, 0, "Leaves the background out, so that the dye's cover is in the alpha.")},
    {PARAM_COLOR(obstacle_color, 0.55, 0.57, 0.6, "The colour that obstacles are drawn in.")},
    {PARAM(FLOAT, strength), {1}, {0, 1000}, {0, 4}, "", "Multiplies the amount of dye that is drawn."},
    {PARAM(FLOAT, relief), {0.6}, {0, 10}, {0, 2}, "",
        "How strongly the dye is shaded as a height field. 0 draws it flat."},
    {PARAM(FLOAT, bloom), {0.5}, {0, 10}, {0, 2}, "", "The strength of the halo round bright, glowing ink."},
    {PARAM(FLOAT, bloom_threshold), {0.4}, {0, 1000}, {0, 2}, "",
        "The brightness below which ink has no halo."},
    {PARAM(FLOAT, grain), {0.5}, {0, 4}, {0, 1}, "", "How strongly the paper's texture shows."},
    {PARAM_BOOL(recolor, 0, "Colours the dye by its amount, from `palette`, in place of its own colour.")},
    {PARAM_CHOICE(palette, TARN_PALETTE_EMBER, tarn_palette_choices,
        "The colours that `recolor` uses, from thin dye to thick.")},
    {PARAM_BOOL(dither, 1, "Hides banding in 8-bit colour.")},
    {PARAM(FLOAT, field_gain), {1}, {1e-6, 1e9}, {0.1, 20}, "",
        "Multiplies the field that `show` draws, unless that is the dye."},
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
    {PARAM_OBJECT(dye, "The dye, as linear colour times amount, and amount.")},
    {PARAM_OBJECT(velocity,
                  "The staggered velocity, for the velocity, divergence and curl views.")},
    {PARAM_OBJECT(pressure, "The pressure, for the view of it.")},
    {PARAM_OBJECT(solid, "The solids: red is over 0.5 in an obstacle.")},
    {PARAM_OBJECT(background, "The picture behind the dye, in linear colour.")},
    {PARAM_BOOL(srgb_encoded, 0,
                "Says that the background holds sRGB that sampling does not decode.")},
};
DEFINE_TABLE(tarn_ink_inputs_table, "ink_inputs", INPUT_ROWS)
