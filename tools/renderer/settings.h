/* What a scene can say about the stage and its camera. */
#ifndef TARN_RENDERER_SETTINGS_H
#define TARN_RENDERER_SETTINGS_H

#include <tarn/tarn.h>

typedef struct stage_camera {
    uint32_t struct_size;
    float yaw, pitch; /* degrees */
    float zoom;
    float field_of_view;
    float target[2];
    int32_t turn_in_portrait;
} stage_camera;

typedef struct stage_params {
    uint32_t struct_size;
    int32_t antialias, shadows, plants, tone_map;
    float exposure;
    float tile_scale;
} stage_params;

const tarn_param_table *stage_camera_table(void);
const tarn_param_table *stage_params_table(void);

#define LOWEST_PITCH 4.0f
#define LEAST_ZOOM 0.5f
#define MOST_ZOOM 8.0f

#endif
