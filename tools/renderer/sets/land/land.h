/* The land's geometry. */
#ifndef TARN_RENDERER_SETS_LAND_LAND_H
#define TARN_RENDERER_SETS_LAND_LAND_H

#include "renderer/meshes/builder.h"
#include "renderer/sets/land/landscape.h"

/* sets/land_parts.glsl has these too. */
typedef enum land_part {
    LAND_GROUND,
    LAND_STONES,      /* see stones.h */
    LAND_NEAR_LEAVES, /* they cast shadows */
    LAND_FAR_LEAVES,
    LAND_WOOD,
    LAND_PART_COUNT
} land_part;

typedef struct land_scenery {
    clustered_mesh parts[LAND_PART_COUNT];
    gpu_field map; /* see sets/land.glsl */
    gpu_field survey;
    gpu_field hill_shadows; /* laid out as the map is */
    vec3s shadowing_sun;    /* that those were found for */
    gpu_program *deferred, *caster, *make_survey, *shadow_hills;
    float scale, shore_unit, bank;
    int32_t has_landscape, is_wooded;
    gpu_input inputs[16];
} land_scenery;

/* woods.c adds to an array of LAND_PART_COUNT builders, in the world. Heights are above the ground.
 */
void land_build_plants(builder *plants, const landscape *land);

#endif
