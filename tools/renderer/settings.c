#include "renderer/settings.h"

#include "core/table.h"
#include "render/lighting.h"

static const char *const QUALITIES[] = {"low", "medium", "high", NULL};
static const char *const CURVES[] = {"soft", "filmic", NULL};
static const char *const SKIES[] = {"plain", "physical", "room", "garden", "studio", NULL};

/* clang-format off */
#define PARAMS camera_params
static const tarn_param CAMERA_ROWS[] = {
    {PARAM(FLOAT, yaw), {0}, {-1e6, 1e6}, {-180, 180}, "°", "How far round the subject the camera is. 0 is in front."},
    {PARAM(FLOAT, pitch), {42}, {MIN_DIVING_PITCH, 90}, {-60, 90}, "°", "How far down from level it looks. Below 4 the camera dives, if there is water."},
    {PARAM(FLOAT, zoom), {1}, {MIN_ZOOM, MAX_ZOOM}, {0.5, 4}, "", "How close it comes. At 1 the whole subject is in the frame, though trees may hide it."},
    {PARAM(FLOAT, field_of_view), {34}, {10, 100}, {20, 70}, "°", "The angle that it sees across the picture's shorter side."},
    {PARAM(FLOAT, target), {0.5, 0.5}, {-1, 2}, {0, 1}, "", "The point that it looks at, as a share of the subject's extent."},
    {PARAM_BOOL(turn_in_portrait, 1, "Looks along a wide pool when the picture is tall.")},
    {PARAM(FLOAT, height), {0}, {-1e4, 1e4}, {-1, 1}, "m", "Raises the camera and what it looks at. With a low pitch, below 0 it dives."},
    {PARAM(FLOAT, aperture), {0}, {0, 0.05}, {0, 0.02}, "", "Depth of field: the blur's radius far away, as a share of the picture's height."},
    {PARAM(FLOAT, focus), {1}, {0.05, 100}, {0.3, 2}, "",
        "The distance that is in focus, as a share of the distance to `target`."},
    {PARAM(FLOAT, min_width), {0}, {0, 1e5}, {0, 2}, "m", "A narrow picture of bottles or particles draws back to show this width, over the zoom."},
};
DEFINE_TABLE(camera_params_table, "camera", CAMERA_ROWS)
#undef PARAMS

#define PARAMS stage_params
static const tarn_param STAGE_ROWS[] = {
    {PARAM_BOOL(antialias, 1, "Smooths the jagged edges of what is drawn in 3D.")},
    {PARAM_BOOL(shadows, 1, "Draws the sun's soft shadows.")},
    {PARAM_BOOL(plants, 1, "Puts pots, hedges and trees around a pool.")},
    {PARAM_BOOL(tone_map, 1, "Rolls highlights off, where they would otherwise clip.")},
    {PARAM(FLOAT, exposure), {1}, {0, 1000}, {0.25, 3}, "",
        "Multiplies all the light, before the tone curve."},
    {PARAM(FLOAT, tile_scale), {1}, {0.001, 1000}, {0.25, 4}, "", "Scales the tiles of a pool or a tank."},
    {PARAM_CHOICE(quality, QUALITY_HIGH, QUALITIES,
        "Trades looks for speed. Medium smooths edges after drawing, with no multisampling. Low draws at most "
        "960×540 pixels, with no antialiasing, occlusion, bloom or depth of field, and ink with no `sheets`.")},
    {PARAM_CHOICE(tone_curve, CURVE_SOFT, CURVES,
        "How light becomes colour. Soft keeps dim colours as they are. Filmic has more contrast, and is the "
        "default with an environment.")},
    {PARAM(FLOAT, bloom), {0}, {0, 1}, {0, 0.2}, "", "The share of light that the lens spreads. With an environment the default is 0.04."},
    {PARAM_BOOL(transparent, 0, "Draws bottles and particles on nothing, with their shadows in the alpha.")},
    {PARAM_COLOR(white_balance, 1, 1, 1,
        "The colour of light that is shown as white. A blue one warms the picture.")},
};
DEFINE_TABLE(stage_params_table, "stage", STAGE_ROWS)
#undef PARAMS

#define PARAMS environment_params
static const tarn_param ENVIRONMENT_ROWS[] = {
    LIGHT_ROWS,
    {PARAM_CHOICE(sky, SKY_PLAIN, SKIES,
        "The kind of surroundings. Plain is one sun and one colour of sky, which also light a room, a garden "
        "and a studio. Physical follows `time_of_day`.")},
    {PARAM(FLOAT, blur), {0}, {0, 1}, {0, 0.1}, "", "Blurs the environment where it is seen directly."},
    SKY_ROWS,
};
DEFINE_TABLE(environment_params_table, "environment", ENVIRONMENT_ROWS)
/* clang-format on */
