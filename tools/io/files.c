#include "io/files.h"

#include "core/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_stream(FILE *stream, const char *path, size_t limit, text_buffer *all,
                        problem *why)
{
    int64_t size = file_stamp_of(path).size;
    bool too_large = size > 0 && (uint64_t)size > limit;
    char block[1 << 16];
    size_t count = 0;
    tarn_text_append(all, "", 0);
    while (!too_large && !all->failed && (count = fread(block, 1, sizeof block, stream)) > 0) {
        tarn_text_append(all, block, count);
        too_large = all->length > limit;
    }
    if (too_large)
        return FAIL(why, EXIT_INPUT, "%s is larger than the limit of %zu MiB", path, limit >> 20);
    if (ferror(stream))
        return FAIL(why, EXIT_INPUT, "cannot read %s: %s", path, strerror(errno));
    return !all->failed || FAIL_MEMORY(why);
}

bool file_read(const char *path, size_t limit, file_bytes *file, problem *why)
{
    FILE *stream = os_open_to_read(path);
    if (!stream)
        return FAIL(why, EXIT_INPUT, "cannot read %s: %s%s", path, strerror(errno),
                    path_hint(path));
    text_buffer all = {0};
    bool ok = read_stream(stream, path, limit, &all, why);
    fclose(stream);
    if (ok)
        *file = (file_bytes){all.chars, all.length};
    else
        free(all.chars);
    return ok;
}

bool file_exists(const char *path)
{
    return os_stat(path, &(os_file_info){0});
}

file_stamp file_stamp_of(const char *path)
{
    os_file_info info;
    if (!os_stat(path, &info))
        return (file_stamp){.size = -1};
    return (file_stamp){info.size, info.seconds, info.nanoseconds};
}

bool is_folder(const char *path)
{
    os_file_info info;
    return os_stat(path, &info) && info.kind == OS_FOLDER;
}

bool same_file(const char *first, const char *second)
{
    os_file_info a;
    os_file_info b;
    if (!first || !second)
        return false;
    if (!os_stat(first, &a) || !os_stat(second, &b))
        return strcmp(first, second) == 0;
    return a.kind == OS_FILE && a.volume == b.volume && a.index == b.index;
}
