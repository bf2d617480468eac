#include "io/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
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
