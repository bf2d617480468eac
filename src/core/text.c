#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Makes room for `length` more characters and the terminator. */
static bool reserve(text_buffer *text, size_t length)
{
    size_t needed = text->length + length + 1;
    if (!text->failed && needed > text->capacity) {
        char *grown = realloc(text->chars, 2 * needed);
        text->failed = !grown;
        if (grown) {
            text->chars = grown;
            text->capacity = 2 * needed;
        }
    }
    return !text->failed;
}

void tarn_text_append(text_buffer *text, const char *chars, size_t length)
{
    if (!reserve(text, length))
        return;
    memcpy(text->chars + text->length, chars, length);
    text->length += length;
    text->chars[text->length] = '\0';
}

void tarn_text_format(text_buffer *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !reserve(text, (size_t)length))
        return;

    va_start(arguments, format);
    vsnprintf(text->chars + text->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->length += (size_t)length;
}

void tarn_list_names(const char *const *names, char *text, size_t capacity)
{
    text[0] = '\0';
    for (int i = 0; names[i]; i++) {
        size_t used = strlen(text);
        const char *separator = names[i + 1] ? ", " : " or ";
        snprintf(text + used, capacity - used, "%s%s", i ? separator : "", names[i]);
    }
}
