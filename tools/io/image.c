#include "io/image.h"

#include "io/exif.h"
#include "io/files.h"
#include "io/output.h"

#include <libdeflate.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <stdlib.h>
#include <string.h>

#define MAX_IMAGE_FILE (512u << 20)
#define PNG_HEADER_SIZE 33                           /* the signature and the IHDR chunk */
static const char RENDERER_CHUNK[] = "tEXtRenderer"; /* with its zero, then the name */

bool image_allocate(image *picture, int width, int height, problem *why)
{
    *picture = (image){.width = width, .height = height};
    picture->pixels = malloc(image_area(picture) * sizeof *picture->pixels);
    return picture->pixels || FAIL_MEMORY(why);
}

/* Orientations 5 to 8 swap the axes, and the rest of each says which are reversed. */
static bool turn_upright(image *picture, int orientation, problem *why)
{
    bool swapped = orientation >= 5;
    bool reverse_x = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    bool reverse_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    image stored = *picture;
    bool ok = image_allocate(picture, swapped ? stored.height : stored.width,
                             swapped ? stored.width : stored.height, why);
    for (size_t i = 0; ok && i < image_area(&stored); i++) {
        size_t x = i % (size_t)stored.width;
        size_t y = i / (size_t)stored.width;
        x = reverse_x ? (size_t)stored.width - 1 - x : x;
        y = reverse_y ? (size_t)stored.height - 1 - y : y;
        size_t place = swapped ? x * (size_t)picture->width + y : y * (size_t)picture->width + x;
        memcpy(picture->pixels[place], stored.pixels[i], sizeof *stored.pixels);
    }
    free(stored.pixels);
    return ok;
}

static bool decode(const char *path, const file_bytes *file, image *picture, problem *why)
{
    const stbi_uc *bytes = (const stbi_uc *)file->bytes;
    if (!stbi_info_from_memory(bytes, (int)file->size, &picture->width, &picture->height, NULL))
        return FAIL(why, EXIT_INPUT, "%s is not a PNG, JPEG or BMP picture that can be read", path);
    picture->height = abs(picture->height);
    if (picture->width > MAX_IMAGE_SIDE || picture->height > MAX_IMAGE_SIDE ||
        image_area(picture) > MAX_IMAGE_PIXELS || image_area(picture) == 0)
        return FAIL(why, EXIT_INPUT, "%s is %dx%d; allowed is %d a side and %d megapixels", path,
                    picture->width, picture->height, MAX_IMAGE_SIDE, MAX_IMAGE_PIXELS >> 20);

    picture->pixels = (void *)stbi_load_from_memory(bytes, (int)file->size, &picture->width,
                                                    &picture->height, NULL, 4);
    if (!picture->pixels)
        return FAIL(why, EXIT_INPUT, "%s is damaged or cut short (%s)", path,
                    stbi_failure_reason() ? stbi_failure_reason() : "no data");
    int orientation = exif_orientation(bytes, file->size);
    return orientation == 1 || turn_upright(picture, orientation, why);
}

bool image_load(const char *path, image *picture, problem *why)
{
    *picture = (image){0};
    file_bytes file;
    if (!file_read(path, MAX_IMAGE_FILE, &file, why))
        return false;
    bool ok = decode(path, &file, picture, why);
    free(file.bytes);
    return ok;
}

typedef struct png_sink {
    FILE *stream;
    const char *renderer;
} png_sink;

static void write_big_endian(FILE *stream, uint32_t value)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        fputc((int)(value >> shift & 0xff), stream);
}

/* stb hands over the whole file in one call. */
static void write_png(void *user, void *data, int size)
{
    const png_sink *sink = user;
    fwrite(data, 1, PNG_HEADER_SIZE, sink->stream);
    if (sink->renderer) {
        size_t length = strlen(sink->renderer);
        write_big_endian(sink->stream, (uint32_t)(sizeof RENDERER_CHUNK - 4 + length));
        fwrite(RENDERER_CHUNK, 1, sizeof RENDERER_CHUNK, sink->stream);
        fputs(sink->renderer, sink->stream);
        uint32_t sum = libdeflate_crc32(0, RENDERER_CHUNK, sizeof RENDERER_CHUNK);
        write_big_endian(sink->stream, libdeflate_crc32(sum, sink->renderer, length));
    }
    fwrite((const char *)data + PNG_HEADER_SIZE, 1, (size_t)size - PNG_HEADER_SIZE, sink->stream);
}

bool image_write(FILE *stream, const image *picture, const char *renderer, problem *why)
{
    png_sink sink = {stream, renderer};
    return stbi_write_png_to_func(write_png, &sink, picture->width, picture->height, 4,
                                  picture->pixels, 0) ||
           FAIL_MEMORY(why);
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
