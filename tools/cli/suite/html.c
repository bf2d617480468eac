/* The results as one HTML file, with the pictures embedded. */
#include "cli/suite/markup.h"
#include "cli/suite/suite.h"
#include "io/output.h"

#include <string.h>

/* report.html, which the build embeds: the style, and the script that adds the views. */
extern const unsigned char REPORT_HEAD[];

static void write_base64(FILE *stream, const file_bytes *data)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < data->size; i += 3) {
        uint32_t group = 0;
        for (size_t k = 0; k < 3; k++)
            group = group << 8 | (i + k < data->size ? (unsigned char)data->bytes[i + k] : 0u);
        for (size_t k = 0; k < 4; k++)
            fputc(i + k <= data->size ? DIGITS[group >> (18 - 6 * k) & 63] : '=', stream);
    }
}

static void write_result(FILE *stream, const suite *tests, const test_case *test,
                         const test_result *result)
{
    static const char *const CAPTIONS[ARTIFACT_COUNT] = {"Expected", "Actual",
                                                         "Diff: red is over the tolerance"};
    const char *word = VERDICT_NAMES[result->verdict];
    markup_write(stream, "<details class=\"$\"$><summary><span>$</span> <b>$$</b></summary>\n",
                 word, result->verdict == VERDICT_PASSED ? "" : " open", word, test->name,
                 result->checkpoint);
    markup_write(stream, "<p>$</p>\n", result->note.text);
    if (test->renderer[0] && strcmp(test->renderer, tests->renderer) != 0)
        markup_write(stream, "<p>Renderer: $</p>\n", test->renderer);
    fputs("<div class=\"viewer\"><div class=\"pictures\">\n", stream);
    for (int i = 0; i < ARTIFACT_COUNT && result->verdict != VERDICT_ERROR; i++) {
        if (!result->artifacts[i].png.bytes)
            continue;
        markup_write(stream,
                     "<figure class=\"$\"><figcaption>$</figcaption>"
                     "<img alt=\"$\" src=\"data:image/png;base64,",
                     ARTIFACT_NAMES[i], CAPTIONS[i], CAPTIONS[i]);
        write_base64(stream, &result->artifacts[i].png);
        fputs("\"></figure>\n", stream);
    }
    fputs("</div></div></details>\n", stream);
}

static void write_orphans(FILE *stream, const name_list *orphans)
{
    fputs("<h2>Stored pictures with no scene</h2>\n<ul>\n", stream);
    for (int i = 0; i < orphans->count; i++)
        markup_write(stream, "<li>$</li>\n", orphans->names[i]);
    fputs("</ul>\n", stream);
}

bool suite_write_html(const suite *tests, const char *path, problem *why)
{
    output_file file;
    if (!output_open(&file, path, why))
        return false;
    int counts[VERDICT_COUNT];
    suite_count_verdicts(tests, counts);
    fprintf(file.stream, "%s<p>%d passed, %d updated, %d failed, %d could not run.",
            (const char *)REPORT_HEAD, counts[VERDICT_PASSED], counts[VERDICT_UPDATED],
            counts[VERDICT_FAILED], counts[VERDICT_ERROR]);
    markup_write(file.stream, " Renderer: $.</p>\n", tests->renderer[0] ? tests->renderer : "none");
    if (counts[VERDICT_FAILED] > 0)
        fputs("<p>If the actual pictures are right, <code>tarn test SCENES --accept RESULTS</code> "
              "stores them, from the run's folder of results.</p>\n",
              file.stream);
    fputs("<main>\n", file.stream);
    for (int worst = VERDICT_COUNT - 1; worst >= 0; worst--) {
        EACH_CASE (test, tests) {
            EACH_RESULT (result, test) {
                if ((int)result->verdict == worst)
                    write_result(file.stream, tests, test, result);
            }
        }
    }
    fputs("</main>\n", file.stream);
    if (tests->orphans.count > 0)
        write_orphans(file.stream, &tests->orphans);
    fputs("</html>\n", file.stream);
    return output_commit(&file, why);
}
