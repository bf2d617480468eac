/* WebP, through libwebp's animation decoder, which reads still pictures too. */
#include "io/pictures/decoder.h"
#include "io/pictures/metadata.h"

#include <webp/demux.h>

#include <string.h>

static bool read_metadata(decoding *job, const WebPDemuxer *demuxer, problem *why)
{
    WebPChunkIterator found;
    if (WebPDemuxGetChunk(demuxer, "EXIF", 1, &found))
        job->orientation = exif_orientation(found.chunk.bytes, found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
    bool ok = !WebPDemuxGetChunk(demuxer, "ICCP", 1, &found) ||
              decoding_set_profile(job, found.chunk.bytes, found.chunk.size, why);
    WebPDemuxReleaseChunkIterator(&found);
    return ok;
}

bool decode_webp(decoding *job, problem *why)
{
    WebPData data = {(const uint8_t *)job->file.bytes, job->file.size};
    int width = 0;
    int height = 0;
    if (!WebPGetInfo(data.bytes, data.size, &width, &height))
        return FAIL_DAMAGED(why, job, "bad WebP header");
    if (!decoding_allocate(job, width, height, IMAGE_8_BIT, why))
        return false;

    WebPAnimDecoder *frames = WebPAnimDecoderNew(&data, NULL);
    uint8_t *canvas = NULL;
    int timestamp = 0;
    bool ok = (frames && WebPAnimDecoderGetNext(frames, &canvas, &timestamp)) ||
              FAIL_DAMAGED(why, job, "bad WebP data");
    if (ok)
        memcpy(job->picture.pixels, canvas,
               image_area(&job->picture) * image_pixel_size(&job->picture));
    ok = ok && read_metadata(job, WebPAnimDecoderGetDemuxer(frames), why);
    WebPAnimDecoderDelete(frames);
    return ok;
}
