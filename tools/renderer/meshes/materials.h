/* Materials, and drawing a mesh with one: for the sets and the props alike. */
#ifndef TARN_RENDERER_MESHES_MATERIALS_H
#define TARN_RENDERER_MESHES_MATERIALS_H

#include "core/color.h"
#include "geometry/matrix.h"
#include "renderer/pass.h"

/* As in renderer/make_material.glsl. */
typedef enum texture_kind {
    TEXTURE_TILE,
    TEXTURE_PAVING,
    TEXTURE_STONE,
    TEXTURE_FOLIAGE,
    TEXTURE_PLAIN,
    TEXTURE_CLOUDS,
    TEXTURE_WOOD,
    TEXTURE_PEBBLES,
    TEXTURE_ROCK,
    TEXTURE_LITTER,
    TEXTURE_RELIEF,
    TEXTURE_WALNUT,
    TEXTURE_MOSS,
    TEXTURE_COUNT
} texture_kind;

typedef enum shading_model {
    SHADING_DRY, /* these two need water */
    SHADING_WET,
    SHADING_GLOSSY,
    SHADING_TILED,
    SHADING_MODEL, /* see model.h */
    SHADING_COUNT
} shading_model;

typedef struct material {
    shading_model shading;
    texture_kind texture;
    int layers;
    float gloss;
    float translucency; /* a material that has any is drawn from both sides */
} material;

/* How a mesh follows the ripples or the ground, as in renderer/position.glsl. */
typedef enum mesh_motion {
    MESH_STANDS,
    MESH_CLINGS,
    MESH_ROOTED
} mesh_motion;

typedef struct mesh_instance {
    const gpu_mesh *mesh;
    const material *material;
    mat4s model;
    linear_color color;
    mesh_motion motion;
    bool is_hollow;                        /* what faces its middle is inside it, and dry */
    const struct clustered_mesh *clusters; /* that `mesh` is the whole of; or NULL */
} mesh_instance;

/* A set makes the textures and the programs that it has a use for. */
typedef struct material_library {
    gpu_field textures[TEXTURE_COUNT];
    gpu_program *programs[SHADING_COUNT], *caster, *cutout_caster;
    gpu_program *deferred; /* for the dry and the wet, in a bake */
    gpu_sampler sampler;   /* for the textures */
    char defines[96];      /* what every shader of the set is compiled with */
} material_library;

void materials_add_texture(material_library *materials, gpu_pool *pool, texture_kind kind,
                           int texels);
void materials_add_shading(material_library *materials, gpu_pool *pool, shading_model shading);
void materials_add_deferred(material_library *materials, gpu_pool *pool);

/* The cofactors, which turn a normal as an uneven scale needs. */
mat4s normal_matrix(mat4s model);

/* Does nothing if the pass lacks its layers, or the library its shading model. */
void mesh_draw(const material_library *materials, const render_pass *pass,
               const mesh_instance *instance);

#endif
