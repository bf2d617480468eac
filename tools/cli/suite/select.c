/* --filter and --shard. */
#include "cli/suite/suite.h"
#include "core/numeric.h"

#include <stdlib.h>
#include <string.h>

/* Past the pattern's first item, which is ?, [a-z], [!a-z] or a byte, if that matches; or NULL. */
static const char *match_item(const char *pattern, unsigned char byte)
{
    const char *first = pattern + (*pattern == '[');
    bool is_negated = *pattern == '[' && (*first == '!' || *first == '^');
    first += is_negated;
    const char *end = *pattern == '[' && *first ? strchr(first + 1, ']') : NULL;
    if (!end)
        return *pattern == '?' || (unsigned char)*pattern == byte ? pattern + 1 : NULL;
    bool is_listed = false;
    for (const char *low = first, *high = NULL; low < end; low = high + 1) {
        high = low + 2 < end && low[1] == '-' ? low + 2 : low;
        is_listed = is_listed || (byte >= (unsigned char)*low && byte <= (unsigned char)*high);
    }
    return is_listed != is_negated ? end + 1 : NULL;
}

/* After a mismatch, the last * takes one more byte. */
static bool matches_glob(const char *pattern, const char *name)
{
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*name) {
        const char *next = match_item(pattern, (unsigned char)*name);
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (next) {
            pattern = next;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

bool suite_selects(const suite *tests, const test_case *test, const char *checkpoint)
{
    const word_list *filters = &tests->options->filters;
    char *name = string_format("%s%s", test->name, checkpoint);
    bool found = filters->count == 0;
    for (int i = 0; name && i < filters->count && !found; i++)
        found = strstr(name, filters->words[i]) || matches_glob(filters->words[i], name);
    free(name);
    return found;
}

static bool selects_any(const suite *tests, const test_case *test)
{
    bool found = false;
    for (int i = 0; i < test->checkpoints.count && !found; i++)
        found = suite_selects(tests, test, test->checkpoints.names[i]);
    return found;
}

bool suite_select(suite *tests, problem *why)
{
    const cli_options *options = tests->options;
    int matched = 0;
    for (int i = 0; i < tests->found; i++) {
        tests->cases[i].order = matched;
        if (selects_any(tests, &tests->cases[i]) &&
            matched++ % options->shard[1] == options->shard[0] - 1) {
            SWAP(test_case, tests->cases[i], tests->cases[tests->count]);
            tests->count++;
        }
    }
    bool is_one = options->operands.count == 1;
    return matched > 0 ||
           FAIL(why, EXIT_INPUT, "%s %s no .ini scenes%s",
                is_one ? options->operands.words[0] : "these paths", is_one ? "has" : "have",
                options->filters.count ? " that match --filter" : "");
}
