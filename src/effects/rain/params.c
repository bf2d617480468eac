/* The rain's parameter tables. */
#include "core/table.h"

#include <tarn/rain.h>

static const char *const MODES[] = {"simulated", "layered", NULL};

#define PARAMS tarn_rain_params
/* clang-format off */
static const tarn_param RAIN_ROWS[] = {
    {PARAM_CHOICE(mode, TARN_RAIN_SIMULATED, MODES,
        "Simulates each drop, or scrolls layers of a texture. Keys marked Simulated or Layered act in that "
        "mode only.")},
    {PARAM(FLOAT, size), {0.256, 0.144}, {0.001, 100}, {0.05, 1}, "m",
        "The pane's size. A picture of another shape crops it."},
    {PARAM(INT, seed), {0}, {INT32_MIN, INT32_MAX}, {0, 100}, "", "Chooses where drops land and run."},
    {PARAM(FLOAT, wind), {0}, {-100, 100}, {-15, 15}, "m/s",
        "The wind along the glass, which blows drops to the right."},
    {PARAM(FLOAT, tilt_degrees), {90}, {0, 90}, {0, 90}, "°",
        "The slope of the glass: 0 is level, and 90 upright."},
    {PARAM(FLOAT, speed), {0.06}, {0, 10}, {0, 0.3}, "m/s",
        "How fast drops run: one a quarter wider than `threshold_radius`, or the layers."},
    {PARAM(FLOAT, mist), {0.4}, {0, 1}, {0, 1}, "", "How cloudy the glass becomes."},
    {PARAM(FLOAT, mist_time), {12}, {0.1, 1e6}, {1, 60}, "s", "How long wiped glass takes to cloud over."},

    {PARAM(FLOAT, intensity), {1}, {0, 100}, {0, 5}, "",
        "Simulated: how hard it rains. 1 lands 1000 drops on each m² in a second."},
    {PARAM(FLOAT, drop_radius), {0.0007, 0.003}, {1e-5, 0.1}, {0.0002, 0.005}, "m",
        "Simulated: the radii of the smallest and largest drops that land. Most are small."},
    {PARAM(FLOAT, droplets), {14}, {0, 100}, {0, 60}, "", "Simulated: the number of tiny drops that land with each drop."},
    {PARAM(FLOAT, threshold_radius), {0.0024}, {1e-4, 0.1}, {0.001, 0.005}, "m",
        "Simulated: the radius at which a drop starts to run, on upright glass in still air."},
    {PARAM(FLOAT, wander), {1}, {0, 4}, {0, 2}, "", "Simulated: how crooked the tracks are."},
    {PARAM(FLOAT, beads), {1}, {0, 4}, {0, 2}, "", "Simulated: how often a running drop sheds a bead."},
    {PARAM(FLOAT, evaporation), {2e-9}, {0, 1e-3}, {0, 1e-7}, "m²/s",
        "Simulated: how fast the square of a drop's radius falls."},
    {PARAM(FLOAT, trail_time), {7}, {0.1, 1e6}, {0.5, 20}, "s", "Simulated: how long a trail takes to dry."},
    {PARAM(FLOAT, soak_time), {0}, {0, 600}, {0, 60}, "s",
        "Simulated: how long it has rained before the start, so that the glass starts wet."},
    {PARAM(INT, max_drops), {65536}, {1, 1 << 20}, {1000, 100000}, "",
        "Simulated: the most drops on the glass. With this many, rain lands only on other drops."},

    {PARAM(INT, layers), {8}, {0, TARN_RAIN_MAX_LAYERS}, {0, TARN_RAIN_MAX_LAYERS}, "",
        "Layered: how many layers of running drops there are."},
    {PARAM(FLOAT, layer_speeds), {0.6, 1.5}, {0, 10}, {0, 3}, "",
        "Layered: the speeds of the slowest and the fastest layer, as multiples of `speed`."},
    {PARAM(FLOAT, tile_size), {0.16}, {0.001, 100}, {0.05, 0.5}, "m",
        "Layered: the size of the running drops' tile."},
    {PARAM(FLOAT, distortion), {0.005}, {0, 1}, {0, 0.015}, "m", "Layered: how far tracks are bent."},
    {PARAM(FLOAT, distortion_size), {0.11}, {0.001, 100}, {0.03, 0.5}, "m",
        "Layered: the size of the tile that bends the tracks."},

    {PARAM(FLOAT, blur), {0.03}, {0, 0.1}, {0, 0.06}, "",
        "The radius of the background's blur, as a share of the picture's shorter side."},
    {PARAM(FLOAT, bokeh), {2}, {0, 100}, {0, 10}, "", "How much bright points stand out of the blur."},
    {PARAM(FLOAT, lens), {0.5}, {0, 4}, {0, 1}, "", "How wide a view each drop refracts."},
    {PARAM(FLOAT, edge), {0.85}, {0, 1}, {0, 1}, "", "How dark a drop's edge is."},
    {PARAM(FLOAT, highlight), {1}, {0, 100}, {0, 3}, "", "The brightness of the highlight on each drop."},
    {PARAM(FLOAT, sun_direction), {-0.45, 0.65, 0.6}, {-1e6, 1e6}, {-1, 1}, "",
        "The direction toward the light that makes the highlights; z is toward the eye."},
    {PARAM_COLOR(background_color, 0.45, 0.52, 0.6, "The colour behind the glass, if there is no picture.")},
    {PARAM_BOOL(transparent, 0, "Draws only the water and the mist, to lay over something else.")},

    {PARAM(INT, glass_grid), {1024, 576}, {1, 8192}, {256, 4096}, "texels",
        "The size of the texture of normals and masks, for a host's own material."},

    {PARAM_BOOL(merge_drops, 0, "Simulated: draws drops and trails as one surface, so that they join, and trails break into beads.")},
    {PARAM(FLOAT, pinning), {0}, {0, 2}, {0, 2}, "", "Simulated: how far flaws in the glass pull the drops' outlines out of round."},
    {PARAM(FLOAT, mist_patches), {0}, {0, 1}, {0, 1}, "", "How unevenly the glass clouds."},
    {PARAM(FLOAT, aberration), {0}, {0, 1}, {0, 1}, "",
        "The lens's flaws: toward the picture's edges, bright points grow, narrow to cat's eyes, and gain "
        "coloured fringes."},
};
/* clang-format on */
DEFINE_TABLE(tarn_rain_table, "rain", RAIN_ROWS)
#undef PARAMS

#define PARAMS tarn_wipe
/* clang-format off */
static const tarn_param WIPE_ROWS[] = {
    {PARAM(FLOAT, position), {0, 0}, {-MAX_POSITION, MAX_POSITION}, {0, 0.3}, "m",
        "Where it touches the pane."},
    {PARAM(FLOAT, radius), {0.012}, {1e-5, 1000}, {0.003, 0.05}, "m",
        "The radius of the patch that it clears."},
};
/* clang-format on */
DEFINE_TABLE(tarn_wipe_table, "wipe", WIPE_ROWS)
#undef PARAMS

#define PARAMS tarn_rain_inputs
static const tarn_param INPUT_ROWS[] = {
    {PARAM_OBJECT(background, "What lies behind the glass.")},
    {PARAM_BOOL(srgb_encoded, 0,
                "Says that the background holds sRGB that sampling does not decode.")},
};
DEFINE_TABLE(tarn_rain_inputs_table, "rain_inputs", INPUT_ROWS)
