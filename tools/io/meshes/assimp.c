#include "io/meshes/assimp.h"

#include "core/numeric.h"
#include "io/meshes/builder.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define MAX_DEPTH 1000 /* of nodes */

/* Assimp opens every file through this, which lists the files and limits their size. */
typedef struct file_system {
    struct aiFileIO calls;
    const char *path;
    mesh_builder *builder;
    problem refusal; /* why the latest file could not be opened */
} file_system;

typedef struct open_file {
    struct aiFile calls;
    FILE *stream;
    size_t size;
} open_file;

static size_t read_file(struct aiFile *file, char *bytes, size_t size, size_t count)
{
    return fread(bytes, size, count, ((open_file *)file)->stream);
}

static size_t tell_file(struct aiFile *file)
{
    return (size_t)ftell(((open_file *)file)->stream);
}

static size_t size_of_file(struct aiFile *file)
{
    return ((open_file *)file)->size;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    int whence = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(((open_file *)file)->stream, (long)offset, whence) ? aiReturn_FAILURE
                                                                    : aiReturn_SUCCESS;
}

static FILE *open_stream(const char *path, size_t *size, problem *why)
{
    struct stat info;
    FILE *stream = NULL;
    bool exists = stat(path, &info) == 0;
    if (exists && !S_ISREG(info.st_mode))
        problem_set(why, EXIT_INPUT, "cannot read %s: it is not a regular file", path);
    else if (exists && (uintmax_t)info.st_size > MAX_MESH_FILE)
        problem_set(why, EXIT_INPUT, "%s is larger than the limit of %zu MiB", path,
                    MAX_MESH_FILE >> 20);
    else if (!exists || !(stream = fopen(path, "rb")))
        problem_set(why, EXIT_INPUT, "cannot read %s: %s", path, strerror(errno));
    *size = stream ? (size_t)info.st_size : 0;
    return stream;
}

static struct aiFile *open_for_assimp(struct aiFileIO *calls, const char *path, const char *mode)
{
    (void)mode;
    file_system *files = (file_system *)calls;
    open_file *file = malloc(sizeof *file);
    if (!file)
        return NULL;
    file->calls = (struct aiFile){.ReadProc = read_file,
                                  .TellProc = tell_file,
                                  .FileSizeProc = size_of_file,
                                  .SeekProc = seek_file};
    file->stream = open_stream(path, &file->size, &files->refusal);
    if (!file->stream) {
        free(file);
        return NULL;
    }
    files->refusal.status = EXIT_DONE;
    if (strcmp(path, files->path) != 0)
        mesh_builder_add_other_file(files->builder, path);
    return &file->calls;
}

static void close_for_assimp(struct aiFileIO *calls, struct aiFile *file)
{
    (void)calls;
    fclose(((open_file *)file)->stream);
    free(file);
}

/* Points and lines are left out. A mirrored mesh is wound the other way, to keep its outside. */
static bool add_mesh(mesh_builder *builder, const struct aiMesh *mesh, mat4s transform,
                     problem *why)
{
    uint32_t first = (uint32_t)builder->vertex_count;
    bool is_mirrored = glms_mat4_det(transform) < 0;
    bool ok = true;
    for (unsigned i = 0; ok && i < mesh->mNumVertices; i++) {
        struct aiVector3D vertex = mesh->mVertices[i];
        ok = mesh_builder_add_vertex(
            builder, glms_mat4_mulv3(transform, point3(vertex.x, vertex.y, vertex.z), 1), why);
    }
    int object = mesh_builder_open_object(builder, mesh->mName.data);
    for (unsigned i = 0; ok && i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        uint32_t corners[MAX_POLYGON_CORNERS];
        uint32_t count = face->mNumIndices;
        for (uint32_t k = 0; k < count && k < MAX_POLYGON_CORNERS; k++)
            corners[k] = first + face->mIndices[is_mirrored ? count - 1 - k : k];
        ok = count < 3 || mesh_builder_add_face(builder, corners, count, why);
    }
    mesh_builder_close_object(builder, object);
    return ok;
}

static bool add_node(mesh_builder *builder, const struct aiScene *scene, const struct aiNode *node,
                     mat4s parent, int depth, problem *why)
{
    if (depth > MAX_DEPTH)
        return FAIL(why, EXIT_INPUT, "nodes may nest at most %d deep", MAX_DEPTH);
    mat4s rows;
    memcpy(rows.raw, &node->mTransformation, sizeof rows.raw);
    mat4s transform = glms_mat4_mul(parent, glms_mat4_transpose(rows));
    int object = mesh_builder_open_object(builder, node->mName.data);
    bool ok = true;
    for (unsigned i = 0; ok && i < node->mNumMeshes; i++)
        ok = add_mesh(builder, scene->mMeshes[node->mMeshes[i]], transform, why);
    for (unsigned i = 0; ok && i < node->mNumChildren; i++)
        ok = add_node(builder, scene, node->mChildren[i], transform, depth + 1, why);
    mesh_builder_close_object(builder, object);
    return ok;
}

bool assimp_load(const char *path, triangle_mesh *mesh, problem *why)
{
    mesh_builder builder = {0};
    file_system files = {{open_for_assimp, close_for_assimp, NULL}, path, &builder, {0}};
    /* The validation checks every index. */
    const struct aiScene *scene =
        aiImportFileEx(path, aiProcess_ValidateDataStructure, &files.calls);
    bool ok = scene && add_node(&builder, scene, scene->mRootNode, glms_mat4_identity(), 0, why) &&
              (builder.triangle_count > 0 || FAIL(why, EXIT_INPUT, "the file has no faces"));
    if (scene && !ok)
        problem_place(why, "%s", path);
    else if (!scene && files.refusal.status)
        *why = files.refusal;
    else if (!scene)
        problem_set(why, EXIT_INPUT, "cannot read %s: %s", path, aiGetErrorString());
    aiReleaseImport(scene);
    return mesh_builder_finish(&builder, ok, mesh, why);
}
