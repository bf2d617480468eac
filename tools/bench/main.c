/* tarn-bench: its command line. */
#include "bench/bench.h"
#include "core/numeric.h"
#include "io/files.h"
#include "io/output.h"
#include "platform/headless/headless.h"
#include "runtime/effects.h"

#include <stdlib.h>
#include <string.h>

#define MAX_ARGUMENTS 64
#define PEER_FILE "node_modules/webgl-fluid/dist/webgl-fluid.mjs"

static const char USAGE[] =
    "Usage: tarn-bench [OPTION]... [section.key=value]... [SUBJECT]...\n\n"
    "Subjects; with none, all that docs/performance.json holds:\n"
    "  N, N/M         a stirred fluid of N x N cells, and M x M of dye, beside its baselines\n"
    "  projection:N   the fewest cycles that leave 0.1% of the divergence from cold\n"
    "  vortices:N     how long leapfrogging vortices last on 4N x N cells, and each method's step\n"
    "  disk:N         likewise for the error in a slotted disk after one turn, on N x N cells\n"
    "  water:N        shallow and dispersive water, of N x N cells of 2 cm\n"
    "  sph:MILLIONS   a dam break of that many particles\n"
    "  cpu            rain and bottles, whose steps run on the CPU\n"
    "  SCENE          a whole frame, at 1920x1080 unless scene.size is set\n\n"
    "A section.key=value changes the scenes.\n\n"
    "Options:\n"
    "  --json FILE    write the rows there too, with the time of each pass\n"
    "  --passes       print the time of each pass\n"
    "  --fragment     leave out the compute back end\n"
    "  --compute      leave out the fragment back end's scenes, which are slow to compile twice\n"
    "  --peer FILE    webgl-fluid's module; the default is " PEER_FILE "\n\n"
    "Example: tarn-bench --passes 1024 pond\n";

/* clang-format off */
static const char *const EVERYTHING[] = {
    "256", "512", "1024", "2048", "4096", "128/1024", "projection:4096", "water:512",
    "pond", "classic", "ink", "marble", "tunnel", "leapfrog", "rain", "potion", "pour", "dambreak", "fountain",
    "lake", "stream",
    "sph:0.05", "sph:1", "sph:2.5", "sph:10", "cpu", NULL};
/* clang-format on */

typedef struct subject {
    enum {
        GRID,
        PROJECTION,
        VORTICES,
        DISK,
        WATER,
        PARTICLES,
        CPU,
        SCENE
    } kind;
    const char *name;
    double size, dye_size;
} subject;

typedef struct request {
    subject subjects[MAX_ARGUMENTS];
    int subject_count;
    const char *overrides[MAX_ARGUMENTS + 1];
    const char *json, *peer;
    bool passes, fragment_only, compute_only;
} request;

static bool is_grid_size(double cells)
{
    return cells >= 2 && cells <= 8192 && cells == floor(cells);
}

static bool parse_subject(subject *item, const char *const *overrides, problem *why)
{
    const char *name = item->name;
    item->kind = strncmp(name, "projection:", 11) == 0 ? PROJECTION
                 : strncmp(name, "vortices:", 9) == 0  ? VORTICES
                 : strncmp(name, "disk:", 5) == 0      ? DISK
                 : strncmp(name, "water:", 6) == 0     ? WATER
                 : strncmp(name, "sph:", 4) == 0       ? PARTICLES
                                                       : GRID;
    char *end = NULL;
    item->size = strtod(item->kind == GRID ? name : strchr(name, ':') + 1, &end);
    item->dye_size = item->kind == GRID && *end == '/' ? strtod(end + 1, &end) : item->size;
    if (item->kind == PARTICLES)
        return (!*end && item->size >= 0.005 && item->size <= 16) ||
               FAIL(why, EXIT_INPUT, "%.60s: allowed is 0.005 to 16 million", name);
    if (item->kind == VORTICES)
        return (!*end && is_grid_size(item->size) && is_grid_size(4 * item->size)) ||
               FAIL(why, EXIT_INPUT, "%.60s: allowed is 2 to 2048 whole rows", name);
    if (item->kind != GRID || !*end)
        return (!*end && is_grid_size(item->size) && is_grid_size(item->dye_size)) ||
               FAIL(why, EXIT_INPUT, "%.60s: allowed is 2 to 8192 whole cells", name);

    item->kind = strcmp(name, "cpu") == 0 ? CPU : SCENE;
    struct scene trial = {0};
    bool ok = item->kind == CPU || scene_load(&trial, effects_schema(), name, overrides, why);
    scene_free(&trial);
    return ok;
}

/* All are checked before any is run, since a run takes minutes. */
static bool parse_subjects(request *arguments, problem *why)
{
    if (arguments->subject_count == 0) {
        for (const char *const *name = EVERYTHING; *name; name++)
            arguments->subjects[arguments->subject_count++].name = *name;
    }
    bool has_scene = false;
    for (subject *item = arguments->subjects; item < arguments->subjects + arguments->subject_count;
         item++) {
        if (!parse_subject(item, arguments->overrides, why))
            return false;
        has_scene = has_scene || item->kind == SCENE;
    }
    return has_scene || !arguments->overrides[1] ||
           FAIL(why, EXIT_INPUT, "%.60s changes a scene, and no subject is one",
                arguments->overrides[1]);
}

static bool parse(request *arguments, char **words, problem *why)
{
    int overrides = 0;
    arguments->overrides[overrides++] = "scene.size=1920x1080";
    for (const char *word; (word = *words); words++) {
        if (arguments->subject_count + overrides == MAX_ARGUMENTS)
            return FAIL(why, EXIT_INPUT, "there may be at most %d arguments", MAX_ARGUMENTS);
        if ((strcmp(word, "--json") == 0 || strcmp(word, "--peer") == 0) && words[1])
            *(word[2] == 'j' ? &arguments->json : &arguments->peer) = *++words;
        else if (strcmp(word, "--passes") == 0)
            arguments->passes = true;
        else if (strcmp(word, "--fragment") == 0)
            arguments->fragment_only = true;
        else if (strcmp(word, "--compute") == 0)
            arguments->compute_only = true;
        else if (word[0] == '-')
            return FAIL(why, EXIT_INPUT,
                        "'%.60s' is not an option, or lacks its value; see tarn-bench --help",
                        word);
        else if (strchr(word, '='))
            arguments->overrides[overrides++] = word;
        else
            arguments->subjects[arguments->subject_count++].name = word;
    }
    if (arguments->fragment_only && arguments->compute_only)
        return FAIL(why, EXIT_INPUT, "--fragment and --compute together leave nothing to time");
    return parse_subjects(arguments, why) &&
           (!arguments->json || output_probe(arguments->json, why));
}

static bool run_subject(bench *session, const subject *item, problem *why)
{
    switch (item->kind) {
    case GRID:
        return bench_grid(session, (int)item->size, (int)item->dye_size, why);
    case PROJECTION:
        return bench_projection(session, (int)item->size, why);
    case VORTICES:
    case DISK:
        return bench_accuracy(session, item->kind == DISK ? SLOTTED_DISK : LEAPFROG,
                              (int)item->size, why);
    case WATER:
        return bench_water(session, (int)item->size, why);
    case PARTICLES:
        return bench_particles(session, item->size, why);
    case CPU:
        return bench_cpu(session, why);
    default:
        return bench_scene(session, item->name, why);
    }
}

static bool run(const request *arguments, problem *why)
{
    headless gl;
    if (!headless_open(&gl, &(gl_request){.device = DEVICE_BEST, .backend = TARN_BACKEND_FRAGMENT},
                       why))
        return false;
    tarn_context_params compute =
        context_params_for(&(gl_request){.backend = TARN_BACKEND_COMPUTE});
    bench session = {
        .contexts = {gl.context,
                     arguments->fragment_only
                         ? NULL
                         : tarn_context_create(headless_get_proc, NULL, &compute, NULL)},
        .overrides = arguments->overrides,
        .peer_file = arguments->peer          ? arguments->peer
                     : file_exists(PEER_FILE) ? PEER_FILE
                                              : NULL,
        .shows_passes = arguments->passes,
        .skips_fragment_scenes = arguments->compute_only,
    };
    if (!session.peer_file)
        fputs(
            "tarn-bench: to time the peer as well, run `npm install --no-save webgl-fluid` here\n",
            stderr);
    report_start(&session);
    bool ok = true;
    for (int i = 0; i < arguments->subject_count && ok; i++)
        ok = run_subject(&session, &arguments->subjects[i], why);
    ok = ok && (!arguments->json || report_save(&session, arguments->json, why));
    json_decref(session.rows);
    tarn_context_destroy(session.contexts[1]);
    headless_close(&gl);
    return ok;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            return fputs(USAGE, stdout) < 0 ? EXIT_MACHINE : EXIT_DONE;
    }
    request arguments = {0};
    problem why = {0};
    return parse(&arguments, argv + (argc > 0), &why) && run(&arguments, &why)
               ? EXIT_DONE
               : problem_print(&why);
}
