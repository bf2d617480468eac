/* The rows, as a table and as JSON. */
#include "bench/bench.h"
#include "io/output.h"

#include <math.h>
#include <stdlib.h>

void report_start(const bench *session)
{
    printf("%s, %s\n\n%-22s %-11s %-8s %9s %19s %7s %7s\n",
           tarn_context_renderer(session->contexts[0]),
           tarn_context_gl_version(session->contexts[0]), "subject", "size", "back end",
           "median ms", "least to most", "CPU ms", "MiB");
}

static void add_string(text_buffer *json, const char *key, const char *value)
{
    tarn_text_format(json, "\"%s\": \"", key);
    for (; *value; value++)
        tarn_text_format(
            json, *value == '"' || *value == '\\' || (unsigned char)*value < ' ' ? "\\u%04x" : "%c",
            *value);
    tarn_text_format(json, "\", ");
}

void report_row(bench *session, const tarn_context *context, const bench_row *row)
{
    const char *backend =
        tarn_context_backend(context) == TARN_BACKEND_COMPUTE ? "compute" : "fragment";
    printf("%-22s %-11s %-8s %9.3f %8.3f to %7.3f %7.3f %7.1f", row->subject, row->size, backend,
           1e3 * row->median, 1e3 * row->least, 1e3 * row->most, 1e3 * row->cpu,
           row->bytes / (1 << 20));
    text_buffer *json = &session->json;
    tarn_text_format(json, "%s\n  {", json->length ? "," : "");
    add_string(json, "subject", row->subject);
    add_string(json, "size", row->size);
    add_string(json, "backend", backend);
    tarn_text_format(
        json,
        "\"ms\": %.5g, \"least_ms\": %.5g, \"most_ms\": %.5g, \"cpu_ms\": %.5g, \"bytes\": %.0f, ",
        1e3 * row->median, 1e3 * row->least, 1e3 * row->most, 1e3 * row->cpu, row->bytes);
    if (row->figure_name) {
        printf("  %s %.3g", row->figure_name, row->figure);
        tarn_text_format(json, isfinite(row->figure) ? "\"%s\": %.5g, " : "\"%s\": null, ",
                         row->figure_name, row->figure);
    }
    putchar('\n');

    tarn_text_format(json, "\"passes\": [");
    for (const gpu_timing *pass = row->passes; pass < row->passes + row->pass_count; pass++) {
        if (session->shows_passes)
            printf("    %-38s %10.3f  for %d call%s\n", pass->name, 1e3 * pass->seconds,
                   pass->calls, pass->calls == 1 ? "" : "s");
        tarn_text_format(json, "%s{\"shader\": \"%s\", \"calls\": %d, \"ms\": %.4g}",
                         pass > row->passes ? ", " : "", pass->name, pass->calls,
                         1e3 * pass->seconds);
    }
    tarn_text_format(json, "]}");
    fflush(stdout);
}

bool report_save(const bench *session, const char *path, problem *why)
{
    text_buffer head = {0};
    output_file file;
    add_string(&head, "renderer", tarn_context_renderer(session->contexts[0]));
    add_string(&head, "gl_version", tarn_context_gl_version(session->contexts[0]));
    bool ok = ((!head.failed && !session->json.failed) || FAIL_MEMORY(why)) &&
              output_open(&file, path, why);
    if (ok)
        fprintf(file.stream, "{%s\"rows\": [%s\n]}\n", head.chars,
                session->json.length ? session->json.chars : "");
    free(head.chars);
    return ok && output_commit(&file, why);
}
