/* The results, as a table on standard output and as JSON. */
#include "bench/bench.h"
#include "io/output.h"
#include "platform/gl_request.h"

#include <stdlib.h>

#define SIGNIFICANT_DIGITS 5

void report_start(bench *session)
{
    session->rows = json_array();
    printf("%s, %s\n\n%-22s %-11s %-8s %9s %19s %7s %7s\n",
           tarn_context_renderer(session->contexts[0]),
           tarn_context_gl_version(session->contexts[0]), "subject", "size", "back end",
           "median ms", "least to most", "CPU ms", "MiB");
}

static void print_row(const bench_row *row, const char *backend, bool with_passes)
{
    printf("%-22s %-11s %-8s %9.3f %8.3f to %7.3f %7.3f %7.1f", row->subject, row->size, backend,
           1e3 * row->median, 1e3 * row->fastest, 1e3 * row->slowest, 1e3 * row->cpu,
           row->bytes / (1 << 20));
    if (row->metric_name)
        printf("  %s %.3g", row->metric_name, row->metric);
    putchar('\n');
    for (int i = 0; with_passes && i < row->pass_count; i++) {
        const gpu_timing *pass = &row->passes[i];
        printf("    %-38s %10.3f  for %d call%s\n", pass->name, 1e3 * pass->seconds, pass->calls,
               pass->calls == 1 ? "" : "s");
    }
    fflush(stdout);
}

/* NULL if there is no memory. */
static json_t *row_to_json(const bench_row *row, const char *backend)
{
    json_t *object = json_pack("{so ss ss sf sf sf sf sI}", "subject", json_from_text(row->subject),
                               "size", row->size, "backend", backend, "ms", 1e3 * row->median,
                               "least_ms", 1e3 * row->fastest, "most_ms", 1e3 * row->slowest,
                               "cpu_ms", 1e3 * row->cpu, "bytes", (json_int_t)row->bytes);
    bool ok = (!row->metric_name ||
               json_object_set_new(object, row->metric_name, json_from_number(row->metric)) == 0) &&
              json_object_set_new(object, "passes", json_array()) == 0;
    for (int i = 0; ok && i < row->pass_count; i++) {
        const gpu_timing *pass = &row->passes[i];
        ok = json_array_append_new(json_object_get(object, "passes"),
                                   json_pack("{ss si sf}", "shader", pass->name, "calls",
                                             pass->calls, "ms", 1e3 * pass->seconds)) == 0;
    }
    if (ok)
        return object;
    json_decref(object);
    return NULL;
}

void report_row(bench *session, const tarn_context *context, const bench_row *row)
{
    print_row(row, backend_name(context), session->shows_passes);
    if (json_array_append_new(session->rows, row_to_json(row, backend_name(context))) != 0) {
        json_decref(session->rows);
        session->rows = NULL;
    }
}

bool report_save(const bench *session, const char *path, problem *why)
{
    const tarn_context *context = session->contexts[0];
    json_t *report = json_pack(
        "{so so sO}", "renderer", json_from_text(tarn_context_renderer(context)), "gl_version",
        json_from_text(tarn_context_gl_version(context)), "rows", session->rows);
    char *text = json_dumps(report, JSON_INDENT(1) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    json_decref(report);
    output_file file;
    bool ok = (text || FAIL_MEMORY(why)) && output_open(&file, path, why);
    if (ok)
        fprintf(file.stream, "%s\n", text);
    free(text);
    return ok && output_commit(&file, why);
}
