/* Just enough of JPEG's segments and TIFF's directories to find one tag. */
#include "io/exif.h"

#include <stdbool.h>
#include <string.h>

#define MARKER_EXIF 0xe1
#define MARKER_SCAN 0xda
#define TAG_ORIENTATION 0x0112
#define ENTRY_SIZE 12

typedef struct reader {
    const uint8_t *bytes;
    size_t size;
    bool little_endian;
} reader;

/* 0 if it lies outside. */
static size_t number_at(const reader *from, size_t offset, size_t length)
{
    size_t value = 0;
    for (size_t i = 0; i < length && offset + length <= from->size; i++)
        value = value << 8 | from->bytes[offset + (from->little_endian ? length - 1 - i : i)];
    return value;
}

static int find_in_tiff(const uint8_t *bytes, size_t size)
{
    reader tiff = {bytes, size, size > 0 && bytes[0] == 'I'};
    size_t directory = number_at(&tiff, 4, 4);
    for (size_t i = 0; i < number_at(&tiff, directory, 2); i++) {
        size_t entry = directory + 2 + i * ENTRY_SIZE;
        size_t value = number_at(&tiff, entry + 8, 2);
        if (number_at(&tiff, entry, 2) == TAG_ORIENTATION && value >= 1 && value <= 8)
            return (int)value;
    }
    return 1;
}

int exif_orientation(const uint8_t *file, size_t size)
{
    reader jpeg = {file, size, false};
    if (number_at(&jpeg, 0, 2) != 0xffd8)
        return 1;
    for (size_t at = 2; number_at(&jpeg, at, 1) == 0xff;) {
        size_t marker = number_at(&jpeg, at + 1, 1);
        size_t length = number_at(&jpeg, at + 2, 2);
        if (marker == MARKER_SCAN || at + 2 + length > size)
            break;
        if (marker == MARKER_EXIF && length > 8 && memcmp(file + at + 4, "Exif\0", 6) == 0)
            return find_in_tiff(file + at + 10, length - 8);
        at += 2 + length;
    }
    return 1;
}
