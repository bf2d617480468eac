/* Writes PNG files: stb's, with two chunks added. */
#include "core/color.h"
#include "core/numeric.h"
#include "io/image.h"
#include "io/output.h"

#include <libdeflate.h>
#include <stb_image_write.h>

#include <stdlib.h>
#include <string.h>

#define PNG_HEADER_SIZE 33                           /* the signature and the IHDR chunk */
static const char RENDERER_CHUNK[] = "tEXtRenderer"; /* with its zero, then the name */
static const char SRGB_CHUNK[] = "sRGB";             /* its zero is the perceptual intent */

typedef struct png_sink {
    FILE *stream;
    const char *renderer;
} png_sink;

static void write_big_endian(FILE *stream, uint32_t value)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        fputc((int)(value >> shift & 0xff), stream);
}

/* `start` is the chunk's type and the start of its data. */
static void write_chunk(FILE *stream, const char *start, size_t start_size, const char *text)
{
    write_big_endian(stream, (uint32_t)(start_size - 4 + strlen(text)));
    fwrite(start, 1, start_size, stream);
    fputs(text, stream);
    write_big_endian(stream,
                     libdeflate_crc32(libdeflate_crc32(0, start, start_size), text, strlen(text)));
}

/* stb hands over the whole file in one call. */
static void write_png(void *user, void *data, int size)
{
    const png_sink *sink = user;
    fwrite(data, 1, PNG_HEADER_SIZE, sink->stream);
    if (sink->renderer)
        write_chunk(sink->stream, RENDERER_CHUNK, sizeof RENDERER_CHUNK, sink->renderer);
    write_chunk(sink->stream, SRGB_CHUNK, sizeof SRGB_CHUNK, "");
    fwrite((const char *)data + PNG_HEADER_SIZE, 1, (size_t)size - PNG_HEADER_SIZE, sink->stream);
}

static bool write_8_bit(FILE *stream, const image *picture, const char *renderer, problem *why)
{
    png_sink sink = {stream, renderer};
    return stbi_write_png_to_func(write_png, &sink, picture->width, picture->height, 4,
                                  picture->pixels, 0) ||
           FAIL_MEMORY(why);
}

bool image_write(FILE *stream, const image *picture, const char *renderer, problem *why)
{
    if (picture->depth == IMAGE_8_BIT)
        return write_8_bit(stream, picture, renderer, why);
    image narrow;
    if (!image_allocate(&narrow, picture->width, picture->height, why))
        return false;
    for (size_t i = 0; i < 4 * image_area(picture); i++) {
        float value = clamp_float(image_sample(picture, i / 4, (int)(i % 4)), 0, 1);
        bool is_linear = picture->depth == IMAGE_FLOAT && i % 4 < 3;
        narrow.pixels[i / 4][i % 4] =
            (uint8_t)lroundf(255 * (is_linear ? tarn_srgb_encode(value) : value));
    }
    bool ok = write_8_bit(stream, &narrow, renderer, why);
    free(narrow.pixels);
    return ok;
}

bool image_save(const char *path, const image *picture, const char *renderer, problem *why)
{
    output_file file;
    bool ok = output_open(&file, path, why) && image_write(file.stream, picture, renderer, why) &&
              output_commit(&file, why);
    output_discard(&file);
    return ok;
}

void image_read_renderer(const char *path, char *renderer, size_t capacity)
{
    unsigned char head[PNG_HEADER_SIZE + 4 + sizeof RENDERER_CHUNK + 256] = {0};
    FILE *stream = fopen(path, "rb");
    size_t count = stream ? fread(head, 1, sizeof head - 1, stream) : 0;
    if (stream)
        fclose(stream);
    const unsigned char *chunk = head + PNG_HEADER_SIZE;
    bool found =
        count > PNG_HEADER_SIZE && memcmp(chunk + 4, RENDERER_CHUNK, sizeof RENDERER_CHUNK) == 0;
    int length = found ? chunk[3] - ((int)sizeof RENDERER_CHUNK - 4) : 0;
    snprintf(renderer, capacity, "%.*s", length > 0 ? length : 0,
             chunk + 4 + sizeof RENDERER_CHUNK);
}
