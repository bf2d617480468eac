/* What grows wild. Each adds to an array of LAND_PART_COUNT builders, with heights above the
 * ground.
 */
#ifndef TARN_RENDERER_SETS_LAND_WILD_PLANTS_H
#define TARN_RENDERER_SETS_LAND_WILD_PLANTS_H

#include "core/random.h"
#include "renderer/sets/land/land.h"

typedef void wild_builder(builder *meshes, random_stream *random, vec3s root, float size);

wild_builder wild_tuft, wild_herb, wild_fern, wild_bush, wild_fallen_leaf, wild_stick, wild_sapling;

/* Mostly spruces, in less detail the further they are meant to stand. */
wild_builder wild_near_tree, wild_middle_tree, wild_far_tree;

#endif
