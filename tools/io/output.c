#include "io/output.h"

#include "core/numeric.h"
#include "io/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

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
    struct sigaction action = {.sa_handler = remove_unfinished};
    struct sigaction hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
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

/* Opening /dev/stdout again would give a redirected file a second position to write at. */
static FILE *share_descriptor(int descriptor)
{
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    FILE *stream = copy >= 0 ? fdopen(copy, "wb") : NULL;
    if (copy >= 0 && !stream)
        close(copy);
    return stream;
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
    bool is_special = exists && !S_ISREG(info.st_mode);
    *file = (output_file){0};
    if (!exists && errno != ENOENT)
        return refuse(file, path, errno, why);
    file->name = strdup(path);
    /* Through a link it is the target that is replaced. */
    file->path = file->name ? path_resolve(path) : NULL;
    if (file->path && path_descriptor(file->path) >= 0)
        file->stream = share_descriptor(path_descriptor(file->path));
    else if (file->path)
        file->stream =
            is_special ? fopen(path, "abe") : create_temporary(file, exists ? &info : NULL);
    return file->stream || refuse(file, path, errno, why);
}

bool output_flush(output_file *file, problem *why)
{
    return (fflush(file->stream) == 0 && !ferror(file->stream)) ||
           refuse(file, file->name, errno, why);
}

bool output_commit(output_file *file, problem *why)
{
    if (!output_flush(file, why))
        return false;
    bool closed = fclose(file->stream) == 0;
    file->stream = NULL;
    if (!closed)
        return refuse(file, file->name, errno, why);
    if (file->temporary && rename(file->temporary, file->path) != 0)
        return refuse(file, file->name, errno, why);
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
    free(file->name);
    *file = (output_file){0};
}

bool output_probe(const char *path, problem *why)
{
    /* Opening a pipe would end its reader's wait. */
    struct stat info;
    if (stat(path, &info) == 0 && S_ISFIFO(info.st_mode))
        return true;
    output_file file;
    bool ok = output_open(&file, path, why);
    output_discard(&file);
    return ok;
}
