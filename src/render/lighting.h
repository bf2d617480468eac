/* The parameters and the uniforms of shaders/lighting. */
#ifndef TARN_RENDER_LIGHTING_H
#define TARN_RENDER_LIGHTING_H

#include "core/color.h"
#include "render/view.h"

#include <tarn/light.h>

/* Rows of a parameter table, for a struct with these members. */
/* clang-format off */
#define LIGHT_ROWS \
    {PARAM(FLOAT, sun_direction), {-0.48, 0.85, 0.2}, {-1e6, 1e6}, {-1, 1}, "", \
        "The direction toward the sun, at any length."}, \
    {PARAM_COLOR(sun_color, 1, 0.95, 0.86, "The colour of the sunlight.")}, \
    {PARAM(FLOAT, sun_strength), {1.45}, {0, 10000}, {0, 4}, "", \
        "How bright the sun makes a white surface that faces it."}, \
    {PARAM_COLOR(sky_color, 0.74, 0.86, 1, "The colour of the light from the sky.")}, \
    {PARAM(FLOAT, sky_strength), {0.48}, {0, 10000}, {0, 2}, "", \
        "How bright the sky makes a white surface in the shade."}

#define SKY_ROWS \
    {PARAM(FLOAT, rotation_degrees), {0}, {-1e6, 1e6}, {-180, 180}, "°", \
        "Turns the sky or the panorama, anticlockwise from above."}, \
    {PARAM(FLOAT, strength), {1}, {0, 10000}, {0, 4}, "", "Multiplies all of the environment's light."}, \
    {PARAM(FLOAT, time_of_day), {15}, {0, 24}, {4, 20}, "h", \
        "Places the physical sky's sun, which at noon is toward -z and then goes toward x."}, \
    {PARAM(FLOAT, latitude_degrees), {45}, {-90, 90}, {0, 70}, "°", \
        "How far north the physical sky is, which sets the sun's height. The season is late spring."}, \
    {PARAM(FLOAT, clouds), {0.35}, {0, 1}, {0, 1}, "", \
        "The share of the sky that clouds cover. Past 0.6 they dim the sun."}, \
    {PARAM(FLOAT, haze), {0.25}, {0, 1}, {0, 1}, "", "Whitens the sky, and reddens a low sun."}, \
    {PARAM(INT, cloud_seed), {0}, {INT32_MIN, INT32_MAX}, {0, 100}, "", \
        "Chooses the pattern of the clouds."}, \
    {PARAM_COLOR(ground_color, 0.42, 0.42, 0.34, \
        "The colour of the ground below the physical sky's horizon, and of a studio's floor.")}
/* clang-format on */

typedef struct daylight {
    vec3s sun_direction;
    linear_color sun, sky;
} daylight;

#define DAYLIGHT_OF(params)                                                     \
    ((daylight){normalize_or(vector_load((params)->sun_direction), GLMS_YUP),   \
                tarn_linear_color((params)->sun_color, (params)->sun_strength), \
                tarn_linear_color((params)->sky_color, (params)->sky_strength)})

/* What the host has set on the context. */
typedef struct shared_light {
    const tarn_environment *environment;
    bool has_daylight;
    daylight day;
    float points[TARN_MAX_POINT_LIGHTS][2][4];
    int32_t point_count;
    uint32_t shadow_map;
    float to_shadow[16], shadow_test[2];
} shared_light;

/* Ready for GPU_GROUP. It points into itself, so do not copy it. */
typedef struct light_inputs {
    daylight day;
    int32_t has_environment, has_shadow_map;
    gpu_input list[12];
} light_inputs;

/* `own` holds unless the context has a daylight or an environment. It makes no GL call. */
void tarn_light_gather(tarn_context *context, daylight own, light_inputs *inputs);

/* Before a draw: fails if the host has deleted its shadow map. */
tarn_status tarn_light_check(tarn_context *context);

/* For lighting/environment.glsl, from an effect's `inputs`. */
#define SURROUNDINGS_INPUTS(inputs)                                        \
    GPU_TEXTURE("background", (inputs)->background, GPU_LINEAR_32F),       \
        GPU_INTS("has_background", (inputs)->background != 0),             \
        GPU_TEXTURE("environment", (inputs)->environment, GPU_LINEAR_32F), \
        GPU_INTS("has_environment", (inputs)->environment != 0),           \
        GPU_INTS("srgb_encoded", (inputs)->srgb_encoded)

/* For lighting/output.glsl and common/depth.glsl. */
#define TARGET_INPUTS(context, view)                                  \
    GPU_INTS("srgb_output", tarn_view_needs_encoding(context, view)), \
        GPU_INTS("tone_map_enabled", (view)->tone_map),               \
        GPU_INTS("dither_enabled", (view)->dither),                   \
        GPU_INTS("zero_to_one", (view)->zero_to_one &&tarn_gpu_has_clip_control(context))

#endif
