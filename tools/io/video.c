#include "io/video.h"

#include "core/numeric.h"
#include "io/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* Players slow down a GIF whose frames last under 2 centiseconds. */
#define GIF_RATE "fps=min(source_fps\\,50):eof_action=pass,"
/* ffmpeg 7.1 and later take the primaries and the transfer function from the frames. */
#define REC709 "scale=out_color_matrix=bt709,setparams=color_primaries=bt709:color_trc=iec61966-2-1"
#define REC709_TAGS "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"

typedef struct container {
    const char *extension;
    const char *opaque, *transparent; /* ffmpeg's output options, or NULL if it has no alpha */
} container;

static const container CONTAINERS[] = {
    {".mp4",
     "-vf " REC709 " -c:v libx264 -crf 17 -pix_fmt yuv420p " REC709_TAGS
     " -movflags +faststart -f mp4",
     NULL},
    {".webm",
     "-vf " REC709
     " -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -pix_fmt yuv420p " REC709_TAGS
     " -f webm",
     "-vf " REC709
     " -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -pix_fmt yuva420p " REC709_TAGS
     " -f webm"},
    {".gif",
     "-vf " GIF_RATE
     "split[a][b];[a]palettegen=reserve_transparent=0[p];[b][p]paletteuse=dither=bayer:bayer_scale="
     "4 -f gif",
     "-vf " GIF_RATE
     "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4 -f gif"},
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

bool video_check(const char *path, const video_format *format, problem *why)
{
    if (format->transparent && !container_of(path)->transparent)
        return FAIL(why, EXIT_INPUT,
                    "an .mp4 cannot be transparent; use .webm, .gif or PNG frames");
    if (path_ends_with(path, ".mp4") && (format->size[0] % 2 || format->size[1] % 2))
        return FAIL(why, EXIT_INPUT, "an .mp4 needs an even width and height, and --size is %dx%d",
                    format->size[0], format->size[1]);
    return true;
}

/* Returns an errno. `settings` is split at its spaces; the file's name is never in it. */
static int spawn_ffmpeg(video *movie, char *settings, char *target, int frames)
{
    char *arguments[64];
    int count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(settings, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        arguments[count++] = word;
    arguments[count++] = target;
    arguments[count] = NULL;

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, frames, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(movie->log), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(movie->log), STDERR_FILENO);
    int cause = posix_spawnp(&movie->encoder, "ffmpeg", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause)
        movie->encoder = 0;
    output_guard_child(movie->encoder);
    return cause;
}

static int start_encoder(video *movie, const container *type, const video_format *format)
{
    int ends[2];
    movie->log = tmpfile();
    if (!movie->log || pipe(ends) != 0)
        return errno;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    movie->frames = fdopen(ends[1], "wb");

    char *settings = string_format("ffmpeg -v error -y -f rawvideo -pixel_format rgba -video_size "
                                   "%dx%d -framerate %.12g -i pipe:0 %s",
                                   format->size[0], format->size[1], format->fps,
                                   format->transparent ? type->transparent : type->opaque);
    char *target =
        string_format("file:%s", movie->file.temporary ? movie->file.temporary : movie->file.path);
    int cause = settings && target && movie->frames ? spawn_ffmpeg(movie, settings, target, ends[0])
                                                    : ENOMEM;
    close(ends[0]);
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
    if (cause == ENOENT)
        return FAIL(
            why, EXIT_MACHINE,
            "%s needs the ffmpeg program, which is not on the PATH: install it "
            "(Debian: apt install ffmpeg), or write PNG frames with a name like a_%%04d.png",
            path);
    return !cause || FAIL(why, EXIT_MACHINE, "cannot start ffmpeg: %s", strerror(cause));
}

/* Returns whether ffmpeg succeeded. */
static bool wait_for_encoder(video *movie)
{
    bool sent = !movie->frames || fclose(movie->frames) == 0;
    int status = 1;
    while (movie->encoder && waitpid(movie->encoder, &status, 0) < 0 && errno == EINTR) {
    }
    output_guard_child(0);
    movie->frames = NULL;
    movie->encoder = 0;
    return sent && status == 0;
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
    if (fwrite(frame->pixels, sizeof *frame->pixels, image_area(frame), movie->frames) ==
        image_area(frame))
        return true;
    wait_for_encoder(movie);
    return report_encoder_error(movie, why);
}

bool video_commit(video *movie, problem *why)
{
    /* Some versions log a failed write and still exit with status 0. */
    char line[8];
    struct stat info;
    bool exited_cleanly = wait_for_encoder(movie);
    read_first_log_line(movie, line, sizeof line);
    bool is_empty =
        movie->file.temporary && (stat(movie->file.temporary, &info) != 0 || info.st_size == 0);
    return exited_cleanly && !line[0] && !is_empty ? output_commit(&movie->file, why)
                                                   : report_encoder_error(movie, why);
}

void video_discard(video *movie)
{
    if (movie->encoder)
        kill(movie->encoder, SIGKILL);
    if (movie->encoder || movie->frames)
        wait_for_encoder(movie);
    if (movie->log)
        fclose(movie->log);
    output_discard(&movie->file);
    *movie = (video){0};
}
