/* Leafy things that the garden and the woods share. */
#ifndef TARN_RENDERER_SETS_PLANTS_H
#define TARN_RENDERER_SETS_PLANTS_H

#include "core/random.h"
#include "renderer/builder.h"

vec4s plant_leaf_color(random_stream *random, float shade);

/* Leaves on and in an ellipsoid, darker toward its heart. */
void plant_crown(builder *leaves, random_stream *random, mat4s crown, int count, float leaf_size,
                 int segments);

/* Flowers over the top of one. */
void plant_flowers(builder *leaves, random_stream *random, mat4s crown, float size, uint32_t color);

/* Arching fronds, each two rows of leaflets. */
void plant_fern(builder *leaves, random_stream *random, vec3s root, float size);

#endif
