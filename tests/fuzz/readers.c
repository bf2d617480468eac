/* libFuzzer's way into the readers of scenes, arrays, meshes and picture metadata: see tools/fuzz.
 */
#include "io/meshes/obj.h"
#include "io/npy.h"
#include "io/pictures/metadata.h"
#include "runtime/effects.h"
#include "runtime/effects/bottle_fit.h"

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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    file_bytes file = {calloc(size + 1, 1), size};
    if (!file.bytes)
        return 0;
    memcpy(file.bytes, data, size);
    problem why = {0};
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
