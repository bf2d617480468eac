/* The land's geometry. */
#ifndef TARN_RENDERER_SETS_LAND_H
#define TARN_RENDERER_SETS_LAND_H

#include "renderer/builder.h"
#include "renderer/sets/landscape.h"

typedef enum land_plants {
    PLANTS_NEAR, /* they cast shadows */
    PLANTS_FAR,
    PLANTS_STONES, /* drawn as the ground is: see stones.h */
    PLANTS_COUNT
} land_plants;

typedef struct land_scenery {
    gpu_mesh ground, plants[PLANTS_COUNT];
    gpu_field map; /* see sets/land.glsl */
    gpu_field survey;
    gpu_program *shaded, *caster, *make_survey;
    float scale, bank;
    int32_t has_landscape;
} land_scenery;

/* woods.c adds to an array of PLANTS_COUNT builders, in the world. Heights are above the ground. */
void land_build_plants(builder *plants, const landscape *land);

#endif
