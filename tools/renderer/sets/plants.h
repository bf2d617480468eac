/* Leafy things that the garden and the woods share. */
#ifndef TARN_RENDERER_SETS_PLANTS_H
#define TARN_RENDERER_SETS_PLANTS_H

#include "core/random.h"
#include "renderer/meshes/builder.h"

vec4s plant_leaf_color(random_stream *random, float shade);

/* Leaves on and in an ellipsoid, darker toward its heart. */
void plant_crown(builder *leaves, random_stream *random, mat4s crown, int count, float leaf_size,
                 int segments);

/* Flowers over the top of one. */
void plant_flowers(builder *leaves, random_stream *random, mat4s crown, float size, uint32_t color);

/* Two rows of leaflets. It starts along x, and arches down. */
typedef struct frond {
    float length, half_width;
    float curl, twist; /* radians from one pair of leaflets to the next */
    vec4s color;
} frond;

void plant_frond(builder *leaves, mat4s stem, const frond *shape);

/* A full, even one, as in a pot. */
void plant_fern(builder *leaves, random_stream *random, vec3s root, float size);

#endif
