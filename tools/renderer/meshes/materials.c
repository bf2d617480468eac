#include "renderer/meshes/materials.h"

#include "render/textures.h"
#include "renderer/meshes/clusters.h"

#include <stdio.h>

void materials_add_texture(material_library *materials, gpu_pool *pool, texture_kind kind,
                           int texels)
{
    char defines[32];
    snprintf(defines, sizeof defines, "MATERIAL=%d", kind);
    if (!materials->textures[kind].texture)
        materials->textures[kind] =
            tarn_make_texture(pool, "material", "renderer/make_material.glsl", defines, texels);
}

void materials_add_shading(material_library *materials, gpu_pool *pool, shading_model shading)
{
    static const struct {
        const char *file, *defines;
    } SHADERS[SHADING_COUNT] = {
        [SHADING_DRY] = {"renderer/mesh.frag", "PROP=0 WET=0"},
        [SHADING_WET] = {"renderer/mesh.frag", "PROP=0 WET=1"},
        [SHADING_GLOSSY] = {"renderer/prop.frag", "PROP=1"},
        [SHADING_TILED] = {"renderer/prop.frag", "PROP=2"},
        [SHADING_MODEL] = {"renderer/model.frag", "PROP=0"},
    };
    char defines[2 * sizeof materials->defines];
    snprintf(defines, sizeof defines, "%s %s", materials->defines, SHADERS[shading].defines);
    materials->programs[shading] =
        tarn_gpu_program(pool, "renderer/mesh.vert", SHADERS[shading].file, defines);
}

void materials_add_deferred(material_library *materials, gpu_pool *pool)
{
    char defines[2 * sizeof materials->defines];
    snprintf(defines, sizeof defines, "%s PROP=0 WET=0 DEFERRED=1", materials->defines);
    materials->deferred =
        tarn_gpu_program(pool, "renderer/mesh.vert", "renderer/mesh.frag", defines);
}

mat4s normal_matrix(mat4s model)
{
    mat4s cofactors = GLMS_MAT4_IDENTITY_INIT;
    for (int i = 0; i < 3; i++)
        cofactors.col[i] = glms_vec4(
            glms_vec3_cross(glms_vec3(model.col[(i + 1) % 3]), glms_vec3(model.col[(i + 2) % 3])),
            0);
    return cofactors;
}

void mesh_draw(const material_library *materials, const render_pass *pass,
               const mesh_instance *instance)
{
    const material *surface = instance->material;
    const gpu_program *shaded = materials->programs[surface->shading];
    if (!(surface->layers & pass->layers) || !shaded || instance->mesh->index_count == 0)
        return;
    bool is_two_sided = pass->is_shadow_pass || surface->translucency > 0;
    gpu_cull front = pass->mirrored ? GPU_CLOCKWISE : GPU_ANTICLOCKWISE;
    mat4s normals = normal_matrix(instance->model);
    gpu_draw draw = {
        .program = pass->is_shadow_pass ? materials->caster
                   : pass->deferred     ? materials->deferred
                                        : shaded,
        .surface = pass->surface,
        .mesh = instance->mesh,
        .blend = pass->blend,
        .depth = GPU_DEPTH_LESS,
        .cull = is_two_sided ? GPU_BOTH_SIDES : front,
        .inputs = GPU_INPUTS(
            GPU_ARRAY("model", instance->model.raw, 16),
            GPU_ARRAY("normal_matrix", normals.raw, 16), GPU_INTS("is_hollow", instance->is_hollow),
            GPU_INTS("is_weathered", surface->texture != TEXTURE_PLAIN),
            GPU_INTS("may_be_wet", surface->shading == SHADING_WET),
            GPU_INTS("motion", (int32_t)instance->motion),
            GPU_ARRAY("prop_color", instance->color.rgb, 3),
            GPU_TEXTURE("material", materials->textures[surface->texture].texture,
                        materials->sampler),
            GPU_FLOATS("gloss", surface->gloss), GPU_FLOATS("translucency", surface->translucency),
            GPU_GROUP(pass->inputs)),
    };
    if (instance->clusters)
        clusters_draw(instance->clusters, pass->deferred, instance->model, draw);
    else
        tarn_gpu_draw(&draw);
}
