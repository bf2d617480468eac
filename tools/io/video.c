#include "io/video.h"

#include "core/numeric.h"
#include "io/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Players slow down a GIF whose frames last under 2 centiseconds. */
#define GIF_RATE "fps=min(source_fps\\,50):eof_action=pass,"
/* ProRes, and ffmpeg 7.1 and later, take the colour tags from the frames. */
#define REC709                                                                                 \
    "scale=out_color_matrix=bt709,setparams=colorspace=bt709:color_primaries=bt709:color_trc=" \
    "iec61966-2-1"
#define REC709_TAGS "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"
/* Apple's programs go by the vendor, and by the colr atom. */
#define PRORES_4444                                                           \
    "-vf " REC709 " -c:v prores_ks -profile:v 4444 -vendor apl0 " REC709_TAGS \
    " -movflags +write_colr"

typedef struct container {
    const char *extension;
    const char *opaque, *transparent; /* ffmpeg's output options, or NULL if it has no alpha */
    image_depth depth;
} container;

static const container CONTAINERS[] = {
    {".mp4",
     "-vf " REC709 " -c:v libx264 -crf 17 -pix_fmt yuv420p " REC709_TAGS
     " -movflags +faststart -f mp4",
     NULL, IMAGE_8_BIT},
    {".webm",
     "-vf " REC709
     " -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -pix_fmt yuv420p " REC709_TAGS
     " -f webm",
     "-vf " REC709
     " -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -pix_fmt yuva420p " REC709_TAGS
     " -f webm",
     IMAGE_8_BIT},
    {".mov", PRORES_4444 " -pix_fmt yuv444p10le -alpha_bits 0 -f mov",
     PRORES_4444 " -pix_fmt yuva444p10le -alpha_bits 16 -f mov", IMAGE_16_BIT},
    {".gif",
     "-vf " GIF_RATE
     "split[a][b];[a]palettegen=reserve_transparent=0[p];[b][p]paletteuse=dither=bayer:bayer_scale="
     "4 -f gif",
     "-vf " GIF_RATE
     "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4 -f gif",
     IMAGE_8_BIT},
};

static const container *container_of(const char *path)
{
    for (int i = 0; i < COUNT_OF(CONTAINERS); i++) {
        if (path_ends_with(path, CONTAINERS[i].extension))
            return &CONTAINERS[i];
    }
    return NULL;
}

bool video_is_named(const char *path)
{
    return container_of(path) != NULL;
}

image_depth video_depth(const char *path)
{
    return container_of(path)->depth;
}

bool video_check(const char *path, const video_format *format, problem *why)
{
    if (format->transparent && !container_of(path)->transparent)
        return FAIL(why, EXIT_INPUT,
                    "an .mp4 cannot be transparent; use .mov, .webm, .gif or PNG frames");
    if (path_ends_with(path, ".mp4") && (format->size[0] % 2 || format->size[1] % 2))
        return FAIL(why, EXIT_INPUT, "an .mp4 needs an even width and height, and --size is %dx%d",
                    format->size[0], format->size[1]);
    return true;
}

/* Returns an errno. `settings` is split at its spaces; the file's name is never in it. */
static int spawn_ffmpeg(video *movie, char *settings, const char *target)
{
    const char *arguments[64] = {settings};
    int count = 1;
    for (char *space = settings; (space = strchr(space, ' ')); arguments[count++] = ++space)
        *space = '\0';
    arguments[count] = target;
    return os_process_start(&movie->encoder, arguments, movie->log) ? 0 : errno;
}

static int start_encoder(video *movie, const container *type, const video_format *format)
{
    movie->log = os_create_scratch();
    if (!movie->log)
        return errno;
    /* To ffmpeg, rgba64 is in the machine's own byte order. */
    char *settings = string_format("ffmpeg -v error -y -f rawvideo -pixel_format %s -video_size "
                                   "%dx%d -framerate %.12g -i pipe:0 %s",
                                   format->depth == IMAGE_8_BIT ? "rgba" : "rgba64",
                                   format->size[0], format->size[1], format->fps,
                                   format->transparent ? type->transparent : type->opaque);
    char *target =
        string_format("file:%s", movie->file.temporary ? movie->file.temporary : movie->file.path);
    int cause = settings && target ? spawn_ffmpeg(movie, settings, target) : ENOMEM;
    free(settings);
    free(target);
    return cause;
}

bool video_open(video *movie, const char *path, const video_format *format, problem *why)
{
    *movie = (video){0};
    if (!output_open(&movie->file, path, why))
        return false;
    int cause = start_encoder(movie, container_of(path), format);
    if (cause == ENOENT && movie->log)
        return FAIL(
            why, EXIT_MACHINE,
            "%s needs the ffmpeg program, which is not on the PATH: install it "
            "(Debian: apt install ffmpeg; Windows: winget install ffmpeg), or write PNG frames "
            "with a name like a_%%04d.png",
            path);
    return !cause || FAIL(why, EXIT_MACHINE, "cannot start ffmpeg: %s", strerror(cause));
}

static void read_first_log_line(const video *movie, char *line, int capacity)
{
    rewind(movie->log);
    if (!fgets(line, capacity, movie->log))
        line[0] = '\0';
    line[strcspn(line, "\r\n")] = '\0';
}

static bool report_encoder_error(const video *movie, problem *why)
{
    char line[400];
    read_first_log_line(movie, line, sizeof line);
    return FAIL(why, EXIT_MACHINE, "ffmpeg could not write %s: %s", movie->file.name,
                line[0] ? line : "it stopped, and gave no reason");
}

bool video_write(video *movie, const image *frame, problem *why)
{
    if (fwrite(frame->pixels, image_pixel_size(frame), image_area(frame), movie->encoder.input) ==
        image_area(frame))
        return true;
    os_process_finish(&movie->encoder);
    return report_encoder_error(movie, why);
}

bool video_commit(video *movie, problem *why)
{
    /* Some versions log a failed write and still exit with status 0. */
    char line[8];
    bool exited_cleanly = os_process_finish(&movie->encoder);
    read_first_log_line(movie, line, sizeof line);
    bool is_empty = movie->file.temporary && file_stamp_of(movie->file.temporary).size <= 0;
    return exited_cleanly && !line[0] && !is_empty ? output_commit(&movie->file, why)
                                                   : report_encoder_error(movie, why);
}

void video_discard(video *movie)
{
    os_process_kill(&movie->encoder);
    if (movie->log)
        fclose(movie->log);
    output_discard(&movie->file);
    *movie = (video){0};
}
