/* TIFF, through libtiff. Its RGBA interface has only 8 bits and premultiplies, so plain grey and
 * RGB samples are read directly, and that interface takes the rest: palettes, YCbCr and CMYK. */
#include "io/pictures/decoder.h"

#include <tiffio.h>

#include <stdlib.h>
#include <string.h>

#define MAX_SAMPLES 8 /* in a pixel */

typedef struct tiff_layout {
    uint32_t width, height;
    uint32_t block_width, block_height; /* of a tile or a strip */
    uint16_t bits, samples, format, photometric, planar, orientation;
    uint16_t extra_count, *extras;
} tiff_layout;

/* libtiff skips a tag that lies past the end, such as the palette, so the stream notes that. */
typedef struct stream {
    const file_bytes *file;
    toff_t position;
    bool is_cut;
} stream;

static tmsize_t read_stream(thandle_t handle, void *data, tmsize_t size)
{
    stream *source = handle;
    if (source->position > source->file->size ||
        (toff_t)size > source->file->size - source->position) {
        source->is_cut = true;
        return 0;
    }
    memcpy(data, source->file->bytes + source->position, (size_t)size);
    source->position += (toff_t)size;
    return size;
}

static toff_t stream_size(thandle_t handle)
{
    return ((const stream *)handle)->file->size;
}

static toff_t seek_stream(thandle_t handle, toff_t offset, int origin)
{
    stream *source = handle;
    source->position = offset + (origin == SEEK_CUR   ? source->position
                                 : origin == SEEK_END ? stream_size(handle)
                                                      : 0);
    return source->position;
}

static int close_stream(thandle_t handle)
{
    (void)handle;
    return 0;
}

static tiff_layout read_layout(TIFF *tiff)
{
    tiff_layout layout = {.photometric = PHOTOMETRIC_MINISBLACK};
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &layout.width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &layout.height);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &layout.photometric);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &layout.bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &layout.samples);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &layout.format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &layout.planar);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &layout.orientation);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &layout.extra_count, &layout.extras);
    if (TIFFIsTiled(tiff)) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &layout.block_width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &layout.block_height);
    } else {
        uint32_t rows = 0;
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &rows);
        layout.block_width = layout.width;
        layout.block_height = rows < layout.height ? rows : layout.height;
    }
    return layout;
}

static int color_count(const tiff_layout *layout)
{
    return layout->photometric == PHOTOMETRIC_RGB ? 3 : 1;
}

static bool is_plain(const tiff_layout *layout)
{
    return (layout->photometric == PHOTOMETRIC_RGB ||
            layout->photometric == PHOTOMETRIC_MINISBLACK) &&
           layout->samples >= color_count(layout) &&
           (layout->format == SAMPLEFORMAT_IEEEFP
                ? layout->bits == 32
                : layout->format == SAMPLEFORMAT_UINT && (layout->bits == 8 || layout->bits == 16));
}

/* Copies one of the samples of each pixel of a block into the channels that it fills. */
static void copy_sample(image *picture, const tiff_layout *layout, const char *source, int sample,
                        uint32_t left, uint32_t top)
{
    size_t size = layout->bits / 8u;
    size_t stride = layout->planar == PLANARCONFIG_CONTIG ? layout->samples * size : size;
    bool is_alpha = sample == color_count(layout);
    size_t first = is_alpha ? 3 : (size_t)sample;
    size_t last = color_count(layout) == 1 && !is_alpha ? 2 : first;
    for (size_t y = 0; y < layout->block_height && top + y < layout->height; y++) {
        char *pixel = (char *)picture->pixels + ((top + y) * layout->width + left) * 4 * size;
        for (size_t x = 0; x < layout->block_width && left + x < layout->width;
             x++, pixel += 4 * size) {
            for (size_t channel = first; channel <= last; channel++)
                memcpy(pixel + channel * size, source + (y * layout->block_width + x) * stride,
                       size);
        }
    }
}

static bool read_block(TIFF *tiff, const tiff_layout *layout, uint32_t left, uint32_t top,
                       char *block, image *picture)
{
    bool is_interleaved = layout->planar == PLANARCONFIG_CONTIG;
    /* An extra sample of no stated meaning is not alpha. */
    bool has_alpha = layout->samples > color_count(layout) && layout->extra_count > 0 &&
                     layout->extras[0] != EXTRASAMPLE_UNSPECIFIED;
    uint16_t count = (uint16_t)(color_count(layout) + has_alpha);
    for (uint16_t sample = 0; sample < count; sample++) {
        if ((sample == 0 || !is_interleaved) &&
            (TIFFIsTiled(tiff)
                 ? TIFFReadTile(tiff, block, left, top, 0, sample)
                 : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, sample), block, -1)) < 0)
            return false;
        copy_sample(picture, layout, block + (is_interleaved ? sample * layout->bits / 8 : 0),
                    sample, left, top);
    }
    return true;
}

static bool read_plain(decoding *job, TIFF *tiff, const tiff_layout *layout, problem *why)
{
    image *picture = &job->picture;
    image_depth depth = layout->bits == 8    ? IMAGE_8_BIT
                        : layout->bits == 16 ? IMAGE_16_BIT
                                             : IMAGE_FLOAT;
    if (!decoding_allocate(job, layout->width, layout->height, depth, why))
        return false;
    /* Opaque, unless the file has alpha. */
    memset(picture->pixels, 0xff, image_area(picture) * image_pixel_size(picture));
    for (size_t i = 0; depth == IMAGE_FLOAT && i < image_area(picture); i++)
        picture->pixels_float[i][3] = 1;
    job->is_premultiplied = layout->extra_count > 0 && layout->extras[0] == EXTRASAMPLE_ASSOCALPHA;

    char *block = calloc((size_t)layout->block_width * layout->block_height * layout->samples,
                         layout->bits / 8u);
    bool ok = block || FAIL_MEMORY(why);
    for (uint32_t top = 0; ok && top < layout->height; top += layout->block_height) {
        for (uint32_t left = 0; ok && left < layout->width; left += layout->block_width)
            ok = read_block(tiff, layout, left, top, block, picture) ||
                 FAIL_DAMAGED(why, job, "bad TIFF data");
    }
    free(block);
    return ok;
}

static bool read_rgba(decoding *job, TIFF *tiff, const tiff_layout *layout, problem *why)
{
    char cause[1024];
    if (!TIFFRGBAImageOK(tiff, cause))
        return FAIL(why, EXIT_INPUT, "libtiff cannot read %s: %s", job->path, cause);
    if (!decoding_allocate(job, layout->width, layout->height, IMAGE_8_BIT, why))
        return false;
    /* Asking for the file's own orientation leaves the rows as they are stored. */
    uint32_t *packed = (void *)job->picture.pixels;
    if (!TIFFReadRGBAImageOriented(tiff, layout->width, layout->height, packed, layout->orientation,
                                   1))
        return FAIL_DAMAGED(why, job, "bad TIFF data");
    for (size_t i = 0; i < image_area(&job->picture); i++) {
        uint32_t abgr = packed[i];
        for (int channel = 0; channel < 4; channel++)
            job->picture.pixels[i][channel] = (uint8_t)(abgr >> 8 * channel);
    }
    job->is_premultiplied = true;
    return true;
}

static bool read_first_page(decoding *job, TIFF *tiff, problem *why)
{
    tiff_layout layout = read_layout(tiff);
    if (layout.samples > MAX_SAMPLES)
        return FAIL(why, EXIT_INPUT, "%s has %d channels; allowed is %d", job->path, layout.samples,
                    MAX_SAMPLES);
    job->orientation = layout.orientation;
    uint32_t size = 0;
    void *profile = NULL;
    return decoding_check_size(job, layout.width, layout.height, why) &&
           decoding_check_size(job, layout.block_width, layout.block_height, why) &&
           (!TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &size, &profile) ||
            decoding_set_profile(job, profile, size, why)) &&
           (is_plain(&layout) ? read_plain : read_rgba)(job, tiff, &layout, why);
}

bool decode_tiff(decoding *job, problem *why)
{
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
    stream source = {.file = &job->file};
    TIFF *tiff = TIFFClientOpen(job->path, "rm", &source, read_stream, read_stream, seek_stream,
                                close_stream, stream_size, NULL, NULL);
    bool ok = tiff && !source.is_cut ? read_first_page(job, tiff, why)
                                     : FAIL_DAMAGED(why, job, "bad TIFF directory");
    if (tiff)
        TIFFClose(tiff);
    return ok;
}
