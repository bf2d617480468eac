/* Loose stones, for sets/land.vert: each vertex has its stone's seat as its texture coordinates. */
#ifndef TARN_RENDERER_SETS_LAND_STONES_H
#define TARN_RENDERER_SETS_LAND_STONES_H

#include "core/random.h"
#include "renderer/meshes/builder.h"

/* `size` is about the greatest radius of one. */
void stones_add_pebble(builder *mesh, random_stream *random, vec3s seat, float size);
void stones_add_boulder(builder *mesh, random_stream *random, vec3s seat, float size);

/* A boulder of a given shape, with that many rings of vertices. */
void stones_add_landmark(builder *mesh, random_stream *random, vec3s seat, vec3s size, int rings);

#endif
