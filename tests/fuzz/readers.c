/* libFuzzer's way into the readers of scenes, arrays, meshes and picture metadata: see tools/fuzz.
 */
#include "io/meshes/obj.h"
#include "io/meshes/preflight.h"
#include "io/npy.h"
#include "io/pictures/metadata.h"
#include "runtime/effects.h"
#include "runtime/effects/bottle/fit.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A scene names files, and no input should make the fuzzer open one. */
bool image_load(const char *path, image *picture, problem *why)
{
    *picture = (image){0};
    if (!path_ends_with(path, ".png"))
        return FAIL(why, EXIT_INPUT, "not a picture");
    *picture = (image){.width = (int)strlen(path), .height = 3, .pixels = calloc(strlen(path), 12)};
    return true;
}

static const uint8_t *input;
static size_t input_size;

/* Any other file is the input again, so an OBJ file is its own MTL file. */
bool file_read(const char *path, size_t limit, file_bytes *file, problem *why)
{
    (void)path;
    (void)limit;
    *file = (file_bytes){calloc(input_size + 1, 1), input_size};
    if (!file->bytes)
        return FAIL_MEMORY(why);
    memcpy(file->bytes, input, input_size);
    return true;
}

#ifdef FUZZ_MESHES
static void preflight_as_each_format(void)
{
    static const char *const NAMES[] = {"a.stl", "a.ply", "a.gltf", "a.glb"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        file_bytes file;
        problem why;
        if (file_read(NAMES[i], 0, &file, &why))
            preflight_mesh(NAMES[i], &file, &why);
        free(file.bytes);
    }
}
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input = data;
    input_size = size;
    file_bytes file;
    problem why = {0};
    if (!file_read("", 0, &file, &why))
        return 0;
#ifdef FUZZ_MESHES
    preflight_as_each_format();
#endif
#ifdef FUZZ_ARRAYS
    npy_array array;
    bool ok = npy_parse("a.npy", &file, &array, &why);
    free(array.values);
#elif defined(FUZZ_PICTURES)
    int orientation = 1;
    file_bytes profile = {0};
    bool ok = metadata_read(&file, &orientation, &profile) && orientation >= 1 && orientation <= 8;
    free(profile.bytes);
#elif defined(FUZZ_MESHES) || defined(FUZZ_VESSELS)
    triangle_mesh mesh;
    bool ok = obj_parse("a.obj", &file, size % 2, &mesh, &why);
#ifdef FUZZ_VESSELS
    /* The search for the hollow is far slower than the reader, so it has a run of its own. */
    mesh_frame frame;
    if (ok)
        bottle_fit_mesh(&mesh, &frame, &(problem){0});
#endif
    mesh_free(&mesh);
#else
    struct scene parsed;
    bool ok = scene_parse(&parsed, effects_schema(), "a.ini", &file, NULL, &why);
    scene_free(&parsed);
#endif
    free(file.bytes);
    if (!ok && (why.status != EXIT_INPUT || !why.text[0]))
        abort();
    return 0;
}
