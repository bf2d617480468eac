/* In place of profile.c, for a build without Little CMS: only sRGB is read. */
#include "io/pictures/profile.h"

#include <string.h>

static bool refuse(const char *path, problem *why)
{
    return FAIL(why, EXIT_MACHINE,
                "%s has a colour profile, and this tarn was built without liblcms2-dev", path);
}

bool profile_create(const char *path, const color_space *space, file_bytes *profile, problem *why)
{
    (void)space;
    (void)profile;
    return refuse(path, why);
}

/* Cameras and editors embed the standard sRGB profile, which is known by its description. */
bool profile_check(const char *path, image *picture, problem *why)
{
    static const char SRGB[] = "sRGB IEC61966-2.1";
    for (size_t i = 0; i + sizeof SRGB <= picture->profile_size; i++) {
        if (memcmp((const char *)picture->profile + i, SRGB, sizeof SRGB) == 0) {
            picture->profile = NULL;
            picture->profile_size = 0;
            return true;
        }
    }
    return refuse(path, why);
}

bool image_convert_to_srgb(const image *picture, image *converted, problem *why)
{
    (void)picture;
    *converted = (image){0};
    return refuse("a picture", why);
}
