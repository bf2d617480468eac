#include "renderer/meshes/model.h"

#include "renderer/picture.h"

#include <stdlib.h>

/* As renderer/mesh.vert takes it. */
typedef struct model_vertex {
    float position[3], u, normal[3], v, color[3], tinted;
} model_vertex;

/* Triangles in lists, one for each material, and the room to make a part of each. */
typedef struct part_builder {
    const triangle_mesh *whole, *chosen;
    int *first, *next; /* triangles, counted from 1 */
    uint32_t *remap;   /* each vertex's index in its part, counted from 1 */
    uint32_t *indices;
    model_vertex *vertices;
} part_builder;

static mesh_attributes attributes_of(const triangle_mesh *mesh, uint32_t vertex)
{
    return mesh->attributes ? mesh->attributes[vertex] : (mesh_attributes){.color = {1, 1, 1}};
}

static gpu_mesh upload_part(gpu_pool *pool, const part_builder *from, int which)
{
    uint32_t vertex_count = 0;
    int index_count = 0;
    for (int triangle = from->first[which]; triangle; triangle = from->next[triangle]) {
        for (int k = 0; k < 3; k++) {
            uint32_t index = from->chosen->indices[3 * (triangle - 1) + k];
            if (!from->remap[index]) {
                mesh_attributes given = attributes_of(from->whole, index);
                model_vertex *vertex = &from->vertices[vertex_count];
                *vertex = (model_vertex){.u = given.uv[0], .v = given.uv[1], .tinted = 1};
                memcpy(vertex->position, from->chosen->positions + 3 * (size_t)index,
                       sizeof vertex->position);
                memcpy(vertex->normal, given.normal, sizeof vertex->normal);
                memcpy(vertex->color, given.color, sizeof vertex->color);
                from->remap[index] = ++vertex_count;
            }
            from->indices[index_count++] = from->remap[index] - 1;
        }
    }
    return tarn_gpu_mesh(pool, "prop", from->vertices->position, (int)vertex_count, 3,
                         from->indices, index_count);
}

render_model model_upload(gpu_pool *pool, const triangle_mesh *whole, const triangle_mesh *chosen)
{
    size_t materials = (size_t)whole->material_count + 1;
    size_t triangles = (size_t)chosen->triangle_count;
    size_t vertices = (size_t)chosen->vertex_count;
    render_model model = {.parts = calloc(materials, sizeof(model_part)),
                          .extent = mesh_bounds(chosen)};
    part_builder lists = {whole,
                          chosen,
                          calloc(materials, sizeof(int)),
                          calloc(triangles + 1, sizeof(int)),
                          calloc(vertices, sizeof(uint32_t)),
                          calloc(triangles, sizeof(uint32_t[3])),
                          calloc(vertices, sizeof(model_vertex))};
    if (model.parts && lists.first && lists.next && lists.remap && lists.indices &&
        lists.vertices) {
        for (int triangle = chosen->triangle_count; triangle > 0; triangle--) {
            int which = attributes_of(whole, chosen->indices[3 * (size_t)(triangle - 1)]).material;
            lists.next[triangle] = lists.first[which];
            lists.first[which] = triangle;
        }
        for (int i = 0; i < (int)materials; i++) {
            if (lists.first[i])
                model.parts[model.part_count++] =
                    (model_part){upload_part(pool, &lists, i),
                                 whole->materials ? whole->materials[i] : PLAIN_MATERIAL};
        }
    } else {
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for a prop");
    }
    free(lists.first);
    free(lists.next);
    free(lists.remap);
    free(lists.indices);
    free(lists.vertices);
    return model;
}

void model_free(render_model *model)
{
    free(model->parts);
    *model = (render_model){0};
}

gpu_field *model_upload_pictures(gpu_pool *pool, const triangle_mesh *mesh)
{
    gpu_field *fields = calloc((size_t)mesh->picture_count + 1, sizeof *fields);
    if (!fields)
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for a prop");
    for (int i = 0; fields && i < MAP_COUNT * mesh->material_count; i++) {
        int picture = mesh->materials[i / MAP_COUNT].maps[i % MAP_COUNT];
        if (picture != NO_PICTURE && !fields[picture].texture)
            fields[picture] =
                picture_upload(pool, &mesh->pictures[picture],
                               i % MAP_COUNT < MAP_NORMAL ? PICTURE_COLOR : PICTURE_DATA, 0);
    }
    return fields;
}

static void draw_part(const material_library *materials, const render_pass *pass,
                      const model_look *look, const model_part *part)
{
    mesh_material own = look->pictures ? part->material : PLAIN_MATERIAL;
    uint32_t maps[MAP_COUNT];
    for (int i = 0; i < MAP_COUNT; i++)
        maps[i] =
            look->pictures && own.maps[i] != NO_PICTURE ? look->pictures[own.maps[i]].texture : 0;
    if (look->color_map)
        maps[MAP_COLOR] = look->color_map;
    bool has_normal_map = maps[MAP_NORMAL] != 0;
    bool has_other_maps = maps[MAP_EMISSION] || maps[MAP_METAL_ROUGHNESS] || maps[MAP_OCCLUSION];
    for (int i = 0; i < MAP_COUNT; i++)
        maps[i] = maps[i] ? maps[i] : materials->textures[TEXTURE_PLAIN].texture;
    tarn_gpu_draw(&(gpu_draw){
        .program =
            pass->is_shadow_pass ? materials->cutout_caster : materials->programs[SHADING_MODEL],
        .surface = pass->surface,
        .mesh = &part->mesh,
        .blend = pass->blend,
        .depth = GPU_DEPTH_LESS,
        .inputs = GPU_INPUTS(
            GPU_TEXTURE("color_map", maps[MAP_COLOR], materials->sampler),
            GPU_TEXTURE("emission_map", maps[MAP_EMISSION], materials->sampler),
            GPU_TEXTURE("normal_map", maps[MAP_NORMAL], materials->sampler),
            GPU_TEXTURE("metal_roughness_map", maps[MAP_METAL_ROUGHNESS], materials->sampler),
            GPU_TEXTURE("occlusion_map", maps[MAP_OCCLUSION], materials->sampler),
            GPU_INTS("has_normal_map", has_normal_map), GPU_INTS("has_other_maps", has_other_maps),
            GPU_ARRAY("base_color", own.color, 3), GPU_ARRAY("emission", own.emission, 3),
            GPU_FLOATS("cutoff", look->color_map ? 0.5f : own.cutoff),
            GPU_FLOATS("roughness_metalness", own.roughness, own.metalness),
            GPU_FLOATS("overrides", look->roughness, look->metalness), GPU_GROUP(pass->inputs)),
    });
}

void model_draw(const material_library *materials, const render_pass *pass, const model_look *look,
                const mesh_instance *instance)
{
    mat4s normals = normal_matrix(instance->model);
    render_pass placed = *pass;
    placed.inputs =
        GPU_INPUTS(GPU_ARRAY("model", instance->model.raw, 16),
                   GPU_ARRAY("normal_matrix", normals.raw, 16), GPU_INTS("motion", MESH_STANDS),
                   GPU_ARRAY("prop_color", instance->color.rgb, 3), GPU_GROUP(pass->inputs));
    for (int i = 0; i < look->model->part_count && pass->layers & (UNDER_WATER | OVER_WATER); i++)
        draw_part(materials, &placed, look, &look->model->parts[i]);
}
