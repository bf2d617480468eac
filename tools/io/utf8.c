#include "io/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void utf8_repair(char *text)
{
    /* The conversion stops at an invalid byte. UTF-16 also rules out codes past U+10FFFF. */
    iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
    if ((intptr_t)converter == -1)
        return;
    for (size_t left = strlen(text); left > 0;) {
        char discarded[256];
        char *output = discarded;
        size_t capacity = sizeof discarded;
        if (iconv(converter, &text, &left, &output, &capacity) == (size_t)-1 && errno != E2BIG)
            *text = '?';
    }
    iconv_close(converter);
}

/* Returns false if the bytes are not text in that encoding, or there is no memory. */
static bool convert_to_utf8(file_bytes *file, const char *encoding)
{
    size_t unread = file->size;
    size_t space = 3 * file->size;
    char *text = malloc(space + 1);
    char *from = file->bytes;
    char *to = text;
    iconv_t converter = iconv_open("UTF-8", encoding);
    bool ok = text && iconv(converter, &from, &unread, &to, &space) != (size_t)-1;
    iconv_close(converter);
    free(ok ? file->bytes : text);
    if (ok) {
        *to = '\0';
        *file = (file_bytes){text, (size_t)(to - text)};
    }
    return ok;
}

bool utf8_decode(const char *name, file_bytes *file, problem *why)
{
    unsigned char first = (unsigned char)file->bytes[0];
    unsigned char second = file->size >= 2 ? (unsigned char)file->bytes[1] : first;
    bool is_little = (first == 0xff && second == 0xfe) || (first && !second);
    if (is_little || (first == 0xfe && second == 0xff) || (!first && second))
        return convert_to_utf8(file, is_little ? "UTF-16LE" : "UTF-16BE") ||
               FAIL(why, EXIT_INPUT, "%s is not a text file: it starts as UTF-16, and is not",
                    name);
    return convert_to_utf8(file, "UTF-8") || convert_to_utf8(file, "ISO-8859-1") ||
           FAIL_MEMORY(why);
}
