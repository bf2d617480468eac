/* tarn-bench: its command line. */
#include "bench/bench.h"
#include "core/numeric.h"
#include "platform/files.h"
#include "platform/headless.h"
#include "platform/output.h"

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

typedef struct request {
    const char *subjects[MOST_WORDS + 1], *overrides[MOST_WORDS + 1];
    const char *json, *peer;
    bool passes, fragment_only;
} request;

static bool parse(request *asked, char **words, problem *why)
{
    int subjects = 0;
    int overrides = 0;
    asked->overrides[overrides++] = "scene.size=1920x1080";
    for (const char *word; (word = *words); words++) {
        if (subjects + overrides == MOST_WORDS)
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
            asked->subjects[subjects++] = word;
    }
    return !asked->json || output_probe(asked->json, why);
}

static bool run_subject(bench *it, const char *subject, problem *why)
{
    const char *colon = strchr(subject, ':');
    char *end = NULL;
    double number = strtod(colon ? colon + 1 : subject, &end);
    double second = *end == '/' ? strtod(end + 1, &end) : number;
    if (*end)
        return strcmp(subject, "cpu") == 0 ? bench_processor(it, why)
                                           : bench_scene(it, subject, why);
    if (strncmp(subject, "sph:", 4) == 0)
        return number >= 0.005 && number <= 16
                   ? bench_particles(it, number, why)
                   : FAIL(why, EXIT_INPUT, "%s: allowed is 0.005 to 16 million", subject);
    if (!(number >= 2 && number <= 8192 && second >= 2 && second <= 8192))
        return FAIL(why, EXIT_INPUT, "%s: allowed is 2 to 8192 cells", subject);
    return colon ? bench_projection(it, (int)number, why)
                 : bench_grid(it, (int)number, (int)second, why);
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
    for (const char *const *subject = asked->subjects[0] ? asked->subjects : EVERYTHING;
         *subject && ok; subject++)
        ok = run_subject(&it, *subject, why);
    problem later;
    ok = (!asked->json || report_save(&it, asked->json, ok ? why : &later)) && ok;
    free(it.json.chars);
    tarn_context_destroy(it.contexts[1]);
    headless_close(&gl);
    return ok;
}

int main(int argc, char **argv)
{
    if (argc > 1 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0))
        return fputs(USAGE, stdout) < 0 ? EXIT_MACHINE : EXIT_DONE;
    request asked = {0};
    problem why = {0};
    return parse(&asked, argv + (argc > 0), &why) && run(&asked, &why) ? EXIT_DONE
                                                                       : problem_print(&why);
}
