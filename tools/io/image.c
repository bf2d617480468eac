/* Loading a picture: chooses its decoder, and applies what is the same for every format. */
#include "io/image.h"

#include "core/numeric.h"
#include "io/pictures/decoder.h"
#include "io/pictures/profile.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

typedef struct image_format {
    const char *name, *package;
    size_t offset; /* of the signature */
    const char *signatures[2];
    decoder *decode; /* NULL if the build has no such package */
} image_format;

/* The formats that are not stb's. */
static const image_format FORMATS[] = {
    {"WebP", "libwebp-dev", 8, {"WEBP", "WEBP"}, TARN_WEBP ? decode_webp : NULL},
    {"HEIC or AVIF", "libheif-dev", 4, {"ftyp", "ftyp"}, TARN_HEIF ? decode_heif : NULL},
    {"TIFF", "libtiff-dev", 0, {"II", "MM"}, TARN_TIFF ? decode_tiff : NULL},
};

bool image_has_extension(const char *path)
{
    static const char *const EXTENSIONS[] = {".png",  ".jpg", ".jpeg", ".jfif", ".bmp",  ".gif",
                                             ".tga",  ".hdr", ".webp", ".heic", ".heif", ".hif",
                                             ".avif", ".tif", ".tiff", NULL};
    return path_ends_with_any(path, EXTENSIONS);
}

static bool allocate_pixels(image *picture, problem *why)
{
    picture->pixels = malloc(image_area(picture) * image_pixel_size(picture));
    return picture->pixels || FAIL_MEMORY(why);
}

bool image_allocate(image *picture, int width, int height, problem *why)
{
    *picture = (image){.width = width, .height = height};
    return allocate_pixels(picture, why);
}

bool decoding_check_size(const decoding *job, int64_t width, int64_t height, problem *why)
{
    if (job->is_panorama && width > MAX_PANORAMA_WIDTH)
        return FAIL(why, EXIT_INPUT, "%s is %lld pixels wide; an environment may be at most %d",
                    job->path, (long long)width, MAX_PANORAMA_WIDTH);
    return (width > 0 && height > 0 && width <= MAX_IMAGE_SIDE && height <= MAX_IMAGE_SIDE &&
            width * height <= MAX_IMAGE_PIXELS) ||
           FAIL(why, EXIT_INPUT, "%s is %lldx%lld; allowed is %d a side and %d megapixels",
                job->path, (long long)width, (long long)height, MAX_IMAGE_SIDE,
                MAX_IMAGE_PIXELS >> 20);
}

bool decoding_allocate(decoding *job, int64_t width, int64_t height, image_depth depth,
                       problem *why)
{
    if (!decoding_check_size(job, width, height, why))
        return false;
    job->picture = (image){.width = (int)width, .height = (int)height, .depth = depth};
    return allocate_pixels(&job->picture, why);
}

bool decoding_set_profile(decoding *job, const void *profile, size_t size, problem *why)
{
    job->profile = (file_bytes){malloc(size + 1), size};
    if (!job->profile.bytes)
        return FAIL_MEMORY(why);
    memcpy(job->profile.bytes, profile, size);
    return true;
}

static bool has_signature(const file_bytes *file, const image_format *format)
{
    size_t length = strlen(format->signatures[0]);
    return file->size >= format->offset + length &&
           (memcmp(file->bytes + format->offset, format->signatures[0], length) == 0 ||
            memcmp(file->bytes + format->offset, format->signatures[1], length) == 0);
}

static bool decode(decoding *job, problem *why)
{
    for (const image_format *format = FORMATS; format < FORMATS + COUNT_OF(FORMATS); format++) {
        if (has_signature(&job->file, format))
            return format->decode
                       ? format->decode(job, why)
                       : FAIL(why, EXIT_MACHINE, "%s is %s, and this tarn was built without %s",
                              job->path, format->name, format->package);
    }
    return decode_stb(job, why);
}

static void unpremultiply(image *picture)
{
    for (size_t i = 0; i < image_area(picture); i++) {
        float alpha = image_sample(picture, i, 3);
        for (int channel = 0; channel < 3 && alpha > 0 && alpha < 1; channel++) {
            float value = image_sample(picture, i, channel) / alpha;
            if (picture->depth == IMAGE_8_BIT)
                picture->pixels[i][channel] = (uint8_t)lroundf(255 * fminf(value, 1));
            else if (picture->depth == IMAGE_16_BIT)
                picture->pixels_16[i][channel] = (uint16_t)lroundf(65535 * fminf(value, 1));
            else
                picture->pixels_float[i][channel] = value;
        }
    }
}

static void make_finite(image *picture)
{
    for (size_t i = 0; i < image_area(picture); i++) {
        for (float *value = picture->pixels_float[i]; value < picture->pixels_float[i] + 4; value++)
            *value = isnan(*value) ? 0 : clamp_float(*value, -FLT_MAX, FLT_MAX);
    }
}

/* EXIF's orientations 5 to 8 swap the axes, and the rest of each says which are reversed. */
static bool apply_orientation(image *picture, int orientation, problem *why)
{
    bool swapped = orientation >= 5;
    bool reverse_x = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    bool reverse_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    image stored = *picture;
    size_t size = image_pixel_size(picture);
    picture->width = swapped ? stored.height : stored.width;
    picture->height = swapped ? stored.width : stored.height;
    bool ok = allocate_pixels(picture, why);
    for (size_t i = 0; ok && i < image_area(&stored); i++) {
        size_t x = i % (size_t)stored.width;
        size_t y = i / (size_t)stored.width;
        x = reverse_x ? (size_t)stored.width - 1 - x : x;
        y = reverse_y ? (size_t)stored.height - 1 - y : y;
        size_t place = swapped ? x * (size_t)picture->width + y : y * (size_t)picture->width + x;
        memcpy((char *)picture->pixels + place * size, (char *)stored.pixels + i * size, size);
    }
    free(stored.pixels);
    return ok;
}

static bool attach_profile(image *picture, const file_bytes *profile, problem *why)
{
    size_t size = image_area(picture) * image_pixel_size(picture);
    char *grown = realloc(picture->pixels, size + profile->size);
    if (!grown)
        return FAIL_MEMORY(why);
    picture->pixels = (void *)grown;
    picture->profile = memcpy(grown + size, profile->bytes, profile->size);
    picture->profile_size = profile->size;
    return true;
}

static bool finish(decoding *job, problem *why)
{
    image *picture = &job->picture;
    if (job->is_premultiplied)
        unpremultiply(picture);
    if (picture->depth == IMAGE_FLOAT)
        make_finite(picture);
    return (job->orientation <= 1 || apply_orientation(picture, job->orientation, why)) &&
           (!job->profile.bytes || (attach_profile(picture, &job->profile, why) &&
                                    profile_check(job->path, picture, why)));
}

static bool run_decoding(decoding job, image *picture, problem *why)
{
    bool ok = decode(&job, why) && finish(&job, why);
    free(job.profile.bytes);
    if (!ok)
        free(job.picture.pixels);
    *picture = ok ? job.picture : (image){0};
    return ok;
}

bool image_decode(const char *name, file_bytes file, image *picture, problem *why)
{
    return run_decoding((decoding){.path = name, .file = file}, picture, why);
}

static bool read_and_decode(decoding job, image *picture, problem *why)
{
    *picture = (image){0};
    bool ok =
        file_read(job.path, MAX_IMAGE_FILE, &job.file, why) && run_decoding(job, picture, why);
    free(job.file.bytes);
    return ok;
}

bool image_load(const char *path, image *picture, problem *why)
{
    return read_and_decode((decoding){.path = path}, picture, why);
}

bool image_load_panorama(const char *path, image *picture, problem *why)
{
    return read_and_decode((decoding){.path = path, .is_panorama = true}, picture, why);
}
