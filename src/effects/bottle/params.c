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
    {PARAM_CHOICE(shape, TARN_VESSEL_CYLINDER, SHAPES,
        "The vessel's built-in shape, which is used if it has no mesh.")},
    {PARAM(FLOAT, radius), {0.04}, {0.001, 100}, {0.01, 0.15}, "m",
        "The vessel's inner radius, or half a box's inner width."},
    {PARAM(FLOAT, height), {0.16}, {0.001, 100}, {0.03, 0.4}, "m",
        "The vessel's inner height. A sphere ignores it."},
    {PARAM(FLOAT, fill), {0.5}, {0, 1}, {0, 1}, "", "The share of the volume that is liquid."},
    {PARAM(INT, seed), {0}, {INT32_MIN, INT32_MAX}, {0, 100}, "", "Chooses its waves and bubbles."},

    {PARAM(FLOAT, viscosity), {1e-6}, {0, 100}, {0, 0.01}, "m²/s",
        "How thick the liquid is, which damps the slosh. Water is 1e-6, oil 1e-4 and honey 7e-3."},
    {PARAM(FLOAT, gravity), {0, -9.81, 0}, {-1000, 1000}, {-10, 10}, "m/s²",
        "The acceleration that the liquid settles toward, in the world's axes."},
    {PARAM(FLOAT, waves), {1}, {0, 4}, {0, 2}, "", "How far the surface departs from a plane."},
    {PARAM(FLOAT, ripple_strength), {1}, {0, 10}, {0, 3}, "",
        "The strength of the fine ripples on the surface while it moves."},
    {PARAM(FLOAT, calm_time), {0.7}, {0.01, 1000}, {0.1, 3}, "s",
        "How long the liquid takes to calm: its agitation falls to 1/e in this time."},
    {PARAM(FLOAT, foam), {1}, {0, 100}, {0, 3}, "",
        "How readily shaking and pouring make foam. 0 makes none."},
    {PARAM(FLOAT, foam_thickness), {0.011}, {0, 100}, {0, 0.04}, "m",
        "The thickness of a full head of foam."},
    {PARAM(FLOAT, foam_time), {6}, {0.01, 1e6}, {0.5, 30}, "s", "How long a full head of foam takes to go."},
    {PARAM(FLOAT, bubbles), {1}, {0, 100}, {0, 3}, "", "How readily shaking makes bubbles."},
    {PARAM(FLOAT, bubble_size), {0.003}, {1e-4, 10}, {0.001, 0.008}, "m", "The width of the largest bubble."},
    {PARAM(FLOAT, fizz), {0}, {0, 1}, {0, 1}, "", "How many bubbles rise even at rest, as in soda."},

    {PARAM_CHOICE(style, TARN_BOTTLE_REALISTIC, STYLES,
        "How it is drawn. Realistic refracts at the liquid, and flat is opaque, in plain colours. Traced also "
        "follows rays through the glass of a built-in shape, and costs more.")},
    {PARAM_COLOR(body_color, 0.9, 0.16, 0.24,
        "The liquid's colour: what white looks like through `color_depth` of it.")},
    {PARAM_COLOR(top_color, 1, 0.42, 0.44, "The colour of the liquid's surface.")},
    {PARAM_COLOR(foam_color, 1, 0.88, 0.86, "The colour of the foam.")},
    {PARAM(FLOAT, color_depth), {0.06}, {1e-4, 1e4}, {0.01, 0.3}, "m",
        "The depth of liquid that gives `body_color`. More makes it paler."},
    {PARAM(FLOAT, turbidity), {1.5}, {0, 1e5}, {0, 100}, "1/m", "How cloudy the liquid is. Milk is 1000."},
    {PARAM(FLOAT, glow), {0}, {0, 1000}, {0, 3}, "", "How much light the liquid gives off by itself."},
    {PARAM_COLOR(rim_color, 1, 0.6, 0.55, "The colour of the rim light, at the liquid's outline.")},
    {PARAM(FLOAT, rim_strength), {0.35}, {0, 1000}, {0, 2}, "", "The brightness of the rim light."},
    {PARAM(FLOAT, rim_power), {3}, {0.1, 100}, {1, 8}, "",
        "How closely the rim light keeps to the outline. More makes it narrower."},
    {PARAM(FLOAT, refractive_index), {1.333}, {1, 4}, {1, 2}, "",
        "How strongly the liquid bends and reflects light. Water is 1.333."},
    {PARAM(FLOAT, refraction_distance), {0.2}, {0, 1000}, {0, 0.6}, "m",
        "How far behind the bottle the refracted background is taken to be."},
    {PARAM(FLOAT, meniscus), {0.0016}, {0, 1}, {0, 0.005}, "m", "How high the liquid climbs the wall."},
    {PARAM(FLOAT, glass_thickness), {0.003}, {0, 10}, {0, 0.01}, "m",
        "The thickness of the vessel's wall. 0 draws no glass."},
    {PARAM_COLOR(glass_color, 0.96, 0.99, 0.98,
        "The glass's colour: what white looks like through the empty vessel.")},
    {PARAM(FLOAT, highlight), {1}, {0, 100}, {0, 3}, "",
        "The brightness of the glints on the glass and the surface."},
    LIGHT_ROWS,

    {PARAM_BOOL(sleep, 1, "Lets it sleep at rest, when it costs almost nothing until the next input.")},
    {PARAM(FLOAT, sleep_degrees), {0}, {0, 10}, {0, 0.5}, "°",
        "The tilt of the surface below which it counts as at rest. 0 means 0.0006°."},
    {PARAM(FLOAT, base_thickness), {0}, {0, 10}, {0, 0.1}, "m",
        "The thickness of extra glass under a traced vessel's floor. On a goblet it is the stem."},
    {PARAM(FLOAT, cork_depth), {0}, {0, 100}, {0, 0.04}, "m",
        "How far the cork goes into a traced bottle's neck."},
    {PARAM_BOOL(open, 0, "Leaves the cork out, so that it pours and can be filled.")},
    {PARAM(FLOAT, wear), {0}, {0, 4}, {0, 2}, "", "How dusty, smudged and wavy traced glass is."},
    {PARAM(FLOAT, condensation), {0}, {0, 1}, {0, 1}, "",
        "How much mist and dew a cold liquid leaves on traced glass."},
};
/* clang-format on */
DEFINE_TABLE(tarn_bottle_table, "bottle", BOTTLE_ROWS)
#undef PARAMS

#define PARAMS tarn_spill_params
/* clang-format off */
static const tarn_param SPILL_ROWS[] = {
    {PARAM(FLOAT, gravity), {0, -9.81, 0}, {-1000, 1000}, {-10, 10}, "m/s²",
        "The acceleration of what falls, in the world's axes."},
    {PARAM(FLOAT, floor_height), {0}, {-MAX_POSITION, MAX_POSITION}, {-1, 1}, "m", "The y of the ground, unless a function gives it."},
    {PARAM(FLOAT, spray), {1}, {0, 10}, {0, 3}, "", "How many droplets a landing throws."},
    {PARAM(INT, seed), {0}, {INT32_MIN, INT32_MAX}, {0, 100}, "", "Chooses its ripples and drops."},
    {PARAM_CHOICE(style, 0, STYLES,
        "How it is drawn, as its bottles are: flat is opaque, in plain colours.")},
    {PARAM(FLOAT, refractive_index), {1.333}, {1, 4}, {1, 2}, "",
        "How strongly the liquid bends and reflects light. Water is 1.333."},
    {PARAM(FLOAT, highlight), {1}, {0, 100}, {0, 3}, "", "The brightness of the glints on it."},
    LIGHT_ROWS,
};
/* clang-format on */
DEFINE_TABLE(tarn_spill_table, "spill", SPILL_ROWS)
#undef PARAMS

#define PARAMS tarn_bottle_inputs
static const tarn_param INPUT_ROWS[] = {
    {PARAM_OBJECT(background, "A copy of the viewport so far.")},
    {PARAM_CUBE_MAP(environment, "A cube map to reflect.")},
    {PARAM_BOOL(srgb_encoded, 0,
                "Says that the pictures hold sRGB that sampling does not decode.")},
    {PARAM(INT, edge_rays),
     {3},
     {1, 16},
     {1, 8},
     "",
     "How many rays the traced style takes for a pixel on an edge."},
    {PARAM(FLOAT, defocus),
     {0},
     {0, 0.1},
     {0, 0.03},
     "",
     "The radius of the blur of far things seen through it, as a share of the viewport's height. "
     "It needs an environment."},
};
DEFINE_TABLE(tarn_bottle_inputs_table, "bottle_inputs", INPUT_ROWS)
