/* ICC profiles. profile.c uses Little CMS, and no_profile.c stands in for a build without it. Each
 * also has image_convert_to_srgb. `path` is for messages. */
#ifndef TARN_IO_PICTURES_PROFILE_H
#define TARN_IO_PICTURES_PROFILE_H

#include "io/files.h"
#include "io/image.h"

typedef struct color_space {
    double white[2], primaries[3][2]; /* CIE xy */
    double gamma;                     /* 0 for sRGB's curve */
} color_space;

#define SRGB_SPACE ((color_space){{0.3127, 0.329}, {{0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}}, 0})

bool profile_create(const char *path, const color_space *space, file_bytes *profile, problem *why);

/* Drops the picture's profile if it is not to be applied. */
bool profile_check(const char *path, image *picture, problem *why);

#endif
