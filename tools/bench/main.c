/* tarn-bench: its command line. */
#include "bench/bench.h"
#include "core/numeric.h"
#include "io/files.h"
#include "io/output.h"
#include "platform/headless/headless.h"
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

#define MOST_WORDS 64
#define PEER_FILE "node_modules/webgl-fluid/dist/webgl-fluid.mjs"

static const char USAGE[] =
    "Usage: tarn-bench [OPTION]... [section.key=value]... [SUBJECT]...\n\n"
    "Subjects; with none, all that docs/performance.md shows:\n"
    "  N, N/M         a stirred fluid of N x N cells, and M x M of dye, beside its baselines\n"
    "  projection:N   the fewest cycles that leave 0.1% of the divergence from cold\n"
    "  sph:MILLIONS   a dam break of that many particles\n"
    "  cpu            rain and bottles, whose steps run on the CPU\n"
    "  SCENE          a whole frame, at 1920x1080 unless scene.size is set\n\n"
    "A section.key=value changes the scenes.\n\n"
    "Options:\n"
    "  --json FILE    write the rows there too, with the time of each pass\n"
    "  --passes       print the time of each pass\n"
    "  --fragment     leave out the compute back end\n"
    "  --peer FILE    webgl-fluid's module; the default is " PEER_FILE "\n\n"
    "Example: tarn-bench --passes 1024 pond\n";

static const char *const EVERYTHING[] = {"128",
                                         "256",
                                         "512",
                                         "1024",
                                         "2048",
                                         "4096",
                                         "8192",
                                         "128/1024",
                                         "projection:4096",
                                         "projection:8192",
                                         "pond",
                                         "classic",
                                         "ink",
                                         "marble",
                                         "tunnel",
                                         "rain",
                                         "potion",
                                         "dambreak",
                                         "sph:1",
                                         "sph:2",
                                         "sph:4",
                                         "sph:8",
                                         "cpu",
                                         NULL};

typedef struct subject {
    enum {
        GRID,
        PROJECTION,
        PARTICLES,
        PROCESSOR,
        SCENE
    } kind;
    const char *name;
    double size, dye_size;
} subject;

typedef struct request {
    subject subjects[MOST_WORDS];
    int subject_count;
    const char *overrides[MOST_WORDS + 1];
    const char *json, *peer;
    bool passes, fragment_only;
} request;

static bool is_grid_size(double cells)
{
    return cells >= 2 && cells <= 8192 && cells == floor(cells);
}

static bool parse_subject(subject *it, const char *const *overrides, problem *why)
{
    const char *name = it->name;
    it->kind = strncmp(name, "projection:", 11) == 0 ? PROJECTION
               : strncmp(name, "sph:", 4) == 0       ? PARTICLES
                                                     : GRID;
    char *end = NULL;
    it->size = strtod(it->kind == GRID ? name : strchr(name, ':') + 1, &end);
    it->dye_size = it->kind == GRID && *end == '/' ? strtod(end + 1, &end) : it->size;
    if (it->kind == PARTICLES)
        return (!*end && it->size >= 0.005 && it->size <= 16) ||
               FAIL(why, EXIT_INPUT, "%.60s: allowed is 0.005 to 16 million", name);
    if (it->kind == PROJECTION || !*end)
        return (!*end && is_grid_size(it->size) && is_grid_size(it->dye_size)) ||
               FAIL(why, EXIT_INPUT, "%.60s: allowed is 2 to 8192 whole cells", name);

    it->kind = strcmp(name, "cpu") == 0 ? PROCESSOR : SCENE;
    scene trial = {0};
    bool ok = it->kind == PROCESSOR || scene_load(&trial, name, overrides, why);
    scene_free(&trial);
    return ok;
}

/* All are checked before any is run, since a run takes minutes. */
static bool parse_subjects(request *asked, problem *why)
{
    if (asked->subject_count == 0) {
        for (const char *const *name = EVERYTHING; *name; name++)
            asked->subjects[asked->subject_count++].name = *name;
    }
    bool has_scene = false;
    for (subject *each = asked->subjects; each < asked->subjects + asked->subject_count; each++) {
        if (!parse_subject(each, asked->overrides, why))
            return false;
        has_scene = has_scene || each->kind == SCENE;
    }
    return has_scene || !asked->overrides[1] ||
           FAIL(why, EXIT_INPUT, "%.60s changes a scene, and no subject is one",
                asked->overrides[1]);
}

static bool parse(request *asked, char **words, problem *why)
{
    int overrides = 0;
    asked->overrides[overrides++] = "scene.size=1920x1080";
    for (const char *word; (word = *words); words++) {
        if (asked->subject_count + overrides == MOST_WORDS)
            return FAIL(why, EXIT_INPUT, "there may be at most %d arguments", MOST_WORDS);
        if ((strcmp(word, "--json") == 0 || strcmp(word, "--peer") == 0) && words[1])
            *(word[2] == 'j' ? &asked->json : &asked->peer) = *++words;
        else if (strcmp(word, "--passes") == 0 || strcmp(word, "--fragment") == 0)
            *(word[2] == 'p' ? &asked->passes : &asked->fragment_only) = true;
        else if (word[0] == '-')
            return FAIL(why, EXIT_INPUT,
                        "'%.60s' is not an option, or lacks its value; see tarn-bench --help",
                        word);
        else if (strchr(word, '='))
            asked->overrides[overrides++] = word;
        else
            asked->subjects[asked->subject_count++].name = word;
    }
    return parse_subjects(asked, why) && (!asked->json || output_probe(asked->json, why));
}

static bool run_subject(bench *it, const subject *each, problem *why)
{
    switch (each->kind) {
    case GRID:
        return bench_grid(it, (int)each->size, (int)each->dye_size, why);
    case PROJECTION:
        return bench_projection(it, (int)each->size, why);
    case PARTICLES:
        return bench_particles(it, each->size, why);
    case PROCESSOR:
        return bench_processor(it, why);
    default:
        return bench_scene(it, each->name, why);
    }
}

static bool run(const request *asked, problem *why)
{
    headless gl;
    if (!headless_open(&gl, &(gl_request){.device = DEVICE_BEST, .backend = TARN_BACKEND_FRAGMENT},
                       why))
        return false;
    tarn_context_params compute =
        context_params_for(&(gl_request){.backend = TARN_BACKEND_COMPUTE});
    bench it = {
        .contexts = {gl.context, asked->fragment_only ? NULL
                                                      : tarn_context_create(headless_get_proc, NULL,
                                                                            &compute, NULL)},
        .overrides = asked->overrides,
        .peer_file = asked->peer              ? asked->peer
                     : file_exists(PEER_FILE) ? PEER_FILE
                                              : NULL,
        .shows_passes = asked->passes,
    };
    if (!it.peer_file)
        fputs(
            "tarn-bench: to time the peer as well, run `npm install --no-save webgl-fluid` here\n",
            stderr);
    report_start(&it);
    bool ok = true;
    for (int i = 0; i < asked->subject_count && ok; i++)
        ok = run_subject(&it, &asked->subjects[i], why);
    ok = ok && (!asked->json || report_save(&it, asked->json, why));
    free(it.json.chars);
    tarn_context_destroy(it.contexts[1]);
    headless_close(&gl);
    return ok;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            return fputs(USAGE, stdout) < 0 ? EXIT_MACHINE : EXIT_DONE;
    }
    request asked = {0};
    problem why = {0};
    return parse(&asked, argv + (argc > 0), &why) && run(&asked, &why) ? EXIT_DONE
                                                                       : problem_print(&why);
}
