#include "io/meshes/assimp_files.h"

#include "io/meshes/preflight.h"
#include "io/meshes/textures.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>

#include <stdlib.h>

/* Assimp opens every file through this, which lists the files and limits their size. */
typedef struct file_system {
    struct aiFileIO calls;
    const char *path;
    mesh_builder *builder;
    problem refusal; /* why no file has been opened since the last that was */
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

/* Assimp opens a file several times, so it cannot be a pipe. */
static bool read_whole(const char *path, file_bytes *file, problem *why)
{
    os_file_info info;
    if (os_stat(path, &info) && info.kind != OS_FILE)
        return FAIL(why, EXIT_INPUT, "cannot read %s: it is not a regular file", path);
    return file_read(path, MAX_MESH_FILE, file, why) && preflight_mesh(path, file, why);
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
    problem why;
    if (!read_whole(path, &file->data, &why)) {
        if (!files->refusal.status)
            files->refusal = why;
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
    size_t folder_length = (size_t)(path_base_name(files->path) - files->path);
    if (file_exists(path) || strcmp(path, files->path) == 0 ||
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

const struct aiScene *assimp_import(const char *path, mesh_builder *builder, problem *unread)
{
    file_system files = {{open_for_assimp, close_for_assimp, NULL}, path, builder, {0}};
    /* Assimp's own validation would refuse a file for an empty part, or a flaw in a material. */
    const struct aiScene *scene = aiImportFileEx(path, 0, &files.calls);
    *unread = files.refusal;
    if (!scene && !unread->status) {
        problem_set(unread, EXIT_INPUT, "cannot read %s: %s", path, aiGetErrorString());
        preflight_explain_json(path, unread);
    }
    return scene;
}
