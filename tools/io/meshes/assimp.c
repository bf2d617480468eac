#include "io/meshes/assimp.h"

#include "core/numeric.h"
#include "io/meshes/assimp_files.h"
#include "io/meshes/assimp_materials.h"
#include "io/meshes/preflight.h"

#include <assimp/cimport.h>

typedef struct scene_reader {
    const struct aiScene *scene;
    bool with_materials;
    mesh_builder builder;
} scene_reader;

/* Points and lines are left out. A mirrored face is wound the other way, to keep its outside. */
static bool add_face(mesh_builder *builder, const struct aiFace *face, uint32_t first_vertex,
                     bool is_mirrored, problem *why)
{
    uint32_t corners[MAX_POLYGON_CORNERS];
    uint32_t count = face->mNumIndices;
    uint32_t vertices = (uint32_t)builder->vertex_count - first_vertex;
    if (count == 0 || !face->mIndices)
        return FAIL(why, EXIT_INPUT, "a face has no corners; the file may be cut short");
    for (uint32_t i = 0; i < count && i < MAX_POLYGON_CORNERS; i++) {
        uint32_t index = face->mIndices[is_mirrored ? count - 1 - i : i];
        if (index >= vertices)
            return FAIL(why, EXIT_INPUT, "a face uses vertex %u, and there are %u", index,
                        vertices);
        corners[i] = first_vertex + index;
    }
    return count < 3 || mesh_builder_add_face(builder, corners, count, why);
}

/* A value that is not finite counts as not given. */
static void copy_finite(float *target, const float *source, size_t count)
{
    if (first_out_of_range(source, count, FLT_MAX) == count)
        memcpy(target, source, count * sizeof *target);
}

static void add_attributes(scene_reader *reader, const struct aiMesh *mesh, mat4s transform)
{
    mat4s normal_matrix = glms_mat4_transpose(glms_mat4_inv(transform));
    bool has_material = mesh->mMaterialIndex < reader->scene->mNumMaterials;
    for (unsigned i = 0; mesh->mVertices && i < mesh->mNumVertices; i++) {
        mesh_attributes vertex = {.color = {1, 1, 1},
                                  .material = has_material ? (int)mesh->mMaterialIndex : 0};
        if (mesh->mNormals) {
            struct aiVector3D normal = mesh->mNormals[i];
            vec3s transformed =
                glms_mat4_mulv3(normal_matrix, point3(normal.x, normal.y, normal.z), 0);
            copy_finite(vertex.normal, normalize_or(transformed, GLMS_VEC3_ZERO).raw, 3);
        }
        if (mesh->mTextureCoords[0])
            copy_finite(vertex.uv,
                        (const float[]){mesh->mTextureCoords[0][i].x, mesh->mTextureCoords[0][i].y},
                        2);
        if (mesh->mColors[0]) {
            struct aiColor4D color = mesh->mColors[0][i];
            copy_finite(vertex.color, (const float[]){color.r, color.g, color.b}, 3);
        }
        tarn_text_append(&reader->builder.attributes, (const char *)&vertex, sizeof vertex);
    }
}

static bool add_mesh(scene_reader *reader, const struct aiMesh *mesh, mat4s transform, problem *why)
{
    mesh_builder *builder = &reader->builder;
    uint32_t first = (uint32_t)builder->vertex_count;
    bool is_mirrored = glms_mat4_det(transform) < 0;
    bool ok = true;
    for (unsigned i = 0; ok && mesh->mVertices && i < mesh->mNumVertices; i++) {
        struct aiVector3D vertex = mesh->mVertices[i];
        ok = mesh_builder_add_vertex(
            builder, glms_mat4_mulv3(transform, point3(vertex.x, vertex.y, vertex.z), 1), why);
    }
    if (ok && reader->with_materials)
        add_attributes(reader, mesh, transform);
    int object = mesh_builder_open_object(builder, mesh->mName.data);
    for (unsigned i = 0; ok && mesh->mFaces && i < mesh->mNumFaces; i++)
        ok = add_face(builder, &mesh->mFaces[i], first, is_mirrored, why);
    mesh_builder_close_object(builder, object);
    return ok;
}

static bool add_node(scene_reader *reader, const struct aiNode *node, mat4s parent, int depth,
                     problem *why)
{
    const struct aiScene *scene = reader->scene;
    mesh_builder *builder = &reader->builder;
    if (depth > MAX_NODE_DEPTH)
        return FAIL(why, EXIT_INPUT, "nodes may nest at most %d deep", MAX_NODE_DEPTH);
    mat4s rows;
    memcpy(rows.raw, &node->mTransformation, sizeof rows.raw);
    mat4s transform = glms_mat4_mul(parent, glms_mat4_transpose(rows));
    int object = mesh_builder_open_object(builder, node->mName.data);
    bool ok = true;
    for (unsigned i = 0; ok && i < node->mNumMeshes; i++)
        ok = node->mMeshes[i] < scene->mNumMeshes
                 ? add_mesh(reader, scene->mMeshes[node->mMeshes[i]], transform, why)
                 : FAIL(why, EXIT_INPUT, "a node uses a mesh that the file does not have");
    for (unsigned i = 0; ok && i < node->mNumChildren; i++)
        ok = add_node(reader, node->mChildren[i], transform, depth + 1, why);
    mesh_builder_close_object(builder, object);
    return ok;
}

bool assimp_load(const char *path, bool with_materials, triangle_mesh *mesh, problem *why)
{
    scene_reader reader = {.with_materials = with_materials};
    problem unread;
    const struct aiScene *scene = reader.scene = assimp_import(path, &reader.builder, &unread);
    bool ok =
        scene &&
        (!scene->mRootNode || add_node(&reader, scene->mRootNode, glms_mat4_identity(), 0, why)) &&
        (reader.builder.triangle_count > 0 || FAIL(why, EXIT_INPUT, "the file has no faces"));
    if (!scene)
        *why = unread;
    else if (!ok)
        problem_place(why, "%s", path);

    *mesh = (triangle_mesh){.material_problem = unread};
    if (ok && with_materials)
        ok = assimp_read_materials(scene, path, &reader.builder, mesh, why);
    aiReleaseImport(scene);
    return mesh_builder_finish(&reader.builder, ok, mesh, why);
}
