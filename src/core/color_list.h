/* A host's own palette. */
#ifndef TARN_CORE_COLOR_LIST_H
#define TARN_CORE_COLOR_LIST_H

#include <tarn/tarn.h>

#define MAX_LISTED_COLORS 16

typedef struct color_list {
    int count;
    float srgb[MAX_LISTED_COLORS][3];
} color_list;

/* Checks and copies `count` colours. A failure leaves `list` as it was. */
tarn_status tarn_color_list_import(const float *colors, int count, color_list *list,
                                   tarn_error *error);

/* Colour number `index`, which wraps, and blends toward the next if it is not whole. The list must
 * not be empty. */
void tarn_color_list_at(const color_list *list, double index, float srgb[3]);

#endif
