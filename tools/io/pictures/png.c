/* Writes PNG files of 8 or 16 bits, and reads back the renderer that they note. */
#include "core/color.h"
#include "core/numeric.h"
#include "core/text.h"
#include "io/image.h"
#include "io/output.h"

#include <libdeflate.h>

#include <stdlib.h>
#include <string.h>

#define COMPRESSION_LEVEL 4
#define PNG_HEADER_SIZE 33 /* the signature and the IHDR chunk */
#define COLOR_TYPE_RGBA 6
#define MAX_PIXEL_SIZE 8
#define MAX_CHUNK_SIZE (1 << 30)

static const char RENDERER_CHUNK[] = "tEXtRenderer"; /* with its zero, then the name */
static const char SRGB_CHUNK[] = "sRGB";             /* its zero is the perceptual intent */

enum {
    FILTER_SUB = 1,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH
};

static size_t stored_pixel_size(const image *picture)
{
    return picture->depth == IMAGE_8_BIT ? 4 : 8;
}

static size_t stored_row_size(const image *picture)
{
    return (size_t)picture->width * stored_pixel_size(picture);
}

/* Big-endian, and encoded if it is linear. */
static void store_row(const image *picture, size_t y, uint8_t *row)
{
    size_t first = y * (size_t)picture->width;
    if (picture->depth == IMAGE_8_BIT) {
        memcpy(row, picture->pixels[first], stored_row_size(picture));
        return;
    }
    for (size_t i = 0; i < 4 * (size_t)picture->width; i++) {
        float value = clamp_float(image_sample(picture, first + i / 4, (int)(i % 4)), 0, 1);
        bool is_linear = picture->depth == IMAGE_FLOAT && i % 4 < 3;
        long level = lroundf(65535 * (is_linear ? tarn_srgb_encode(value) : value));
        row[2 * i] = (uint8_t)(level >> 8);
        row[2 * i + 1] = (uint8_t)level;
    }
}

static inline int predict(int filter, int left, int above, int corner)
{
    if (filter != FILTER_PAETH)
        return filter == FILTER_SUB ? left : filter == FILTER_UP ? above : (left + above) / 2;
    int to_left = abs(above - corner);
    int to_above = abs(left - corner);
    int to_corner = abs(left + above - 2 * corner);
    int nearer = to_above <= to_corner ? above : corner;
    return to_left <= min_int(to_above, to_corner) ? left : nearer;
}

/* A pixel of zeros stands before each of the two rows. Returns the sum of the residuals' sizes. */
static int filter_row(const image *picture, int filter, const uint8_t *row, const uint8_t *above,
                      uint8_t *restrict filtered)
{
    const uint8_t *left = row - stored_pixel_size(picture);
    const uint8_t *corner = above - stored_pixel_size(picture);
    int sum = 0;
    *filtered++ = (uint8_t)filter;
    for (size_t i = 0, size = stored_row_size(picture); i < size; i++) {
        filtered[i] = (uint8_t)(row[i] - predict(filter, left[i], above[i], corner[i]));
        sum += abs((int8_t)filtered[i]);
    }
    return sum;
}

/* Each row gets the filter with the least sum, as the PNG specification suggests. Free it. */
static uint8_t *filter_rows(const image *picture)
{
    size_t size = stored_row_size(picture);
    size_t padded = MAX_PIXEL_SIZE + size;
    uint8_t *rows = calloc(3, padded);
    uint8_t *filtered = rows ? malloc((size + 1) * (size_t)picture->height) : NULL;
    for (size_t y = 0; filtered && y < (size_t)picture->height; y++) {
        uint8_t *row = rows + MAX_PIXEL_SIZE + y % 2 * padded;
        const uint8_t *above = rows + MAX_PIXEL_SIZE + (y + 1) % 2 * padded;
        uint8_t *trial = rows + 2 * padded;
        store_row(picture, y, row);
        for (int filter = FILTER_SUB, least = INT32_MAX; filter <= FILTER_PAETH; filter++) {
            int sum = filter_row(picture, filter, row, above, trial);
            if (sum < least)
                memcpy(filtered + y * (size + 1), trial, size + 1);
            least = min_int(least, sum);
        }
    }
    free(rows);
    return filtered;
}

/* The zlib stream of the filtered rows. It has no bytes if there is no memory. */
static file_bytes compress_rows(const image *picture)
{
    size_t size = (stored_row_size(picture) + 1) * (size_t)picture->height;
    uint8_t *filtered = filter_rows(picture);
    struct libdeflate_compressor *compressor =
        filtered ? libdeflate_alloc_compressor(COMPRESSION_LEVEL) : NULL;
    size_t bound = compressor ? libdeflate_zlib_compress_bound(compressor, size) : 0;
    file_bytes packed = {compressor ? malloc(bound) : NULL, 0};
    if (packed.bytes)
        packed.size = libdeflate_zlib_compress(compressor, filtered, size, packed.bytes, bound);
    libdeflate_free_compressor(compressor);
    free(filtered);
    return packed;
}

static void store_big_endian(char bytes[4], uint32_t value)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (char)(value >> (24 - 8 * i) & 0xff);
}

/* `start` is the chunk's type and the start of its data. */
static void append_chunk(text_buffer *file, const char *start, size_t start_size, const char *rest,
                         size_t rest_size)
{
    char number[4];
    store_big_endian(number, (uint32_t)(start_size - 4 + rest_size));
    tarn_text_append(file, number, sizeof number);
    tarn_text_append(file, start, start_size);
    tarn_text_append(file, rest, rest_size);
    store_big_endian(number,
                     libdeflate_crc32(libdeflate_crc32(0, start, start_size), rest, rest_size));
    tarn_text_append(file, number, sizeof number);
}

bool image_encode(const image *picture, const char *renderer, file_bytes *png, problem *why)
{
    file_bytes packed = compress_rows(picture);
    if (!packed.bytes)
        return FAIL_MEMORY(why);
    char header[13] = {[8] = (char)(2 * stored_pixel_size(picture)), [9] = COLOR_TYPE_RGBA};
    store_big_endian(header, (uint32_t)picture->width);
    store_big_endian(header + 4, (uint32_t)picture->height);

    text_buffer file = {0};
    tarn_text_append(&file, "\x89PNG\r\n\x1a\n", 8);
    append_chunk(&file, "IHDR", 4, header, sizeof header);
    if (renderer)
        append_chunk(&file, RENDERER_CHUNK, sizeof RENDERER_CHUNK, renderer, strlen(renderer));
    append_chunk(&file, SRGB_CHUNK, sizeof SRGB_CHUNK, "", 0);
    for (size_t done = 0; done < packed.size; done += MAX_CHUNK_SIZE) {
        size_t left = packed.size - done;
        append_chunk(&file, "IDAT", 4, packed.bytes + done,
                     left < MAX_CHUNK_SIZE ? left : MAX_CHUNK_SIZE);
    }
    append_chunk(&file, "IEND", 4, "", 0);
    free(packed.bytes);
    if (file.failed) {
        free(file.chars);
        return FAIL_MEMORY(why);
    }
    *png = (file_bytes){file.chars, file.length};
    return true;
}

bool image_save(const char *path, const image *picture, const char *renderer, problem *why)
{
    file_bytes png = {0};
    bool ok = image_encode(picture, renderer, &png, why) && output_write(path, &png, why);
    free(png.bytes);
    return ok;
}

void image_read_renderer(const char *path, char *renderer, size_t capacity)
{
    unsigned char head[PNG_HEADER_SIZE + 4 + sizeof RENDERER_CHUNK + 256] = {0};
    FILE *stream = os_open_to_read(path);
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
