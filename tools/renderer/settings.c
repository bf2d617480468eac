#include "renderer/settings.h"

#include "core/table.h"
#include "render/lighting.h"

/* clang-format off */
#define PARAMS camera_params
static const tarn_param CAMERA_ROWS[] = {
    {PARAM(FLOAT, yaw), {0}, {-1e6, 1e6}, {-180, 180}, "°", "Around the subject; 0 is from the front."},
    {PARAM(FLOAT, pitch), {42}, {LOWEST_PITCH, 90}, {LOWEST_PITCH, 90}, "°", "Down from level."},
    {PARAM(FLOAT, zoom), {1}, {LEAST_ZOOM, MOST_ZOOM}, {0.5, 4}, "", "At 1 the whole subject is in view."},
    {PARAM(FLOAT, field_of_view), {34}, {10, 100}, {20, 70}, "°", "Across the shorter side."},
    {PARAM(FLOAT, target), {0.5, 0.5}, {-1, 2}, {0, 1}, "", "What it looks at, as a share of the subject."},
    {PARAM_BOOL(turn_in_portrait, 1, "Looks along a wide pool when the picture is tall.")},
};
DEFINE_TABLE(camera_params_table, "camera", CAMERA_ROWS)
#undef PARAMS

#define PARAMS stage_params
static const tarn_param STAGE_ROWS[] = {
    {PARAM_BOOL(antialias, 1, "Four samples a pixel along edges.")},
    {PARAM_BOOL(shadows, 1, "Soft shadows from the sun.")},
    {PARAM_BOOL(plants, 1, "Pots, hedges and trees, around a pool.")},
    {PARAM_BOOL(tone_map, 1, "Rolls highlights off, where they would otherwise clip.")},
    {PARAM(FLOAT, exposure), {1}, {0, 1000}, {0.25, 3}, "", "Multiplies all the light."},
    {PARAM(FLOAT, tile_scale), {1}, {0.001, 1000}, {0.25, 4}, "", "Scales the tiles of a pool or a tank."},
};
DEFINE_TABLE(stage_params_table, "stage", STAGE_ROWS)
#undef PARAMS

#define PARAMS environment_params
static const tarn_param ENVIRONMENT_ROWS[] = {LIGHT_ROWS};
DEFINE_TABLE(environment_params_table, "environment", ENVIRONMENT_ROWS)
/* clang-format on */
