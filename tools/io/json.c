#include "io/json.h"

#include "io/utf8.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define MAX_EXACT_INTEGER 0x1p53

json_t *json_from_text(const char *text)
{
    char *copy = strdup(text);
    if (!copy)
        return NULL;
    utf8_repair(copy);
    json_t *string = json_string(copy);
    free(copy);
    return string;
}

json_t *json_from_number(double value)
{
    if (!isfinite(value))
        return json_null();
    bool is_whole = value == floor(value) && fabs(value) <= MAX_EXACT_INTEGER;
    return is_whole ? json_integer((json_int_t)value) : json_real(value);
}
