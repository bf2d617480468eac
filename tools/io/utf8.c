#include "io/utf8.h"

#include <stdint.h>
#include <stdlib.h>

#define LAST_CODE 0x10ffff

static bool is_surrogate(uint32_t code)
{
    return code >= 0xd800 && code < 0xe000;
}

/* The bytes of the character at `text`, or 0 if it is not valid. A zero byte ends the text. */
static size_t character_length(const char *text)
{
    static const uint32_t FIRST_CODES[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return bytes[0] < 0x80;
    size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    return code >= FIRST_CODES[length] && code <= LAST_CODE && !is_surrogate(code) ? length : 0;
}

void utf8_repair(char *text)
{
    for (; *text; text += character_length(text)) {
        if (character_length(text) == 0)
            *text = '?';
    }
}

static bool is_utf8(const file_bytes *file)
{
    size_t length = 1;
    for (size_t i = 0; i < file->size && length > 0; i += length)
        length = character_length(file->bytes + i);
    return length > 0;
}

/* Returns the end of what it wrote. */
static char *write_character(char *text, uint32_t code)
{
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *text++ = (char)(more ? 0xff80u >> more | code >> 6 * more : code);
    while (more-- > 0)
        *text++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return text;
}

static char *convert_latin_1(const file_bytes *file, char *text)
{
    for (size_t i = 0; i < file->size; i++)
        text = write_character(text, (unsigned char)file->bytes[i]);
    return text;
}

static uint32_t utf16_unit(const file_bytes *file, size_t offset, bool is_little)
{
    const unsigned char *bytes = (const unsigned char *)file->bytes + offset;
    return offset + 2 <= file->size ? (uint32_t)bytes[is_little] << 8 | bytes[!is_little] : 0;
}

/* Returns the end of the text, or NULL if the bytes are not UTF-16. */
static char *convert_utf16(const file_bytes *file, bool is_little, char *text)
{
    for (size_t i = 0; i < file->size; i += 2) {
        uint32_t code = utf16_unit(file, i, is_little);
        if (is_surrogate(code)) {
            uint32_t low = utf16_unit(file, i += 2, is_little);
            if (code >= 0xdc00 || low < 0xdc00 || !is_surrogate(low))
                return NULL;
            code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
        }
        text = write_character(text, code);
    }
    return file->size % 2 == 0 ? text : NULL;
}

bool utf8_decode(const char *name, file_bytes *file, problem *why)
{
    unsigned char first = (unsigned char)file->bytes[0];
    unsigned char second = file->size >= 2 ? (unsigned char)file->bytes[1] : first;
    bool is_little = (first == 0xff && second == 0xfe) || (first && !second);
    bool is_utf16 = is_little || (first == 0xfe && second == 0xff) || (!first && second);
    if (!is_utf16 && is_utf8(file))
        return true;

    char *text = malloc(2 * file->size + 1);
    if (!text)
        return FAIL_MEMORY(why);
    char *end = is_utf16 ? convert_utf16(file, is_little, text) : convert_latin_1(file, text);
    if (!end) {
        free(text);
        return FAIL(why, EXIT_INPUT, "%s is not a text file: it starts as UTF-16, and is not",
                    name);
    }
    *end = '\0';
    free(file->bytes);
    *file = (file_bytes){text, (size_t)(end - text)};
    return true;
}
