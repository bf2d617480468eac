/* Building strings. */
#ifndef TARN_CORE_TEXT_H
#define TARN_CORE_TEXT_H

#include "core/error.h"

#include <stdbool.h>

/* A string that grows. After a failed allocation it stays failed, so check once at the end. */
typedef struct text_buffer {
    char *chars; /* free it */
    size_t length, capacity;
    bool failed;
} text_buffer;

void tarn_text_append(text_buffer *text, const char *chars, size_t length);
void tarn_text_format(text_buffer *text, const char *format, ...) PRINTF_LIKE(2, 3);

/* Writes a list that ends in NULL as "a, b or c", cut to fit. */
void tarn_list_names(const char *const *names, char *text, size_t capacity);

#endif
