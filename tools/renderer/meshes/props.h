/* The meshes and the materials of the props. */
#ifndef TARN_RENDERER_MESHES_PROPS_H
#define TARN_RENDERER_MESHES_PROPS_H

#include "geometry/aabb.h"
#include "renderer/meshes/materials.h"
#include "renderer/renderer.h"

typedef struct prop_meshes {
    gpu_mesh shapes[PROP_SHAPE_COUNT];
} prop_meshes;

prop_meshes props_create(gpu_pool *pool);

void props_draw(const prop_meshes *meshes, const material_library *materials,
                const render_pass *pass, const render_prop *props, int count);

/* In the world. */
aabb prop_bounds(const render_prop *prop);

#endif
