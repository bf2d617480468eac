/* A user's mesh with its materials, on the GPU. */
#ifndef TARN_RENDERER_MESHES_MODEL_H
#define TARN_RENDERER_MESHES_MODEL_H

#include "io/mesh.h"
#include "renderer/meshes/materials.h"

/* The triangles that have one material. */
typedef struct model_part {
    gpu_mesh mesh;
    mesh_material material;
} model_part;

typedef struct render_model {
    model_part *parts;
    int part_count;
    aabb extent;
} render_model;

/* One appearance of a model. A member that is zero, or negative, leaves the materials' own. */
typedef struct model_look {
    const render_model *model;
    const gpu_field *pictures; /* the mesh's; NULL draws it with no materials */
    uint32_t color_map;
    float roughness, metalness;
} model_look;

/* `chosen` is what mesh_extract took from `whole`, unmoved. A failure is the pool's. */
render_model model_upload(gpu_pool *pool, const triangle_mesh *whole, const triangle_mesh *chosen);
void model_free(render_model *model);

/* One field for each of the mesh's pictures, for the caller to free. A failure is the pool's. */
gpu_field *model_upload_pictures(gpu_pool *pool, const triangle_mesh *mesh);

/* `instance` gives its place and its colour. */
void model_draw(const material_library *materials, const render_pass *pass, const model_look *look,
                const mesh_instance *instance);

#endif
