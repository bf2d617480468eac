/* The water's state, shared by its files. */
#ifndef TARN_EFFECTS_WATER_STATE_H
#define TARN_EFFECTS_WATER_STATE_H

#include "core/error.h"
#include "core/numeric.h"
#include "core/random.h"
#include "effects/fields.h"
#include "effects/rest.h"
#include "geometry/matrix.h"
#include "geometry/obstacles.h"
#include "solve/sum.h"

#include <tarn/water.h>

#define MAX_DISTURBANCES 4096 /* between two steps */
#define MAX_RAINDROPS 256
#define DISTURBANCE_BATCH 32

/* A drop or a stroke, as water/disturb.glsl reads it. */
typedef struct disturbance {
    float place[4], push[4];
} disturbance;

typedef struct water_ripples {
    gpu_pool pool;
    gpu_pair state;    /* see water/grid.glsl */
    gpu_field surface; /* slopes, height and foam, for drawing */
    gpu_field dimples;
    solid_map solid;
    gpu_field openings; /* from the solid map: see water/grid.glsl */
    field_sum total;
    rest_monitor rest;
    gpu_program *advect, *sum_heights, *disturb, *propagate, *compute_slopes, *find_openings;
} water_ripples;

typedef struct water_caustics {
    gpu_pool pool;
    gpu_mesh mesh;
    gpu_field gathered, downsampled, light;
    gpu_program *downsample;
} water_caustics;

typedef struct water_mesh {
    gpu_pool pool;
    gpu_mesh mesh;
} water_mesh;

typedef struct water_programs {
    gpu_program *surface, *gather, *tint;
} water_programs;

struct tarn_water {
    tarn_context *context;
    tarn_water_params params;
    double time;

    water_ripples ripples;
    water_caustics caustics;
    water_mesh mesh;
    water_programs programs;
    pattern normal_map, foam_pattern;

    obstacle_list obstacles;
    disturbance disturbances[MAX_DISTURBANCES + MAX_RAINDROPS + TARN_MAX_OBSTACLES];
    int disturbance_count;
    random_stream rain;
    double raindrops_due; /* drops */
};

static inline bool ripples_have_solids(const water_ripples *ripples)
{
    return ripples->solid.cells.now.texture != 0;
}

#endif
