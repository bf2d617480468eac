#include "core/decimal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_NUMBER_LENGTH 399

/* The locale's decimal point, which may take several bytes. localeconv is not thread-safe. */
static decimal_text locale_point(void)
{
    char half[sizeof(decimal_text)];
    int length = snprintf(half, sizeof half, "%.1f", 0.5);
    decimal_text point = {0};
    memcpy(point.chars, half + 1, (size_t)length - 2);
    return point;
}

decimal_text tarn_decimal_format(double number, int digits)
{
    decimal_text text;
    snprintf(text.chars, sizeof text.chars, "%.*g", digits, number);
    decimal_text point = locale_point();
    char *found = strstr(text.chars, point.chars);
    if (found) {
        const char *fraction = found + strlen(point.chars);
        memmove(found + 1, fraction, strlen(fraction) + 1);
        *found = '.';
    }
    return text;
}

const char *tarn_decimal_parse(const char *text, double *number)
{
    size_t length = strspn(text, DECIMAL_DIGITS "+-.eE");
    if (length > MAX_NUMBER_LENGTH)
        return NULL;
    size_t whole = strspn(text, DECIMAL_DIGITS "+-eE");
    decimal_text point = locale_point();
    char copy[MAX_NUMBER_LENGTH + sizeof point];
    snprintf(copy, sizeof copy, "%.*s", (int)whole, text);
    if (text[whole] == '.')
        snprintf(copy + whole, sizeof copy - whole, "%s%.*s", point.chars,
                 (int)strspn(text + whole + 1, DECIMAL_DIGITS "+-eE"), text + whole + 1);

    char *end = NULL;
    *number = strtod(copy, &end);
    size_t used = (size_t)(end - copy);
    if (used > whole)
        used -= strlen(point.chars) - 1;
    return used ? text + used : NULL;
}
