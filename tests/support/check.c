#include "support/check.h"

typedef struct held {
    struct held *next;
    void *object;
    void (*release)(void *);
} held;

static held *latest;
FILE *check_log;

void check_failed(const char *file, int line, const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    print_error("%s\n", text);
    _fail(file, line);
    abort();
}

void check_range(double value, double low, double high, const char *what, const char *file,
                 int line)
{
    if (check_log)
        fprintf(check_log, "%s:%d\t%.9g\t%.9g\t%.9g\n", file, line, low, value, high);
    if (!(value >= low && value <= high))
        check_failed(file, line, "%s is %.9g, outside %.9g to %.9g", what, value, low, high);
}

void check_mentions(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part))
        check_failed(file, line, "\"%s\" does not mention \"%s\"", text, part);
}

void *until_test_ends(void *object, void (*release)(void *))
{
    held *entry = malloc(sizeof *entry);
    if (!entry || !object)
        abort();
    *entry = (held){latest, object, release};
    latest = entry;
    return object;
}

void *scratch(size_t count, size_t size)
{
    return until_test_ends(calloc(count + 1, size), free);
}

int end_test(void **state)
{
    (void)state;
    while (latest) {
        held *entry = latest;
        latest = entry->next;
        entry->release(entry->object);
        free(entry);
    }
    return 0;
}
