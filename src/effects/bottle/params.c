/* The bottle's parameter tables. */
#include "core/numeric.h"
#include "core/table.h"
#include "render/lighting.h"

#include <tarn/bottle_spill.h>

static const char *const SHAPES[] = {"cylinder", "box",    "sphere", "flask", "wine",
                                     "decanter", "goblet", "bowl",   NULL};
static const char *const STYLES[] = {"realistic", "flat", "traced", NULL};

#define PARAMS tarn_bottle_params
/* clang-format off */
static const tarn_param BOTTLE_ROWS[] = {
    {PARAM_CHOICE(shape, TARN_VESSEL_CYLINDER, SHAPES, "Of the vessel, unless it has a mesh.")},
    {PARAM(FLOAT, radius), {0.04}, {0.001, 100}, {0.01, 0.15}, "m", "Inner; of a box, half its width."},
    {PARAM(FLOAT, height), {0.16}, {0.001, 100}, {0.03, 0.4}, "m", "Inner. A sphere ignores it."},
    {PARAM(FLOAT, fill), {0.5}, {0, 1}, {0, 1}, "", "The share of the volume that is liquid."},
    {PARAM(INT, seed), {0}, {INT32_MIN, INT32_MAX}, {0, 100}, "", "Chooses its waves and bubbles."},

    {PARAM(FLOAT, viscosity), {1e-6}, {0, 100}, {0, 0.01}, "m²/s",
        "Water is 1e-6, oil 1e-4 and honey 7e-3."},
    {PARAM(FLOAT, gravity), {0, -9.81, 0}, {-1000, 1000}, {-10, 10}, "m/s²", "In the world."},
    {PARAM(FLOAT, waves), {1}, {0, 4}, {0, 2}, "", "How far the surface departs from a plane."},
    {PARAM(FLOAT, ripple_strength), {1}, {0, 10}, {0, 3}, "", "The small ones on top, while it moves."},
    {PARAM(FLOAT, calm_time), {0.7}, {0.01, 1000}, {0.1, 3}, "s", "For agitation to fall to 1/e."},
    {PARAM(FLOAT, foam), {1}, {0, 100}, {0, 3}, "", "How readily it foams. 0 is never."},
    {PARAM(FLOAT, foam_thickness), {0.011}, {0, 100}, {0, 0.04}, "m", "Of a full head of foam."},
    {PARAM(FLOAT, foam_time), {6}, {0.01, 1e6}, {0.5, 30}, "s", "For a full head to go."},
    {PARAM(FLOAT, bubbles), {1}, {0, 100}, {0, 3}, "", "How readily shaking makes them."},
    {PARAM(FLOAT, bubble_size), {0.003}, {1e-4, 10}, {0.001, 0.008}, "m", "The widest one."},
    {PARAM(FLOAT, fizz), {0}, {0, 1}, {0, 1}, "", "Bubbles that rise even at rest."},

    {PARAM_CHOICE(style, TARN_BOTTLE_REALISTIC, STYLES, "Flat is opaque, in plain colours. Traced follows rays through the glass of a built-in shape, and costs more.")},
    {PARAM_COLOR(body_color, 0.9, 0.16, 0.24, "Of white, seen through `color_depth` of it.")},
    {PARAM_COLOR(top_color, 1, 0.42, 0.44, "Of the surface.")},
    {PARAM_COLOR(foam_color, 1, 0.88, 0.86, "Of the foam.")},
    {PARAM(FLOAT, color_depth), {0.06}, {1e-4, 1e4}, {0.01, 0.3}, "m", "More makes it paler."},
    {PARAM(FLOAT, turbidity), {1.5}, {0, 1e5}, {0, 100}, "1/m", "How cloudy it is. Milk is 1000."},
    {PARAM(FLOAT, glow), {0}, {0, 1000}, {0, 3}, "", "Its own light."},
    {PARAM_COLOR(rim_color, 1, 0.6, 0.55, "Of the light at its outline.")},
    {PARAM(FLOAT, rim_strength), {0.35}, {0, 1000}, {0, 2}, "", "Of that light."},
    {PARAM(FLOAT, rim_power), {3}, {0.1, 100}, {1, 8}, "", "More makes the rim narrower."},
    {PARAM(FLOAT, refractive_index), {1.333}, {1, 4}, {1, 2}, "", "For refraction and Fresnel."},
    {PARAM(FLOAT, refraction_distance), {0.2}, {0, 1000}, {0, 0.6}, "m",
        "How far behind it the background is taken to be."},
    {PARAM(FLOAT, meniscus), {0.0016}, {0, 1}, {0, 0.005}, "m", "How high it climbs the wall."},
    {PARAM(FLOAT, glass_thickness), {0.003}, {0, 10}, {0, 0.01}, "m", "0 draws no glass."},
    {PARAM_COLOR(glass_color, 0.96, 0.99, 0.98, "Of white, seen through the empty vessel.")},
    {PARAM(FLOAT, highlight), {1}, {0, 100}, {0, 3}, "", "The glints on the glass and the surface."},
    LIGHT_ROWS,

    {PARAM_BOOL(sleep, 1, "At rest it falls asleep, and costs almost nothing until the next input.")},
    {PARAM(FLOAT, sleep_degrees), {0}, {0, 10}, {0, 0.5}, "°",
        "The slosh is at rest below this, or below 0.0006°."},
    {PARAM(FLOAT, base_thickness), {0}, {0, 10}, {0, 0.1}, "m", "More glass under its floor, if it is traced. Of a goblet, the stem."},
    {PARAM(FLOAT, cork_depth), {0}, {0, 100}, {0, 0.04}, "m", "How far its cork goes in, if it is traced."},
    {PARAM_BOOL(open, 0, "It has no cork: it pours, and can be filled.")},
    {PARAM(FLOAT, wear), {0}, {0, 4}, {0, 2}, "", "Dust, smudges and the waviness of blown glass, if it is traced."},
    {PARAM(FLOAT, condensation), {0}, {0, 1}, {0, 1}, "", "Mist and drops on the glass round a cold liquid, if it is traced."},
};
/* clang-format on */
DEFINE_TABLE(tarn_bottle_table, "bottle", BOTTLE_ROWS)
#undef PARAMS

#define PARAMS tarn_spill_params
/* clang-format off */
static const tarn_param SPILL_ROWS[] = {
    {PARAM(FLOAT, gravity), {0, -9.81, 0}, {-1000, 1000}, {-10, 10}, "m/s²", "In the world."},
    {PARAM(FLOAT, floor_height), {0}, {-MAX_POSITION, MAX_POSITION}, {-1, 1}, "m", "The y of the ground, unless a function gives it."},
    {PARAM(FLOAT, spray), {1}, {0, 10}, {0, 3}, "", "How many droplets a landing throws."},
    {PARAM(INT, seed), {0}, {INT32_MIN, INT32_MAX}, {0, 100}, "", "Chooses its ripples and drops."},
    {PARAM_CHOICE(style, 0, STYLES, "As that of its bottles: flat is opaque, in plain colours.")},
    {PARAM(FLOAT, refractive_index), {1.333}, {1, 4}, {1, 2}, "", "For refraction and Fresnel."},
    {PARAM(FLOAT, highlight), {1}, {0, 100}, {0, 3}, "", "The glints on it."},
    LIGHT_ROWS,
};
/* clang-format on */
DEFINE_TABLE(tarn_spill_table, "spill", SPILL_ROWS)
#undef PARAMS

#define PARAMS tarn_bottle_inputs
static const tarn_param INPUT_ROWS[] = {
    {PARAM_OBJECT(background, "A copy of the viewport so far.")},
    {PARAM_CUBE_MAP(environment, "A cube map to reflect.")},
    {PARAM_BOOL(srgb_encoded, 0, "They hold sRGB that sampling does not decode.")},
    {PARAM(INT, edge_rays),
     {3},
     {1, 16},
     {1, 8},
     "",
     "For a pixel on the edges of the traced style."},
    {PARAM(FLOAT, defocus),
     {0},
     {0, 0.1},
     {0, 0.03},
     "",
     "The radius of the blur of far things seen through it, as a share of the viewport's height. "
     "It needs an environment."},
};
DEFINE_TABLE(tarn_bottle_inputs_table, "bottle_inputs", INPUT_ROWS)
