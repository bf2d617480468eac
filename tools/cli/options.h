/* The command line. One table of options serves parsing and --help. */
#ifndef TARN_CLI_OPTIONS_H
#define TARN_CLI_OPTIONS_H

#include "io/problem.h"
#include "platform/gl_request.h"
#include "scene/settings.h"

typedef enum command_id {
    COMMAND_PLAY,
    COMMAND_RENDER,
    COMMAND_COMPARE,
    COMMAND_TEST,
    COMMAND_TILES,
    COMMAND_INFO,
    COMMAND_COUNT
} command_id;

#define MAX_REPEATS 256
#define MAX_JOBS 64

/* Ends with NULL. */
typedef struct word_list {
    const char *words[MAX_REPEATS + 1];
    int count;
} word_list;

/* A number that was not given is negative, and a string NULL. */
typedef struct cli_options {
    command_id command;
    bool wants_help, quiet, update, json, per_renderer, full_screen, full_quality;
    bool loop;
    bool ambient;
    double clip;
    bool list, merge, is_worker;
    char **arguments; /* as they were given, ending with NULL */
    word_list operands, sets, loads, dumps, filters, accepted;

    int size[2];
    int supersample;
    int depth; /* an image_depth */
    double time, fps, max_fps, scale;
    double start, crossfade, shutter;
    int shutter_samples;
    const char *load_state, *save_state;
    int backend;
    gl_request gl;
    const char *output, *stats, *record;

    double tolerance, share, mean;
    const char *diff, *junit, *report, *results;
    int shard[2], jobs;
} cli_options;

bool options_parse(cli_options *options, command_id command, char **arguments, problem *why);
void options_print_help(command_id command);

/* What to ask of GL for this scene: --backend wins over the scene's own. */
gl_request options_request(const cli_options *options, const struct scene *scene);

/* The picture's size and the run's length: the options win over the scene's own. */
const int *options_size(const cli_options *options, const struct scene *scene);
double options_duration(const cli_options *options, const struct scene *scene);

/* Refuses a run of too many steps; or, if it has an output for each frame, of too many frames. */
bool options_check_length(const cli_options *options, const struct scene *scene, bool has_frames,
                          problem *why);

/* Says on standard error what is drawing, unless --quiet. */
void options_announce(const cli_options *options, const tarn_context *context);

#endif
