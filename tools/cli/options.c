#include "cli/options.h"

#include "core/numeric.h"
#include "gpu/gpu.h"
#include "runtime/capture.h"
#include "scene/value.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define MAX_STEPS 1e12
#define MAX_FRAMES 1e8

enum {
    PLAY = 1 << COMMAND_PLAY,
    RENDER = 1 << COMMAND_RENDER,
    COMPARE = 1 << COMMAND_COMPARE,
    TEST = 1 << COMMAND_TEST,
    INFO = 1 << COMMAND_INFO | 1 << COMMAND_TILES, /* they only choose a device */
    RUNS = PLAY | RENDER | TEST
};

typedef enum option_kind {
    FLAG,
    TEXT,
    LIST,
    NUMBER,
    INTEGER,
    SIZE,
    SHARD,
    DEPTH,
    BACKEND,
    API,
    DEVICE
} option_kind;

typedef struct option {
    const char *name, *letter, *operand;
    int commands;
    option_kind kind;
    size_t offset;
    double range[2];
    const char *help; /* NULL for an option that is internal */
} option;

#define AT(member) offsetof(cli_options, member)

/* clang-format off */
static const option OPTIONS[] = {
    {"--output", "-o", "FILE", RENDER, TEXT, AT(output), {0},
        "write a.png, a_%04d.png, a.mp4, a.mov, a.webm or a.gif (default SCENE.png)"},
    {"--size", NULL, "WxH", RUNS, SIZE, AT(size), {1, MAX_PICTURE_SIDE},
        "draw this many pixels; the simulation stays the same (default scene.size)"},
    {"--time", NULL, "SECONDS", RUNS, NUMBER, AT(time), {0, LATEST_TIME},
        "run this long (default scene.duration, but a window stays open)"},
    {"--fps", NULL, "N", RENDER, NUMBER, AT(fps), {1e-6, 1e6},
        "write N frames a second, to a video, numbered files or --stats (default 60)"},
    {"--start", NULL, "SECONDS", RENDER, NUMBER, AT(start), {0, LATEST_TIME},
        "leave out the frames before this time"},
    {"--loop", NULL, NULL, RENDER, FLAG, AT(loop), {0},
        "make a clip with no seam, which lasts --time from --start"},
    {"--crossfade", NULL, "SECONDS", RENDER, NUMBER, AT(crossfade), {1e-6, LATEST_TIME},
        "blend a loop's two ends for this long (default a third of it, at most 1.5)"},
    {"--shutter", NULL, "DEGREES", RENDER, NUMBER, AT(shutter), {0, 360},
        "blur motion: 180 is as in film, and 360 a whole frame's time"},
    {"--shutter-samples", NULL, "N", RENDER, INTEGER, AT(shutter_samples), {2, 256},
        "draw N pictures for each blurred frame (default 8)"},
    {"--supersample", NULL, "N", RENDER | TEST, INTEGER, AT(supersample), {1, MAX_SUPERSAMPLE},
        "draw N x N samples for each pixel"},
    {"--bit-depth", NULL, "8|16", RENDER, DEPTH, AT(depth), {0},
        "write PNG files with this many bits a channel (default 8)"},
    {"--set", NULL, "SECTION.KEY=VALUE", RUNS, LIST, AT(sets), {0},
        "override a key; repeatable. A named section is splat.first.radius"},
    {"--load", NULL, "FIELD=FILE.npy", PLAY | RENDER, LIST, AT(loads), {0},
        "set a field at the start; repeatable"},
    {"--dump", NULL, "FIELD=FILE.npy", PLAY | RENDER, LIST, AT(dumps), {0},
        "write a field at the end, or in render each frame with %d; repeatable"},
    {"--load-state", NULL, "FILE", PLAY | RENDER, TEXT, AT(load_state), {0},
        "go on from a saved state; --time still counts from the scene's start"},
    {"--save-state", NULL, "FILE", RENDER, TEXT, AT(save_state), {0}, "save the whole state at the end"},
    {"--stats", NULL, "FILE.jsonl", RENDER, TEXT, AT(stats), {0},
        "write each frame's figures as a line of JSON"},
    {"--record", NULL, "FILE", PLAY, TEXT, AT(record), {0}, "save what you do as a scene that replays it"},
    {"--full-screen", NULL, NULL, PLAY, FLAG, AT(full_screen), {0}, "start in full screen"},
    {"--ambient", NULL, NULL, PLAY, FLAG, AT(ambient), {0},
        "run as a screen saver: no controls, slow stirring, 20 frames a second"},
    {"--clip", NULL, "SECONDS", PLAY, NUMBER, AT(clip), {0, 60},
        "keep the last SECONDS in memory, for the key c to save (default 6)"},
    {"--max-fps", NULL, "N", PLAY, NUMBER, AT(max_fps), {1, 1000}, "draw at most this many frames a second"},
    {"--scale", NULL, "SHARE", PLAY, NUMBER, AT(scale), {0.25, 2},
        "draw at this share of the window's size (default: what keeps it fast)"},
    {"--full-quality", NULL, NULL, PLAY, FLAG, AT(full_quality), {0},
        "keep the scene's own grids and the window's size, however slow"},
    {"--tolerance", NULL, "LEVELS", COMPARE | TEST, NUMBER, AT(tolerance), {0, 255},
        "let a channel differ by this much (default 8); given alone, it is the only limit"},
    {"--share", NULL, "FRACTION", COMPARE | TEST, NUMBER, AT(share), {0, 1},
        "let this share of the pixels exceed the tolerance (default 0.00001)"},
    {"--mean", NULL, "LEVELS", COMPARE | TEST, NUMBER, AT(mean), {0, 255},
        "let the mean error be this large (default 1.5)"},
    {"--diff", NULL, "FILE.png", COMPARE, TEXT, AT(diff), {0}, "draw where they differ"},
    {"--json", NULL, NULL, COMPARE, FLAG, AT(json), {0}, "print the figures as JSON"},
    {"--update", NULL, NULL, TEST, FLAG, AT(update), {0}, "store the pictures that are missing or differ"},
    {"--accept", NULL, "DIR", TEST, LIST, AT(accepted), {0},
        "store the pictures that failed, from a run's results, and run nothing; repeatable"},
    {"--per-renderer", NULL, NULL, TEST, FLAG, AT(per_renderer), {0},
        "with --update or --accept, store them for this renderer alone"},
    {"--filter", NULL, "PATTERN", TEST, LIST, AT(filters), {0},
        "run only tests whose names contain this text, or match this glob; repeatable"},
    {"--list", NULL, NULL, TEST, FLAG, AT(list), {0}, "print the pictures' names, and run nothing"},
    {"--jobs", "-j", "N", TEST, INTEGER, AT(jobs), {1, MAX_JOBS},
        "run N scenes at once, each in a process of its own"},
    {"--worker", NULL, NULL, TEST, FLAG, AT(is_worker), {0}, NULL},
    {"--shard", NULL, "I/N", TEST, SHARD, AT(shard), {1, 1e6}, "run only every Nth scene, from the Ith"},
    {"--merge", NULL, NULL, TEST, FLAG, AT(merge), {0},
        "take the paths as shards' results, and report on them as one run"},
    {"--results", NULL, "DIR", TEST, TEXT, AT(results), {0},
        "keep the failures' pictures there (default tarn-results)"},
    {"--junit", NULL, "FILE.xml", TEST, TEXT, AT(junit), {0}, "write the results as JUnit XML"},
    {"--report", NULL, "FILE.html", TEST, TEXT, AT(report), {0}, "write a page that compares the pictures"},
    {"--backend", NULL, "auto|fragment|compute", RUNS | INFO, BACKEND, AT(backend), {0},
        "choose the shaders that run the passes (default auto: compute on a GPU that has it)"},
    {"--api", NULL, "gl|gles", RUNS | INFO, API, AT(gl.api), {0},
        "choose desktop GL or GL ES (default desktop GL, if there is any)"},
    {"--device", NULL, "N|software", RUNS | INFO, DEVICE, AT(gl.device), {0, 1e6},
        "choose a device that `tarn info` lists (default a GPU, if there is one)"},
    {"--quiet", "-q", NULL, RUNS, FLAG, AT(quiet), {0}, "say nothing unless something is wrong"},
    {"--help", "-h", NULL, RUNS | COMPARE | INFO, FLAG, AT(wants_help), {0}, "show this"},
};
/* clang-format on */

/* Reads a value as a scene's key of that type would be read. */
static bool parse_as(const option *entry, tarn_param row, const char *text, void *member,
                     problem *why)
{
    row.key = entry->name;
    row.unit = "";
    row.count = row.count ? row.count : 1;
    memcpy(row.range, row.choices ? (const double[]){0, 8} : entry->range, sizeof row.range);
    return value_parse(NULL, &row, text, member, why);
}

static bool parse_shard(const option *entry, const char *text, int shard[2], problem *why)
{
    char spaced[64];
    snprintf(spaced, sizeof spaced, "%s", text);
    char *slash = strchr(spaced, '/');
    if (slash)
        *slash = ' ';
    if (slash &&
        parse_as(entry, (tarn_param){.type = TARN_PARAM_INT, .count = 2}, spaced, shard, why) &&
        shard[0] <= shard[1])
        return true;
    return FAIL(why, EXIT_INPUT, "--shard is '%.60s'; it must be I/N, with I from 1 to N", text);
}

static bool store(const option *entry, const char *text, void *member, problem *why)
{
    static const char *const DEPTHS[] = {"8", "16", NULL};
    static const char *const APIS[] = {"gl", "gles", NULL};
    word_list *list = member;
    int api = 0;
    switch (entry->kind) {
    case FLAG:
        *(bool *)member = true;
        return true;
    case TEXT:
        *(const char **)member = text;
        return *text || FAIL(why, EXIT_INPUT, "%s is empty", entry->name);
    case LIST:
        if (list->count == MAX_REPEATS)
            return FAIL(why, EXIT_INPUT, "%s may be given at most %d times", entry->name,
                        MAX_REPEATS);
        list->words[list->count++] = text;
        return *text || FAIL(why, EXIT_INPUT, "%s is empty", entry->name);
    case NUMBER:
        return parse_as(entry, (tarn_param){.type = TARN_PARAM_DOUBLE}, text, member, why);
    case SIZE:
        return parse_as(entry, (tarn_param){.type = TARN_PARAM_INT, .count = 2}, text, member, why);
    case SHARD:
        return parse_shard(entry, text, member, why);
    case DEPTH:
    case BACKEND:
        return parse_as(entry,
                        (tarn_param){.type = TARN_PARAM_CHOICE,
                                     .choices = entry->kind == DEPTH ? DEPTHS : BACKEND_NAMES},
                        text, member, why);
    case API:
        if (!parse_as(entry, (tarn_param){.type = TARN_PARAM_CHOICE, .choices = APIS}, text, &api,
                      why))
            return false;
        *(gl_api *)member = api ? API_GLES : API_GL;
        return true;
    case DEVICE:
        *(int *)member = DEVICE_SOFTWARE;
        return strcasecmp(text, "software") == 0 ||
               parse_as(entry, (tarn_param){.type = TARN_PARAM_INT}, text, member, why) ||
               FAIL(why, EXIT_INPUT,
                    "--device is '%.60s'; allowed is software, or a number from `tarn info`", text);
    default:
        return parse_as(entry, (tarn_param){.type = TARN_PARAM_INT}, text, member, why);
    }
}

static const option *find_option(command_id command, const char *name, problem *why)
{
    suggestion nearest = {0};
    for (const option *entry = OPTIONS; entry < OPTIONS + COUNT_OF(OPTIONS); entry++) {
        bool matches =
            strcmp(name, entry->name) == 0 || (entry->letter && strcmp(name, entry->letter) == 0);
        bool applies = entry->commands >> command & 1;
        if (matches && applies)
            return entry;
        if (matches) {
            problem_set(why, EXIT_INPUT, "%s is not an option of this command; see its --help",
                        name);
            return NULL;
        }
        if (applies && entry->help)
            suggestion_consider(&nearest, name, entry->name);
    }
    problem_set(why, EXIT_INPUT, "there is no option %s; %s%s%s", name,
                nearest.name ? "did you mean " : "see --help", nearest.name ? nearest.name : "",
                nearest.name ? "?" : "");
    return NULL;
}

/* Takes "--name value" or "--name=value", and moves past it. */
static bool take_option(cli_options *options, char ***arguments, problem *why)
{
    const char *word = **arguments;
    const char *value = strchr(word, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    const option *entry = find_option(options->command, name, why);
    if (!entry)
        return false;
    if (entry->kind == FLAG && value)
        return FAIL(why, EXIT_INPUT, "%s takes no value", name);
    if (entry->kind != FLAG)
        value = value ? value + 1 : *++*arguments;
    if (entry->kind != FLAG && !value)
        return FAIL(why, EXIT_INPUT, "%s needs a value: %s", name, entry->operand);
    return store(entry, value, (char *)options + entry->offset, why);
}

bool options_parse(cli_options *options, command_id command, char **arguments, problem *why)
{
    *options = (cli_options){.command = command,
                             .arguments = arguments,
                             .size = {-1, -1},
                             .depth = -1,
                             .supersample = 1,
                             .time = -1,
                             .fps = 60,
                             .start = -1,
                             .crossfade = -1,
                             .shutter = -1,
                             .shutter_samples = -1,
                             .max_fps = -1,
                             .clip = 6,
                             .scale = -1,
                             .backend = -1,
                             .gl = {.device = DEVICE_BEST},
                             .tolerance = -1,
                             .share = -1,
                             .mean = -1,
                             .shard = {1, 1},
                             .jobs = -1};
    bool only_operands = false;
    for (; *arguments; arguments++) {
        if (!only_operands && strcmp(*arguments, "--") == 0)
            only_operands = true;
        else if (only_operands || **arguments != '-')
            options->operands.words[min_int(options->operands.count++, MAX_REPEATS - 1)] =
                *arguments;
        else if (!take_option(options, &arguments, why))
            return false;
    }
    return true;
}

void options_print_help(command_id command)
{
    for (const option *entry = OPTIONS; entry < OPTIONS + COUNT_OF(OPTIONS); entry++) {
        char usage[64];
        snprintf(usage, sizeof usage, "%s%s%s %s", entry->letter ? entry->letter : "",
                 entry->letter ? ", " : "", entry->name, entry->operand ? entry->operand : "");
        if (entry->commands >> command & 1 && entry->help)
            printf("  %-32s%s\n", usage, entry->help);
    }
}

gl_request options_request(const cli_options *options, const struct scene *scene)
{
    const scene_settings *settings = scene ? settings_of(scene) : NULL;
    gl_request request = options->gl;
    request.backend = (tarn_backend)(options->backend >= 0 ? options->backend
                                     : settings            ? settings->backend
                                                           : TARN_BACKEND_AUTO);
    return request;
}

const int *options_size(const cli_options *options, const struct scene *scene)
{
    const scene_settings *settings = settings_of(scene);
    return options->size[0] > 0 ? options->size : settings->size;
}

double options_duration(const cli_options *options, const struct scene *scene)
{
    const scene_settings *settings = settings_of(scene);
    return options->time >= 0 ? options->time : settings->duration;
}

bool options_check_length(const cli_options *options, const struct scene *scene, bool has_frames,
                          problem *why)
{
    double duration =
        options_duration(options, scene) + (options->loop ? fmax(options->start, 0) : 0);
    if (duration / settings_of(scene)->step > MAX_STEPS ||
        (has_frames && duration * options->fps > MAX_FRAMES))
        return FAIL(why, EXIT_INPUT,
                    "%g s is too long a run: the limits are %g steps and %g frames", duration,
                    MAX_STEPS, MAX_FRAMES);
    return true;
}

void options_announce(const cli_options *options, const tarn_context *context)
{
    bool is_compute = tarn_context_backend(context) == TARN_BACKEND_COMPUTE;
    bool particles_differ = !is_compute && tarn_gpu_has_buffers(context) &&
                            tarn_gpu_wanted_backend(context) == TARN_BACKEND_AUTO;
    if (!options->quiet)
        fprintf(stderr, "tarn: %s, %s, %s back end%s\n", tarn_context_renderer(context),
                tarn_context_gl_version(context), backend_name(context),
                particles_differ ? " (compute for particles)" : "");
}
