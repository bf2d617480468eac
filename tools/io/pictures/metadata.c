#include "io/pictures/metadata.h"

#include "core/text.h"

#include <libdeflate.h>

#include <stdlib.h>
#include <string.h>

#define MARKER_EXIF 0xe1
#define MARKER_ICC 0xe2
#define MARKER_SCAN 0xda
#define TAG_ORIENTATION 0x0112
#define ENTRY_SIZE 12
#define MAX_PROFILE_SIZE (16 << 20) /* about the most that a JPEG can hold */

static const char PNG_SIGNATURE[] = "\x89PNG\r\n\x1a\n";
static const char EXIF_PREFIX[] = "Exif\0";
static const char ICC_PREFIX[] = "ICC_PROFILE"; /* then the part's number, and the count of parts */

typedef struct span {
    const uint8_t *bytes;
    size_t size;
    bool little_endian;
} span;

/* 0 if it lies outside. */
static size_t number_at(span data, size_t offset, size_t length)
{
    size_t value = 0;
    for (size_t i = 0; i < length && offset < data.size && length <= data.size - offset; i++)
        value = value << 8 | data.bytes[offset + (data.little_endian ? length - 1 - i : i)];
    return value;
}

static bool starts_with(span data, const char *prefix, size_t length)
{
    return data.size >= length && memcmp(data.bytes, prefix, length) == 0;
}

static span skip(span data, size_t count)
{
    count = count < data.size ? count : data.size;
    return (span){data.bytes + count, data.size - count, false};
}

int exif_orientation(const uint8_t *exif, size_t size)
{
    span tiff = {exif, size, false};
    if (starts_with(tiff, EXIF_PREFIX, sizeof EXIF_PREFIX))
        tiff = skip(tiff, sizeof EXIF_PREFIX);
    tiff.little_endian = starts_with(tiff, "II", 2);
    size_t directory = number_at(tiff, 4, 4);
    for (size_t i = 0; i < number_at(tiff, directory, 2); i++) {
        size_t entry = directory + 2 + i * ENTRY_SIZE;
        if (entry >= tiff.size)
            break;
        size_t value = number_at(tiff, entry + 8, 2);
        if (number_at(tiff, entry, 2) == TAG_ORIENTATION && value >= 1 && value <= 8)
            return (int)value;
    }
    return 1;
}

static bool read_jpeg(span rest, int *orientation, file_bytes *profile)
{
    span parts[256] = {{0}};
    bool has_exif = false;
    while (number_at(rest, 0, 1) == 0xff) {
        size_t marker = number_at(rest, 1, 1);
        size_t length = number_at(rest, 2, 2);
        if (marker == 0xff) { /* a fill byte */
            rest = skip(rest, 1);
            continue;
        }
        if (marker == MARKER_SCAN || length < 2 || 2 + length > rest.size)
            break;
        span data = {rest.bytes + 4, length - 2, false};
        if (marker == MARKER_EXIF && !has_exif &&
            starts_with(data, EXIF_PREFIX, sizeof EXIF_PREFIX)) {
            has_exif = true;
            *orientation = exif_orientation(data.bytes, data.size);
        }
        if (marker == MARKER_ICC && starts_with(data, ICC_PREFIX, sizeof ICC_PREFIX))
            parts[number_at(data, sizeof ICC_PREFIX, 1)] = skip(data, sizeof ICC_PREFIX + 2);
        rest = skip(rest, 2 + length);
    }

    text_buffer joined = {0};
    for (int i = 0; i < 256; i++) {
        if (parts[i].bytes)
            tarn_text_append(&joined, (const char *)parts[i].bytes, parts[i].size);
    }
    *profile = (file_bytes){joined.chars, joined.length};
    return !joined.failed;
}

/* The chunk holds a name and its zero, a compression method, and a zlib stream. */
static bool inflate_profile(span chunk, file_bytes *profile)
{
    span packed = skip(chunk, strnlen((const char *)chunk.bytes, chunk.size) + 2);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    *profile = (file_bytes){inflater ? malloc(MAX_PROFILE_SIZE) : NULL, 0};
    if (profile->bytes &&
        libdeflate_zlib_decompress(inflater, packed.bytes, packed.size, profile->bytes,
                                   MAX_PROFILE_SIZE, &profile->size) != LIBDEFLATE_SUCCESS)
        profile->size = 0;
    libdeflate_free_decompressor(inflater);
    return profile->bytes != NULL;
}

/* Each chunk is a length, a type, the data and a checksum. */
static bool read_png(span rest, int *orientation, file_bytes *profile)
{
    while (rest.size >= 12 && number_at(rest, 0, 4) <= rest.size - 12) {
        span type = skip(rest, 4);
        span data = {rest.bytes + 8, number_at(rest, 0, 4), false};
        if (starts_with(type, "eXIf", 4))
            *orientation = exif_orientation(data.bytes, data.size);
        if (starts_with(type, "iCCP", 4) && !profile->bytes && !inflate_profile(data, profile))
            return false;
        rest = skip(rest, 12 + data.size);
    }
    return true;
}

bool metadata_read(const file_bytes *file, int *orientation, file_bytes *profile)
{
    span all = {(const uint8_t *)file->bytes, file->size, false};
    if (starts_with(all, "\xff\xd8", 2))
        return read_jpeg(skip(all, 2), orientation, profile);
    return !starts_with(all, PNG_SIGNATURE, 8) || read_png(skip(all, 8), orientation, profile);
}
