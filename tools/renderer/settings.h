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
    float height;
    float aperture, focus;
    float min_width;
} camera_params;

typedef enum stage_quality {
    QUALITY_LOW,
    QUALITY_MEDIUM,
    QUALITY_HIGH
} stage_quality;
typedef enum tone_curve {
    CURVE_SOFT,
    CURVE_FILMIC
} tone_curve;

typedef struct stage_params {
    uint32_t struct_size;
    int32_t antialias, shadows, plants, tone_map;
    float exposure;
    float tile_scale;
    int32_t quality, tone_curve;
    float bloom;
    int32_t transparent;
    float white_balance[3];
} stage_params;

typedef enum sky_kind {
    SKY_PLAIN,
    SKY_PHYSICAL,
    SKY_ROOM, /* from here on, they are painted as panoramas */
    SKY_GARDEN,
    SKY_STUDIO
} sky_kind;

typedef struct environment_params {
    uint32_t struct_size;
    float sun_direction[3];
    float sun_color[3], sun_strength;
    float sky_color[3], sky_strength;
    int32_t sky;
    float blur;

    /* As in tarn_environment_params. */
    float rotation_degrees, strength;
    float time_of_day, latitude_degrees;
    float clouds, haze;
    int32_t cloud_seed;
    float ground_color[3];
} environment_params;

const tarn_param_table *camera_params_table(void);
const tarn_param_table *stage_params_table(void);
const tarn_param_table *environment_params_table(void);

#define MIN_PITCH 4.0f /* for a camera that cannot dive */
#define MIN_DIVING_PITCH (-89.0f)
#define MIN_ZOOM 0.5f
#define MAX_ZOOM 8.0f

#endif
