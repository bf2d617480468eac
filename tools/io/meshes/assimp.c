#include "io/meshes/assimp.h"

#include "core/numeric.h"
#include "io/meshes/builder.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/scene.h>

#include <ctype.h>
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
    file_bytes data;
    size_t position;
} open_file;

static size_t read_file(struct aiFile *calls, char *bytes, size_t size, size_t count)
{
    open_file *file = (open_file *)calls;
    size_t available = size ? (file->data.size - file->position) / size : 0;
    count = count < available ? count : available;
    if (count > 0)
        memcpy(bytes, file->data.bytes + file->position, size * count);
    file->position += size * count;
    return count;
}

static size_t tell_file(struct aiFile *file)
{
    return ((open_file *)file)->position;
}

static size_t size_of_file(struct aiFile *file)
{
    return ((open_file *)file)->data.size;
}

static enum aiReturn seek_file(struct aiFile *calls, size_t offset, enum aiOrigin origin)
{
    open_file *file = (open_file *)calls;
    offset += origin == aiOrigin_SET   ? 0
              : origin == aiOrigin_CUR ? file->position
                                       : file->data.size;
    if (offset > file->data.size)
        return aiReturn_FAILURE;
    file->position = offset;
    return aiReturn_SUCCESS;
}

/* Assimp 5.2 never returns from a header with no end. It also drops the first byte of binary data
 * if that is a line feed, as in the float 0.04, unless the header ends in CR LF. */
static bool mend_ply(const char *path, file_bytes *file, problem *why)
{
    static const char END[] = "end_header";
    char *end = strstr(file->bytes, END);
    if (!end)
        return FAIL(why, EXIT_INPUT, "%s is cut short, or is not a PLY file: it has no %s", path,
                    END);
    size_t length = (size_t)(end - file->bytes) + strlen(END);
    const char *binary = strstr(file->bytes, "format binary");
    if (!binary || binary > end || file->bytes[length] != '\n')
        return true;
    char *longer = realloc(file->bytes, file->size + 2);
    if (!longer)
        return FAIL_MEMORY(why);
    memmove(longer + length + 1, longer + length, file->size + 1 - length);
    longer[length] = '\r';
    *file = (file_bytes){longer, file->size + 1};
    return true;
}

/* Assimp opens a file several times, so it cannot be a pipe. */
static bool read_whole(const char *path, file_bytes *file, problem *why)
{
    struct stat info;
    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode))
        return FAIL(why, EXIT_INPUT, "cannot read %s: it is not a regular file", path);
    return file_read(path, MAX_MESH_FILE, file, why) &&
           (!path_ends_with(path, ".ply") || mend_ply(path, file, why));
}

static void percent_decode(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++, out++) {
        *out = *in;
        if (*in == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
            *out = (char)strtol((const char[]){in[1], in[2], 0}, NULL, 16);
            in += 2;
        }
    }
    *out = 0;
}

static struct aiFile *open_path(file_system *files, const char *path)
{
    open_file *file = calloc(1, sizeof *file);
    if (!file)
        return NULL;
    file->calls = (struct aiFile){.ReadProc = read_file,
                                  .TellProc = tell_file,
                                  .FileSizeProc = size_of_file,
                                  .SeekProc = seek_file};
    if (!read_whole(path, &file->data, &files->refusal)) {
        free(file->data.bytes);
        free(file);
        return NULL;
    }
    files->refusal.status = EXIT_DONE;
    if (strcmp(path, files->path) != 0)
        mesh_builder_add_other_file(files->builder, path);
    return &file->calls;
}

/* glTF names a buffer by a URI, such as my%20glass.bin, which Assimp 5.2 appends to the model's
 * folder as it is. */
static struct aiFile *open_for_assimp(struct aiFileIO *calls, const char *path, const char *mode)
{
    (void)mode;
    file_system *files = (file_system *)calls;
    const char *slash = strrchr(files->path, '/');
    size_t folder_length = slash ? (size_t)(slash + 1 - files->path) : 0;
    struct stat info;
    if (stat(path, &info) == 0 || strcmp(path, files->path) == 0 ||
        strncmp(path, files->path, folder_length) != 0)
        return open_path(files, path);
    char *decoded = string_format("%s", path);
    if (!decoded)
        return NULL;
    percent_decode(decoded + folder_length);
    struct aiFile *file = open_path(files, decoded);
    free(decoded);
    return file;
}

static void close_for_assimp(struct aiFileIO *calls, struct aiFile *file)
{
    (void)calls;
    free(((open_file *)file)->data.bytes);
    free(file);
}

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

static bool add_mesh(mesh_builder *builder, const struct aiMesh *mesh, mat4s transform,
                     problem *why)
{
    uint32_t first = (uint32_t)builder->vertex_count;
    bool is_mirrored = glms_mat4_det(transform) < 0;
    bool ok = true;
    for (unsigned i = 0; ok && mesh->mVertices && i < mesh->mNumVertices; i++) {
        struct aiVector3D vertex = mesh->mVertices[i];
        ok = mesh_builder_add_vertex(
            builder, glms_mat4_mulv3(transform, point3(vertex.x, vertex.y, vertex.z), 1), why);
    }
    int object = mesh_builder_open_object(builder, mesh->mName.data);
    for (unsigned i = 0; ok && mesh->mFaces && i < mesh->mNumFaces; i++)
        ok = add_face(builder, &mesh->mFaces[i], first, is_mirrored, why);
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
        ok = node->mMeshes[i] < scene->mNumMeshes
                 ? add_mesh(builder, scene->mMeshes[node->mMeshes[i]], transform, why)
                 : FAIL(why, EXIT_INPUT, "a node uses a mesh that the file does not have");
    for (unsigned i = 0; ok && i < node->mNumChildren; i++)
        ok = add_node(builder, scene, node->mChildren[i], transform, depth + 1, why);
    mesh_builder_close_object(builder, object);
    return ok;
}

bool assimp_load(const char *path, triangle_mesh *mesh, problem *why)
{
    mesh_builder builder = {0};
    file_system files = {{open_for_assimp, close_for_assimp, NULL}, path, &builder, {0}};
    /* Assimp's own validation would refuse a file for an empty part, or a flaw in a material. */
    const struct aiScene *scene = aiImportFileEx(path, 0, &files.calls);
    bool ok = scene &&
              (!scene->mRootNode ||
               add_node(&builder, scene, scene->mRootNode, glms_mat4_identity(), 0, why)) &&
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
