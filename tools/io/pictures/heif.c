/* HEIC and AVIF, through libheif, which turns them upright itself. */
#include "io/pictures/decoder.h"
#include "io/pictures/profile.h"

#include <libheif/heif.h>

#include <stdlib.h>
#include <string.h>

static bool check(const decoding *job, struct heif_error error, problem *why)
{
    if (error.code == heif_error_Unsupported_feature ||
        error.code == heif_error_Unsupported_filetype)
        return FAIL(why, EXIT_INPUT, "libheif cannot read %s: %s", job->path, error.message);
    return error.code == heif_error_Ok || FAIL_DAMAGED(why, job, error.message);
}

/* An nclx box names its primaries and its transfer function by the codes of ITU-T H.273. Viewers
 * take the transfer functions of SDR video for sRGB's, and so does this. */
static bool convert_nclx(decoding *job, const struct heif_color_profile_nclx *nclx, problem *why)
{
    color_space space = {.white = {nclx->color_primary_white_x, nclx->color_primary_white_y},
                         .primaries = {{nclx->color_primary_red_x, nclx->color_primary_red_y},
                                       {nclx->color_primary_green_x, nclx->color_primary_green_y},
                                       {nclx->color_primary_blue_x, nclx->color_primary_blue_y}}};
    if (nclx->color_primaries == heif_color_primaries_ITU_R_BT_709_5 || space.white[1] == 0)
        space = SRGB_SPACE;
    switch (nclx->transfer_characteristics) {
    case heif_transfer_characteristic_ITU_R_BT_2100_0_PQ:
    case heif_transfer_characteristic_ITU_R_BT_2100_0_HLG:
        return FAIL(why, EXIT_INPUT,
                    "%s is PQ or HLG, which cannot be read; export it as SDR or as .hdr",
                    job->path);
    case heif_transfer_characteristic_linear:
        space.gamma = 1;
        break;
    case heif_transfer_characteristic_ITU_R_BT_470_6_System_M:
        space.gamma = 2.2;
        break;
    case heif_transfer_characteristic_ITU_R_BT_470_6_System_B_G:
        space.gamma = 2.8;
        break;
    default:
        if (space.primaries[0][0] == SRGB_SPACE.primaries[0][0])
            return true;
    }
    return profile_create(job->path, &space, &job->profile, why);
}

static bool read_profile(decoding *job, const struct heif_image_handle *handle, problem *why)
{
    size_t size = heif_image_handle_get_raw_color_profile_size(handle);
    if (size > 0) {
        job->profile = (file_bytes){malloc(size), size};
        return (job->profile.bytes || FAIL_MEMORY(why)) &&
               check(job, heif_image_handle_get_raw_color_profile(handle, job->profile.bytes), why);
    }
    struct heif_color_profile_nclx *nclx = NULL;
    if (heif_image_handle_get_nclx_color_profile(handle, &nclx).code != heif_error_Ok)
        return true;
    bool ok = convert_nclx(job, nclx, why);
    heif_nclx_color_profile_free(nclx);
    return ok;
}

/* Samples of 10 or 12 bits are scaled to 16. */
static bool copy_pixels(decoding *job, const struct heif_image *decoded, image_depth depth,
                        problem *why)
{
    const enum heif_channel channel = heif_channel_interleaved;
    if (!decoding_allocate(job, heif_image_get_width(decoded, channel),
                           heif_image_get_height(decoded, channel), depth, why))
        return false;
    image *picture = &job->picture;
    size_t width = (size_t)picture->width;
    uint32_t white = (1u << heif_image_get_bits_per_pixel_range(decoded, channel)) - 1;
    int stride = 0;
    const uint8_t *row = heif_image_get_plane_readonly(decoded, channel, &stride);
    for (size_t y = 0; y < (size_t)picture->height; y++, row += stride) {
        if (depth == IMAGE_8_BIT)
            memcpy(picture->pixels + y * width, row, 4 * width);
        for (size_t i = 0; depth == IMAGE_16_BIT && i < 4 * width; i++) {
            uint32_t sample = (uint32_t)row[2 * i] << 8 | row[2 * i + 1];
            picture->pixels_16[y * width + i / 4][i % 4] =
                (uint16_t)((sample * 65535 + white / 2) / white);
        }
    }
    return true;
}

static bool decode_handle(decoding *job, const struct heif_image_handle *handle, problem *why)
{
    bool is_deep = heif_image_handle_get_luma_bits_per_pixel(handle) > 8;
    job->is_premultiplied = heif_image_handle_is_premultiplied_alpha(handle);
    struct heif_image *decoded = NULL;
    bool ok = decoding_check_size(job, heif_image_handle_get_width(handle),
                                  heif_image_handle_get_height(handle), why) &&
              read_profile(job, handle, why) &&
              check(job,
                    heif_decode_image(handle, &decoded, heif_colorspace_RGB,
                                      is_deep ? heif_chroma_interleaved_RRGGBBAA_BE
                                              : heif_chroma_interleaved_RGBA,
                                      NULL),
                    why) &&
              copy_pixels(job, decoded, is_deep ? IMAGE_16_BIT : IMAGE_8_BIT, why);
    /* libheif 1.15 fills in a deep picture's missing alpha wrongly. */
    if (ok && is_deep && !heif_image_handle_has_alpha_channel(handle)) {
        for (size_t i = 0; i < image_area(&job->picture); i++)
            job->picture.pixels_16[i][3] = UINT16_MAX;
    }
    heif_image_release(decoded);
    return ok;
}

bool decode_heif(decoding *job, problem *why)
{
    struct heif_context *context = heif_context_alloc();
    struct heif_image_handle *handle = NULL;
    bool ok = check(job,
                    heif_context_read_from_memory_without_copy(context, job->file.bytes,
                                                               job->file.size, NULL),
                    why) &&
              check(job, heif_context_get_primary_image_handle(context, &handle), why) &&
              decode_handle(job, handle, why);
    heif_image_handle_release(handle);
    heif_context_free(context);
    return ok;
}
