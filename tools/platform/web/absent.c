/* In place of what this build leaves out. The browser encodes pictures, and nothing asks for
 * figures. */
#include "io/image.h"
#include "io/json.h"

#include <jansson.h>
#include <libdeflate.h>
#include <stb_image.h>

/* NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter) */
#pragma GCC diagnostic ignored "-Wunused-parameter"

bool image_save(const char *path, const image *picture, const char *renderer, problem *why)
{
    return FAIL(why, EXIT_MACHINE, "this build cannot write %s", path);
}

/* For the colour profile in a PNG. stb's inflater needs no object. */
struct libdeflate_decompressor *libdeflate_alloc_decompressor(void)
{
    static char token;
    return (struct libdeflate_decompressor *)&token;
}

void libdeflate_free_decompressor(struct libdeflate_decompressor *decompressor)
{
}

enum libdeflate_result libdeflate_zlib_decompress(struct libdeflate_decompressor *decompressor,
                                                  const void *in, size_t in_nbytes, void *out,
                                                  size_t out_nbytes_avail,
                                                  size_t *actual_out_nbytes_ret)
{
    int size = stbi_zlib_decode_buffer(out, (int)out_nbytes_avail, in, (int)in_nbytes);
    if (actual_out_nbytes_ret)
        *actual_out_nbytes_ret = size < 0 ? 0 : (size_t)size;
    return size < 0 ? LIBDEFLATE_BAD_DATA : LIBDEFLATE_SUCCESS;
}

/* clang-format off */
json_t *json_from_number(double value) { return NULL; }
int json_object_set_new(json_t *object, const char *key, json_t *value) { return -1; }
/* clang-format on */
/* NOLINTEND(misc-unused-parameters, readability-non-const-parameter) */
