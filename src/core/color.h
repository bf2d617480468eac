/* sRGB conversion, and the palettes. */
#ifndef TARN_CORE_COLOR_H
#define TARN_CORE_COLOR_H

#include <tarn/tarn.h>

#define PALETTE_COUNT 6
#define PALETTE_STOPS 5

extern const char *const tarn_palette_choices[PALETTE_COUNT + 1];

typedef struct linear_color {
    float rgb[3];
} linear_color;

float tarn_srgb_decode(float encoded);
float tarn_srgb_encode(float linear);

/* An sRGB colour in linear light, times `scale`. */
linear_color tarn_linear_color(const float srgb[3], float scale);

#endif
