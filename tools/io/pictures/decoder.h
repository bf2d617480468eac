/* What image_load shares with the decoders, each of which wraps one library. */
#ifndef TARN_IO_PICTURES_DECODER_H
#define TARN_IO_PICTURES_DECODER_H

#include "io/files.h"
#include "io/image.h"

typedef struct decoding {
    const char *path;
    file_bytes file;
    bool is_panorama;

    /* The results, which the caller frees even after a failure. */
    image picture;
    file_bytes profile; /* ICC, or no bytes */
    int orientation;    /* EXIF's 1 to 8, or 0 */
    bool is_premultiplied;
} decoding;

typedef bool decoder(decoding *job, problem *why);

decoder decode_stb, decode_webp, decode_heif, decode_tiff;

bool decoding_check_size(const decoding *job, int64_t width, int64_t height, problem *why);

/* Checks the size first. */
bool decoding_allocate(decoding *job, int64_t width, int64_t height, image_depth depth,
                       problem *why);

/* Keeps a copy. */
bool decoding_set_profile(decoding *job, const void *profile, size_t size, problem *why);

#define FAIL_DAMAGED(why, job, cause) \
    FAIL(why, EXIT_INPUT, "%s is damaged or cut short (%s)", (job)->path, cause)

#endif
