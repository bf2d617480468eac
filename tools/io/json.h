/* Jansson values for what JSON cannot hold as it is. Each is NULL if there is no memory. */
#ifndef TARN_IO_JSON_H
#define TARN_IO_JSON_H

#include <jansson.h>

/* A string, with '?' for each byte that is not UTF-8. */
json_t *json_from_text(const char *text);

/* An integer if `value` is whole, and null if it is not finite. */
json_t *json_from_number(double value);

#endif
