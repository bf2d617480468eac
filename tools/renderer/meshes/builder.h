/* Puts meshes together from a few shapes. */
#ifndef TARN_RENDERER_MESHES_BUILDER_H
#define TARN_RENDERER_MESHES_BUILDER_H

#include "core/text.h"
#include "geometry/mesh/mesh.h"
#include "renderer/meshes/clusters.h"

/* Set `place`, `color` and `texture_size`, and then add shapes. */
typedef struct builder {
    mat4s place;        /* turns, moves and scales what is added */
    vec4s color;        /* linear; w is how much of a prop's own colour it takes */
    vec4s tint;         /* multiplies that */
    float texture_size; /* of one repeat */
    vec2s texture_shift;
    bool has_levels; /* of detail; so it must have no boxes and no loose triangles */
    text_buffer vertices, indices[DETAIL_LEVELS];
    text_buffer clusters;
    float edge; /* of the cluster that is being added: see clusters.h */
    uint32_t vertex_count;
} builder;

builder builder_start(float texture_size);

/* Frees the builder. A mesh of nothing has no indices. */
gpu_mesh builder_finish(builder *mesh, gpu_pool *pool, const char *label);

/* Likewise, in clusters of the shapes that were added one after another: so add neighbours
 * together. */
clustered_mesh builder_finish_clustered(builder *mesh, gpu_pool *pool, const char *label);

/* An sRGB colour such as 0xe8442e, times `shade`. */
vec4s builder_color(uint32_t srgb, float shade);

/* It faces along across x up. */
void builder_quad(builder *mesh, vec3s corner, vec3s across, vec3s up);

/* A box whose edges are rounded by `radius`. */
void builder_box(builder *mesh, vec3s low, vec3s high, float radius);

/* Turns a profile of (radius, height), listed from the bottom up, about y, from one fraction of a
 * turn to another. */
void builder_lathe(builder *mesh, const vec2s *profile, int count, float from, float to);

/* A sphere of radius 1, with lumps that `seed` chooses. */
void builder_blob(builder *mesh, float lumpiness, float seed, int rings);

/* A grid over a function of u and v from 0 to 1. It faces along its change in u x its change in v.
 */
void builder_surface(builder *mesh, vec3s (*point)(const void *shape, float u, float v),
                     const void *shape, int columns, int rows);

/* A closed surface through `rings` + 1 rows of 2 `rings` points, from pole to pole. It faces as
 * builder_surface's does. */
void builder_closed_surface(builder *mesh, const vec3s *points, int rings);

/* A tube through points, with its radius at each in w. Its ends are open. */
void builder_tube(builder *mesh, const vec4s *points, int count, int sides);

/* Each is flat. The arrays must have been checked. */
void builder_triangles(builder *mesh, mesh_arrays arrays);

/* A leaf or petal along x from 0 to 1, with its face up. */
typedef struct blade {
    float half_width;
    float widest; /* how far along that is */
    float cup;    /* how far the edges stand up */
    float droop;  /* how far the tip hangs */
    int segments;
    vec4s base_color; /* blends to the builder's at the tip */
} blade;

void builder_blade(builder *mesh, const blade *shape);

static inline mat4s placement_matrix(vec3s position, float yaw, vec3s scale)
{
    return glms_scale(glms_rotate_y(glms_translate_make(position), yaw), scale);
}

#endif
