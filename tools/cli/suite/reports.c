/* The results as JUnit XML, and as one HTML file with the pictures embedded. */
#include "cli/suite/suite.h"
#include "io/output.h"
#include "io/utf8.h"

#include <limits.h>
#include <string.h>

/* Escapes `text` for an element or a quoted attribute. What XML cannot hold becomes '?'. */
static void write_text(FILE *stream, const char *text)
{
    char valid[PATH_MAX];
    snprintf(valid, sizeof valid, "%s", text);
    utf8_repair(valid);
    for (const char *next = valid; *next; next++) {
        bool is_noncharacter = strncmp(next, "\uFFFE", 3) == 0 || strncmp(next, "\uFFFF", 3) == 0;
        if (is_noncharacter || (unsigned char)*next < ' ')
            fputc('?', stream);
        else if (strchr("<>&\"'", *next))
            fprintf(stream, "&#%d;", *next);
        else
            fputc(*next, stream);
        next += is_noncharacter ? 2 : 0;
    }
}

static void write_between(FILE *stream, const char *before, const char *text, const char *after)
{
    fputs(before, stream);
    write_text(stream, text);
    fputs(after, stream);
}

bool suite_write_junit(const suite *tests, const char *path, problem *why)
{
    output_file file;
    if (!output_open(&file, path, why))
        return false;
    FILE *stream = file.stream;
    double seconds = 0;
    for (int i = 0; i < tests->count; i++)
        seconds += tests->cases[i].seconds;
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "<testsuite name=\"tarn\" tests=\"%d\" failures=\"%d\" errors=\"%d\" time=\"%.3f\">\n",
            tests->count, tests->verdicts[VERDICT_FAILED], tests->verdicts[VERDICT_ERROR], seconds);
    write_between(stream, "  <properties><property name=\"renderer\" value=\"", tests->renderer,
                  "\"/></properties>\n");
    for (const test_case *test = tests->cases; test < tests->cases + tests->count; test++) {
        write_between(stream, "  <testcase classname=\"tarn\" name=\"", test->name, "\"");
        fprintf(stream, " time=\"%.3f\">", test->seconds);
        if (test->verdict >= VERDICT_FAILED)
            write_between(stream,
                          test->verdict == VERDICT_ERROR ? "<error message=\""
                                                         : "<failure message=\"",
                          test->note.text, "\"/>");
        fputs("</testcase>\n", stream);
    }
    fputs("</testsuite>\n</testsuites>\n", stream);
    return output_commit(&file, why);
}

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

static const char PAGE_HEAD[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Tarn test "
    "report</title>\n<style>\n"
    ":root { color-scheme: light dark }\n"
    "body { font: 15px/1.45 system-ui, sans-serif; max-width: 1500px; margin: 2em auto; padding: 0 "
    "1.5em }\n"
    "details { border-left: 4px solid var(--tone); padding: .2em 1em; margin: .8em 0 }\n"
    "summary { cursor: pointer; font-weight: 600; overflow-wrap: anywhere }\n"
    "summary span { color: var(--tone); display: inline-block; width: 5em }\n"
    ".passed { --tone: #2a9150 } .updated { --tone: #3b82d6 } .failed, .error { --tone: #dc3838 }\n"
    ".pictures { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1em }\n"
    "figure { margin: 0 } figure:focus { grid-column: 1 / -1; outline: none }\n"
    "img { width: 100%; cursor: zoom-in; background: repeating-conic-gradient(#bbb 0 25%, #eee 0 "
    "50%) 0 0 / 16px 16px }\n"
    "figure:focus img { image-rendering: pixelated; cursor: auto }\n"
    "</style>\n<h1>Tarn test report</h1>\n";

static void write_case(FILE *stream, const test_case *test)
{
    static const char *const CAPTIONS[SHOWN_COUNT] = {"Expected", "Actual",
                                                      "Diff: red is over the tolerance"};
    const char *word = VERDICT_NAMES[test->verdict];
    fprintf(stream, "<details class=\"%s\"%s><summary><span>%s</span>", word,
            test->verdict == VERDICT_PASSED ? "" : " open", word);
    write_between(stream, " ", test->name, "</summary>\n");
    write_between(stream, "<p>", test->note.text, "</p>\n<div class=\"pictures\">\n");
    for (int i = 0; i < SHOWN_COUNT && test->verdict != VERDICT_ERROR; i++) {
        fprintf(stream, "<figure tabindex=\"0\"><figcaption>%s</figcaption>", CAPTIONS[i]);
        if (test->shown[i].bytes) {
            fprintf(stream, "<img alt=\"%s\" src=\"data:image/png;base64,", CAPTIONS[i]);
            write_base64(stream, &test->shown[i]);
        }
        fputs(test->shown[i].bytes ? "\"></figure>\n" : "<em>none</em></figure>\n", stream);
    }
    fputs("</div></details>\n", stream);
}

bool suite_write_html(const suite *tests, const char *path, problem *why)
{
    output_file file;
    if (!output_open(&file, path, why))
        return false;
    fprintf(file.stream, "%s<p>%d passed, %d updated, %d failed, %d could not run.", PAGE_HEAD,
            tests->verdicts[VERDICT_PASSED], tests->verdicts[VERDICT_UPDATED],
            tests->verdicts[VERDICT_FAILED], tests->verdicts[VERDICT_ERROR]);
    write_between(file.stream, " Renderer: ", tests->renderer[0] ? tests->renderer : "none",
                  ". Click a picture to enlarge it.</p>\n");
    for (int worst = VERDICT_COUNT - 1; worst >= 0; worst--) {
        for (const test_case *test = tests->cases; test < tests->cases + tests->count; test++) {
            if ((int)test->verdict == worst)
                write_case(file.stream, test);
        }
    }
    fputs("</html>\n", file.stream);
    return output_commit(&file, why);
}
