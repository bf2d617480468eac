/* Wind waves: a sum of sines from the JONSWAP spectrum (Hasselmann et al. 1973). They lie over the
 * simulated surface, and are fixed in the world. Each of three cascades holds one band of lengths
 * and tiles at its own size, so it can be drawn from a texture. */
#ifndef TARN_EFFECTS_WATER_WIND_H
#define TARN_EFFECTS_WATER_WIND_H

#include "geometry/matrix.h"
#include "gpu/gpu.h"

#include <tarn/water.h>

#define GRAVITY 9.81f
#define WIND_CASCADES 3
#define WIND_WAVES 64 /* in each */

typedef struct wind_wave {
    float turns[2]; /* whole waves across a tile: downwind, and to the left of that */
    float amplitude, phase;
    float frequency; /* over the peak's */
} wind_wave;

/* All zeros is a calm. */
typedef struct wind_sea {
    wind_wave waves[WIND_CASCADES][WIND_WAVES];
    float tile[WIND_CASCADES];       /* metres */
    float wavenumber[WIND_CASCADES]; /* a typical one */
    float slope_variance[WIND_CASCADES];
    vec3s axes[2]; /* downwind, and to the left */
    float peak_frequency;
    double age; /* radians of the peak. It is summed, so a change of wind does not jump in time */
} wind_sea;

typedef struct wind_maps {
    gpu_pool pool;
    gpu_field swell, chop; /* see water/make_wind.glsl */
    gpu_program *make;
    bool is_current;
} wind_maps;

/* The surface over a small area, in the world. */
typedef struct surface_sample {
    vec3s point;    /* on the surface */
    vec3s gradient; /* of its height; y is 0 */
    vec3s velocity;
    float spin;  /* about y */
    float depth; /* 0 where it is dry */
} surface_sample;

/* Keeps the age. */
void tarn_wind_set(wind_sea *sea, const tarn_water_params *params);

/* Adds the waves to a sample, as a mean over a rectangle with those half axes, and as they are felt
 * that far `below` the surface. */
void tarn_wind_add(const wind_sea *sea, const vec3s footprint[2], float below,
                   surface_sample *sample);

/* A failure is its pool's error. */
wind_maps tarn_wind_maps_create(tarn_context *context);

/* To the sea as it was `lag` seconds ago. */
void tarn_wind_maps_update(wind_maps *maps, const wind_sea *sea, float lag);

/* For water/wind.glsl: for each cascade, where `origin` lies in its tile, tiles per metre, and its
 * wavenumber. */
void tarn_wind_frames(const wind_sea *sea, vec3s origin, float frames[WIND_CASCADES][4]);

#endif
