/* PNG, JPEG, BMP, GIF, TGA and Radiance HDR, through stb_image. */
#include "io/pictures/decoder.h"
#include "io/pictures/metadata.h"

#include <stb_image.h>

#include <stdlib.h>
#include <string.h>

/* stb reads zeros past the end of a file, and reports nothing. This stream notices. */
typedef struct stream {
    const file_bytes *file;
    size_t position;
    const char *lookahead; /* stb's own buffer, which may ask for more than the picture needs */
    bool is_hdr, is_cut;
} stream;

static int at_end(void *user)
{
    const stream *source = user;
    return source->position >= source->file->size;
}

static int read_bytes(void *user, char *data, int size)
{
    stream *source = user;
    if (!source->lookahead)
        source->lookahead = data;
    if (at_end(source)) {
        source->is_cut = true;
        /* On zeros, the run-length decoder of HDR files never ends its row. */
        data[0] = 1;
        return source->is_hdr;
    }
    size_t left = source->file->size - source->position;
    size_t count = left < (size_t)size ? left : (size_t)size;
    source->is_cut = count < (size_t)size && data != source->lookahead;
    memcpy(data, source->file->bytes + source->position, count);
    source->position += count;
    return (int)count;
}

static void skip_bytes(void *user, int count)
{
    stream *source = user;
    source->position += (size_t)count;
}

bool decode_stb(decoding *job, problem *why)
{
    static const stbi_io_callbacks CALLBACKS = {read_bytes, skip_bytes, at_end};
    const stbi_uc *bytes = (const stbi_uc *)job->file.bytes;
    int size = (int)job->file.size;
    image *picture = &job->picture;
    int *width = &picture->width;
    int *height = &picture->height;
    if (!stbi_info_from_memory(bytes, size, width, height, NULL))
        return FAIL(why, EXIT_INPUT,
                    "%s is not a PNG, JPEG, WebP, HEIC, AVIF, TIFF, GIF, BMP, TGA or HDR picture "
                    "that can be read",
                    job->path);
    if (!decoding_check_size(job, *width, llabs(*height), why))
        return false;

    stream source = {.file = &job->file, .is_hdr = stbi_is_hdr_from_memory(bytes, size)};
    if (source.is_hdr &&
        (int64_t)*width * *height == MAX_IMAGE_PIXELS) /* stb counts its bytes in an int */
        return FAIL(why, EXIT_INPUT, "%s is %dx%d; an HDR picture must have under %d megapixels",
                    job->path, *width, *height, MAX_IMAGE_PIXELS >> 20);
    if (source.is_hdr) {
        picture->depth = IMAGE_FLOAT;
        picture->pixels =
            (void *)stbi_loadf_from_callbacks(&CALLBACKS, &source, width, height, NULL, 4);
    } else if (stbi_is_16_bit_from_memory(bytes, size)) {
        picture->depth = IMAGE_16_BIT;
        picture->pixels =
            (void *)stbi_load_16_from_callbacks(&CALLBACKS, &source, width, height, NULL, 4);
    } else {
        picture->pixels =
            (void *)stbi_load_from_callbacks(&CALLBACKS, &source, width, height, NULL, 4);
    }
    if (source.is_cut)
        return FAIL_DAMAGED(why, job, "it ends before the picture does");
    if (!picture->pixels)
        return FAIL_DAMAGED(why, job, stbi_failure_reason() ? stbi_failure_reason() : "no data");
    return metadata_read(&job->file, &job->orientation, &job->profile) || FAIL_MEMORY(why);
}
