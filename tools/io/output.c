#include "io/output.h"

#include "core/numeric.h"
#include "core/text.h"
#include "io/files.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_DIGITS 32

/* The temporary files that exist now, where a signal handler can find them. */
static _Atomic(const char *) unfinished[64];
static atomic_uint serial;
static atomic_int writing_child;

static void replace_unfinished(const char *old, const char *with)
{
    for (int i = 0; i < COUNT_OF(unfinished); i++) {
        const char *expected = old;
        if (atomic_compare_exchange_strong(&unfinished[i], &expected, with))
            return;
    }
}

void output_guard_child(pid_t child)
{
    atomic_store(&writing_child, child);
}

static void remove_unfinished(int number)
{
    pid_t child = atomic_load(&writing_child);
    if (child > 0 && kill(child, SIGKILL) == 0)
        waitpid(child, NULL, 0);
    for (int i = 0; i < COUNT_OF(unfinished); i++) {
        const char *path = atomic_load(&unfinished[i]);
        if (path)
            unlink(path);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void output_guard_signals(void)
{
    static const int FATAL[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = remove_unfinished};
    for (int i = 0; i < COUNT_OF(FATAL); i++)
        sigaction(FATAL[i], &action, NULL);
    /* These two then show up as failed writes. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static FILE *create_temporary(output_file *file, const struct stat *existing)
{
    char name[64];
    snprintf(name, sizeof name, ".tarn-%ld-%u.part", (long)getpid(), atomic_fetch_add(&serial, 1));
    file->temporary = path_beside(file->path, name);
    if (!file->temporary)
        return NULL;
    replace_unfinished(NULL, file->temporary);
    FILE *stream = fopen(file->temporary, "wbxe");
    if (stream && existing)
        fchmod(fileno(stream), existing->st_mode & 0777);
    return stream;
}

static bool is_special(const char *path)
{
    struct stat info;
    return strncmp(path, "/dev/", 5) == 0 && strncmp(path, "/dev/shm/", 9) != 0
               ? true
               : stat(path, &info) == 0 && !S_ISREG(info.st_mode);
}

static bool refuse(output_file *file, const char *path, int cause, problem *why)
{
    problem_set(why, EXIT_MACHINE, "cannot write %s: %s", path, strerror(cause));
    output_discard(file);
    return false;
}

bool output_open(output_file *file, const char *path, problem *why)
{
    struct stat info;
    bool exists = stat(path, &info) == 0;
    bool special = is_special(path);
    /* Through a link it is the target that is replaced. */
    *file = (output_file){.path = exists && !special ? realpath(path, NULL) : strdup(path)};
    if (file->path)
        file->stream = special ? fopen(path, "abe") : create_temporary(file, exists ? &info : NULL);
    return file->stream || refuse(file, path, errno, why);
}

bool output_commit(output_file *file, problem *why)
{
    bool written = fflush(file->stream) == 0 && !ferror(file->stream);
    int cause = errno;
    if (fclose(file->stream) != 0 && written) {
        written = false;
        cause = errno;
    }
    file->stream = NULL;
    if (!written)
        return refuse(file, file->path, cause, why);
    if (file->temporary && rename(file->temporary, file->path) != 0)
        return refuse(file, file->path, errno, why);
    output_discard(file);
    return true;
}

void output_discard(output_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary) {
        unlink(file->temporary);
        replace_unfinished(file->temporary, NULL);
    }
    free(file->temporary);
    free(file->path);
    *file = (output_file){0};
}

bool output_probe(const char *path, problem *why)
{
    /* Opening a pipe would end its reader's wait. */
    if (is_special(path) && file_exists(path) && !is_folder(path))
        return true;
    output_file file;
    bool ok = output_open(&file, path, why);
    output_discard(&file);
    return ok;
}

/* The length of the frame number that starts at `at`, or 0. */
static size_t number_length(const char *at)
{
    size_t digits = at[0] == '%' ? strspn(at + 1, "0123456789") : 0;
    return at[0] == '%' && digits <= 3 && (digits == 0 || at[1] == '0') && at[1 + digits] == 'd'
               ? digits + 2
               : 0;
}

static const char *find_number(const char *name)
{
    for (; *name; name += strncmp(name, "%%", 2) == 0 ? 2 : 1) {
        if (number_length(name))
            return name;
    }
    return NULL;
}

bool pattern_has_number(const char *name)
{
    return find_number(name) != NULL;
}

bool pattern_check(const char *name, problem *why)
{
    const char *number = find_number(name);
    if (number && find_number(number + 1))
        return FAIL(why, EXIT_INPUT, "%s has two frame numbers; write %%%% for a percent sign",
                    name);
    if (number && strtol(number + 1, NULL, 10) > MAX_DIGITS)
        return FAIL(why, EXIT_INPUT, "%s asks for more than %d digits", name, MAX_DIGITS);
    return true;
}

char *pattern_fill(const char *name, long long number)
{
    if (!pattern_has_number(name))
        return strdup(name);
    text_buffer filled = {0};
    while (*name) {
        if (number_length(name)) {
            tarn_text_format(&filled, "%0*lld", (int)strtol(name + 1, NULL, 10), number);
            name += number_length(name);
        } else {
            tarn_text_append(&filled, name, 1);
            name += strncmp(name, "%%", 2) == 0 ? 2 : 1;
        }
    }
    if (!filled.failed)
        return filled.chars;
    free(filled.chars);
    return NULL;
}
