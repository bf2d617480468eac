/* An environment's state, shared by the files that make it and use it. */
#ifndef TARN_RENDER_ENVIRONMENT_H
#define TARN_RENDER_ENVIRONMENT_H

#include "geometry/matrix.h"
#include "gpu/gpu.h"

#include <tarn/light.h>

/* A sun that has been found in a panorama, before that is turned or scaled. */
typedef struct found_sun {
    vec3s direction;
    vec3s light;     /* zeros if there is none */
    float threshold; /* the luminance above which light near it is its own */
    float cosine;    /* of the angle within which that holds */
} found_sun;

/* A host's picture. It has no texture while the sky is shown. */
typedef struct environment_picture {
    gpu_pool pool;
    gpu_field texels;
    found_sun sun;
    gpu_program *remove_sun, *draw;
} environment_picture;

/* What depends on the resolution. */
typedef struct environment_maps {
    gpu_pool pool;
    gpu_field sunless; /* a panorama, turned and scaled */
    gpu_field atlas;   /* see host/environment.glsl */
} environment_maps;

/* The sky as shaders/environment/sky.glsl reads it. */
typedef struct sky_light {
    vec3s sun_direction;
    vec3s in_space, on_clouds, on_ground; /* the sun's light */
    float aerosol;                        /* its optical depth, straight up */
} sky_light;

struct tarn_environment {
    tarn_context *context;
    tarn_environment_params params;
    gpu_pool pool;
    gpu_field sky_table, cloud_noise, ground_irradiance;
    gpu_program *scatter, *paint_sky, *prefilter, *measure, *draw_sky;
    environment_maps maps;
    environment_picture picture;
    sky_light sky;
    tarn_daylight daylight;
};

/* environment.c: redraws the maps and measures the daylight, after the source has changed. */
tarn_status tarn_environment_prefilter(tarn_environment *environment);

/* sky.c */
sky_light tarn_sky_light(const tarn_environment_params *params);

/* sun.c: in an equirectangular picture of RGBA floats, bottom row first. */
found_sun tarn_find_sun(const float (*texels)[4], int width, int height);

#endif
