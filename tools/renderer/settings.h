/* What a scene can say about the camera, the stage and the light. */
#ifndef TARN_RENDERER_SETTINGS_H
#define TARN_RENDERER_SETTINGS_H

#include <tarn/tarn.h>

typedef struct camera_params {
    uint32_t struct_size;
    float yaw, pitch; /* degrees */
    float zoom;
    float field_of_view;
    float target[2];
    int32_t turn_in_portrait;
} camera_params;

typedef struct stage_params {
    uint32_t struct_size;
    int32_t antialias, shadows, plants, tone_map;
    float exposure;
    float tile_scale;
} stage_params;

typedef struct environment_params {
    uint32_t struct_size;
    float sun_direction[3];
    float sun_color[3], sun_strength;
    float sky_color[3], sky_strength;
} environment_params;

const tarn_param_table *camera_params_table(void);
const tarn_param_table *stage_params_table(void);
const tarn_param_table *environment_params_table(void);

#define LOWEST_PITCH 4.0f
#define LEAST_ZOOM 0.5f
#define MOST_ZOOM 8.0f

#endif
