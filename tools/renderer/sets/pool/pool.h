/* The pool's geometry. */
#ifndef TARN_RENDERER_SETS_POOL_POOL_H
#define TARN_RENDERER_SETS_POOL_POOL_H

#include "core/random.h"
#include "renderer/meshes/builder.h"
#include "renderer/sets/layout.h"

/* What never moves, as one mesh for each material and each side of the water's surface. They are
 * roughly from front to back, so that hidden pixels are not shaded. */
typedef enum pool_piece {
    PIECE_LEAVES,
    PIECE_POTS,
    PIECE_COPING,
    PIECE_PAVING,
    PIECE_SUNKEN,
    PIECE_TILES,
    PIECE_GARDEN,
    PIECE_COUNT
} pool_piece;

typedef struct pool_scenery {
    clustered_mesh pieces[PIECE_COUNT];
    gpu_program *compute_occlusion;
    gpu_field occlusion;
    vec4s occlusion_area; /* the world's x and z: the middle, and half the extent */
} pool_scenery;

/* basin.c and garden.c add to an array of PIECE_COUNT builders, in stage units. An aged basin has
 * coping that has settled, and a swept floor. */
void pool_build_basin(builder *pieces, const pool_layout *layout, bool glaze_tiles, bool is_aged);
void pool_build_garden(builder *pieces, const pool_layout *layout, bool plants);

/* A border along the far side, for the water to mirror. */
void pool_build_shrubs(builder *leaves, const pool_layout *layout);

#endif
