#include "io/output.h"

#include "core/numeric.h"
#include "platform/os/process.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The temporary files that exist now, where an interrupt's handler can find them. */
static _Atomic(const char *) unfinished[64];
static atomic_uint serial;

static void replace_unfinished(const char *old, const char *with)
{
    for (int i = 0; i < COUNT_OF(unfinished); i++) {
        const char *expected = old;
        if (atomic_compare_exchange_strong(&unfinished[i], &expected, with))
            return;
    }
}

/* The children go first, since ffmpeg could make its file again. */
static void remove_unfinished(void)
{
    os_kill_children();
    for (int i = 0; i < COUNT_OF(unfinished); i++) {
        const char *path = atomic_load(&unfinished[i]);
        if (path)
            os_remove(path);
    }
}

void output_guard_interrupts(void)
{
    os_on_interrupt(remove_unfinished, OS_THEN_EXIT);
}

static FILE *create_temporary(output_file *file)
{
    char name[64];
    snprintf(name, sizeof name, ".tarn-%ld-%u.part", os_process_id(), atomic_fetch_add(&serial, 1));
    file->temporary = path_beside(file->path, name);
    if (!file->temporary)
        return NULL;
    replace_unfinished(NULL, file->temporary);
    return os_create(file->temporary, file->path);
}

static bool refuse(output_file *file, const char *path, int cause, problem *why)
{
    problem_set(why, EXIT_MACHINE, "cannot write %s: %s", path, strerror(cause));
    output_discard(file);
    return false;
}

bool output_open(output_file *file, const char *path, problem *why)
{
    os_file_info info;
    bool exists = os_stat(path, &info);
    bool is_special = exists && info.kind != OS_FILE;
    *file = (output_file){0};
    if (!exists && errno != ENOENT)
        return refuse(file, path, errno, why);
    file->name = strdup(path);
    /* Through a link it is the target that is replaced. */
    file->path = file->name ? path_resolve(path) : NULL;
    /* Opening /dev/stdout again would give a redirected file a second position to write at. */
    if (file->path && os_descriptor_of(file->path) >= 0)
        file->stream = os_share_descriptor(os_descriptor_of(file->path));
    else if (file->path)
        file->stream = is_special ? os_open_to_append(path) : create_temporary(file);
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
    if (file->temporary && !os_replace(file->temporary, file->path))
        return refuse(file, file->name, errno, why);
    output_discard(file);
    return true;
}

void output_discard(output_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary) {
        os_remove(file->temporary);
        replace_unfinished(file->temporary, NULL);
    }
    free(file->temporary);
    free(file->path);
    free(file->name);
    *file = (output_file){0};
}

bool output_write(const char *path, const file_bytes *contents, problem *why)
{
    output_file file;
    if (!output_open(&file, path, why))
        return false;
    fwrite(contents->bytes, 1, contents->size, file.stream);
    return output_commit(&file, why);
}

bool output_probe(const char *path, problem *why)
{
    /* Opening a pipe would end its reader's wait. */
    os_file_info info;
    if (os_stat(path, &info) && info.kind == OS_PIPE)
        return true;
    output_file file;
    bool ok = output_open(&file, path, why);
    output_discard(&file);
    return ok;
}
