/* The parameters and the uniforms of shaders/lighting. */
#ifndef TARN_RENDER_LIGHTING_H
#define TARN_RENDER_LIGHTING_H

#include "core/color.h"
#include "render/view.h"

/* Rows of a parameter table, for a struct with these members. */
/* clang-format off */
#define LIGHT_ROWS \
    {PARAM(FLOAT, sun_direction), {-0.48, 0.85, 0.2}, {-1e6, 1e6}, {-1, 1}, "", \
        "Toward the sun, at any length."}, \
    {PARAM_COLOR(sun_color, 1, 0.95, 0.86, "Of sunlight.")}, \
    {PARAM(FLOAT, sun_strength), {1.45}, {0, 10000}, {0, 4}, "", \
        "The brightness of white, facing the sun."}, \
    {PARAM_COLOR(sky_color, 0.74, 0.86, 1, "Of skylight.")}, \
    {PARAM(FLOAT, sky_strength), {0.48}, {0, 10000}, {0, 2}, "", "The brightness of white, in shade."}
/* clang-format on */

typedef struct daylight {
    vec3s sun_direction;
    linear_color sun, sky;
} daylight;

#define DAYLIGHT_OF(params)                                                     \
    ((daylight){direction_of(vector_load((params)->sun_direction), GLMS_YUP),   \
                tarn_linear_color((params)->sun_color, (params)->sun_strength), \
                tarn_linear_color((params)->sky_color, (params)->sky_strength)})

#define DAYLIGHT_INPUTS(light)                                \
    GPU_ARRAY("sun_direction", (light).sun_direction.raw, 3), \
        GPU_ARRAY("sun_light", (light).sun.rgb, 3), GPU_ARRAY("sky_light", (light).sky.rgb, 3)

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
        GPU_INTS("zero_to_one", (view)->zero_to_one &&tarn_gpu_has_clip_control(context))

#endif
