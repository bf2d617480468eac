#include "io/pictures/profile.h"

#include <lcms2.h>

#include <stdlib.h>
#include <string.h>

static cmsHPROFILE open_space(const color_space *space)
{
    static const double SRGB_CURVE[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    cmsToneCurve *curve = space->gamma > 0 ? cmsBuildGamma(NULL, space->gamma)
                                           : cmsBuildParametricToneCurve(NULL, 4, SRGB_CURVE);
    if (!curve)
        return NULL;
    const double(*xy)[2] = space->primaries;
    cmsHPROFILE profile = cmsCreateRGBProfile(&(cmsCIExyY){space->white[0], space->white[1], 1},
                                              &(cmsCIExyYTRIPLE){{xy[0][0], xy[0][1], 1},
                                                                 {xy[1][0], xy[1][1], 1},
                                                                 {xy[2][0], xy[2][1], 1}},
                                              (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return profile;
}

bool profile_create(const char *path, const color_space *space, file_bytes *profile, problem *why)
{
    cmsHPROFILE opened = open_space(space);
    if (!opened)
        return FAIL(why, EXIT_INPUT, "%s has colour primaries that cannot be used", path);
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(opened, NULL, &size);
    *profile = (file_bytes){malloc(size), size};
    bool ok = profile->bytes && cmsSaveProfileToMem(opened, profile->bytes, &size);
    cmsCloseProfile(opened);
    return ok || FAIL_MEMORY(why);
}

static bool is_grey(const image *picture)
{
    for (size_t i = 0; i < image_area(picture); i++) {
        float green = image_sample(picture, i, 1);
        if (image_sample(picture, i, 0) != green || image_sample(picture, i, 2) != green)
            return false;
    }
    return true;
}

/* NULL if the profile is damaged, or is not for the picture's channels. */
static cmsHTRANSFORM create_transform(const image *picture)
{
    static const cmsUInt32Number RGBA[] = {TYPE_RGBA_8, TYPE_RGBA_16, TYPE_RGBA_FLT};
    cmsHPROFILE source =
        cmsOpenProfileFromMem(picture->profile, (cmsUInt32Number)picture->profile_size);
    if (!source)
        return NULL;
    cmsUInt32Number output = RGBA[picture->depth];
    cmsUInt32Number input = output;
    if (cmsGetColorSpace(source) == cmsSigGrayData && is_grey(picture))
        input = COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | BYTES_SH(T_BYTES(output)) |
                FLOAT_SH(T_FLOAT(output));

    color_space srgb = SRGB_SPACE;
    srgb.gamma = picture->depth == IMAGE_FLOAT ? 1 : 0;
    cmsHPROFILE target = open_space(&srgb);
    /* Optimising any other input samples it on a coarse grid, which is several levels out. */
    cmsUInt32Number flags = input == TYPE_RGBA_8 ? 0 : cmsFLAGS_NOOPTIMIZE;
    cmsHTRANSFORM transform =
        target ? cmsCreateTransform(source, input, target, output, INTENT_PERCEPTUAL, flags) : NULL;
    if (target)
        cmsCloseProfile(target);
    cmsCloseProfile(source);
    return transform;
}

bool profile_check(const char *path, image *picture, problem *why)
{
    (void)why;
    cmsHTRANSFORM transform = create_transform(picture);
    if (transform) {
        cmsDeleteTransform(transform);
        return true;
    }
    problem_warn("the colour profile of %s is damaged, or neither RGB nor grey; reading it as sRGB",
                 path);
    picture->profile = NULL;
    picture->profile_size = 0;
    return true;
}

bool image_convert_to_srgb(const image *picture, image *converted, problem *why)
{
    size_t size = image_area(picture) * image_pixel_size(picture);
    cmsHTRANSFORM transform = create_transform(picture);
    *converted = (image){.width = picture->width,
                         .height = picture->height,
                         .pixels = transform ? malloc(size) : NULL,
                         .depth = picture->depth};
    if (converted->pixels) {
        memcpy(converted->pixels, picture->pixels, size); /* for the alpha */
        cmsDoTransform(transform, picture->pixels, converted->pixels,
                       (cmsUInt32Number)image_area(picture));
    }
    if (transform)
        cmsDeleteTransform(transform);
    return converted->pixels || FAIL_MEMORY(why);
}
