/* The results as JUnit XML. */
#include "cli/suite/markup.h"
#include "cli/suite/suite.h"
#include "io/output.h"

/* Jenkins and GitLab look for the lines in the output, and other readers for the properties. */
static void write_attachments(FILE *stream, const test_result *result)
{
    static const artifact_kind ORDER[ARTIFACT_COUNT] = {ARTIFACT_ACTUAL, ARTIFACT_DIFF,
                                                        ARTIFACT_EXPECTED};
    static const char *const FORMS[][3] = {
        {"\n    <properties>\n", "      <property name=\"attachment\" value=\"$\"/>\n",
         "    </properties>\n"},
        {"    <system-out>\n", "[[ATTACHMENT|$]]\n", "    </system-out>\n  "}};
    for (int form = 0; form < 2; form++) {
        fputs(FORMS[form][0], stream);
        for (int i = 0; i < ARTIFACT_COUNT; i++) {
            if (result->artifacts[ORDER[i]].path)
                markup_write(stream, FORMS[form][1], result->artifacts[ORDER[i]].path);
        }
        fputs(FORMS[form][2], stream);
    }
}

static void write_result(FILE *stream, const test_case *test, const test_result *result)
{
    const char *note = result->note.text;
    markup_write(stream, "  <testcase classname=\"tarn\" name=\"$$\" file=\"$\"", test->name,
                 result->checkpoint, test->path);
    fprintf(stream, " time=\"%.3f\">", result->seconds);
    if (result->verdict == VERDICT_FAILED)
        markup_write(stream, "<failure message=\"$\">$</failure>", note, note);
    if (result->verdict == VERDICT_ERROR)
        markup_write(stream, "<error message=\"$\">$</error>", note, note);
    if (result->verdict != VERDICT_PASSED && result->artifacts[ARTIFACT_ACTUAL].path)
        write_attachments(stream, result);
    fputs("</testcase>\n", stream);
}

bool suite_write_junit(const suite *tests, const char *path, problem *why)
{
    output_file file;
    if (!output_open(&file, path, why))
        return false;
    FILE *stream = file.stream;
    int counts[VERDICT_COUNT];
    int total = 0;
    double seconds = 0;
    suite_count_verdicts(tests, counts);
    EACH_CASE (test, tests) {
        total += test->result_count;
        EACH_RESULT (result, test)
            seconds += result->seconds;
    }
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "<testsuite name=\"tarn\" tests=\"%d\" failures=\"%d\" errors=\"%d\" time=\"%.3f\">\n",
            total, counts[VERDICT_FAILED], counts[VERDICT_ERROR], seconds);
    markup_write(stream, "  <properties>\n    <property name=\"renderer\" value=\"$\"/>\n",
                 tests->renderer);
    for (int i = 0; i < tests->orphans.count; i++)
        markup_write(stream, "    <property name=\"orphan\" value=\"$\"/>\n",
                     tests->orphans.names[i]);
    fputs("  </properties>\n", stream);
    EACH_CASE (test, tests) {
        EACH_RESULT (result, test)
            write_result(stream, test, result);
    }
    fputs("</testsuite>\n</testsuites>\n", stream);
    return output_commit(&file, why);
}
