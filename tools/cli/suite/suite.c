#include "cli/suite/suite.h"

#include "core/dynamic_array.h"

#include <stdlib.h>
#include <string.h>

const char *const VERDICT_NAMES[] = {"passed", "updated", "failed", "error"};
const char *const ARTIFACT_NAMES[] = {"expected", "actual", "diff"};

test_case *suite_add_case(suite *tests, problem *why)
{
    if (ARRAY_RESERVE(tests->cases, tests->capacity, tests->found + 1))
        return memset(&tests->cases[tests->found++], 0, sizeof(test_case));
    problem_set_out_of_memory(why);
    return NULL;
}

test_result *suite_add_result(test_case *test, problem *why)
{
    if (ARRAY_RESERVE(test->results, test->result_capacity, test->result_count + 1))
        return memset(&test->results[test->result_count++], 0, sizeof(test_result));
    problem_set_out_of_memory(why);
    return NULL;
}

void suite_free_results(test_case *test)
{
    EACH_RESULT (result, test) {
        for (int i = 0; i < ARTIFACT_COUNT; i++) {
            free(result->artifacts[i].png.bytes);
            free(result->artifacts[i].path);
        }
    }
    free(test->results);
    test->results = NULL;
    test->result_count = test->result_capacity = 0;
}

void suite_free(suite *tests)
{
    for (int i = 0; i < tests->found; i++) {
        test_case *test = &tests->cases[i];
        free(test->path);
        free(test->name);
        free(test->absolute_name);
        name_list_free(&test->checkpoints);
        name_list_free(&test->inputs);
        suite_free_results(test);
    }
    free(tests->cases);
    name_list_free(&tests->pictures);
    name_list_free(&tests->orphans);
    name_list_free(&tests->overrides);
    headless_close(&tests->gl);
    *tests = (suite){.options = tests->options};
}

void suite_count_verdicts(const suite *tests, int counts[VERDICT_COUNT])
{
    memset(counts, 0, VERDICT_COUNT * sizeof *counts);
    EACH_CASE (test, tests) {
        EACH_RESULT (result, test)
            counts[result->verdict]++;
    }
}
