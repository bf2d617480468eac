#include "io/files.h"

#include "core/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_LINKS 40 /* in a row, as in Linux */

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

const char *path_hint(const char *path)
{
    bool is_mistaken = strchr(path, '\\') && !strchr(OS_SEPARATORS, '\\');
    return is_mistaken ? "; separate folders with / and not with a backslash" : "";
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

char *string_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : malloc((size_t)length + 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

const char *path_base_name(const char *path)
{
    const char *name = path + os_root_length(path);
    for (const char *separator; (separator = strpbrk(name, OS_SEPARATORS));)
        name = separator + 1;
    return name;
}

char *path_beside(const char *file, const char *path)
{
    int folder_length = os_root_length(path) > 0 ? 0 : (int)(path_base_name(file) - file);
    return string_format("%.*s%s", folder_length, file, path);
}

char *path_join(const char *folder, const char *name)
{
    return string_format("%s%s%s", folder, *path_base_name(folder) ? "/" : "", name);
}

static char *resolve_folder(const char *path)
{
    char *folder = path_beside(path, ".");
    char *real = folder ? os_real_path(folder) : NULL;
    char *resolved = real ? path_join(real, path_base_name(path)) : strdup(path);
    free(real);
    free(folder);
    return resolved;
}

char *path_resolve(const char *path)
{
    char *resolved = resolve_folder(path);
    for (int i = 0; i < MAX_LINKS && resolved && os_descriptor_of(resolved) < 0; i++) {
        char *target = os_read_link(resolved);
        if (!target)
            break;
        char *next = path_beside(resolved, target);
        free(resolved);
        resolved = next ? resolve_folder(next) : NULL;
        free(next);
        free(target);
    }
    return resolved;
}

char *path_stem(const char *path)
{
    const char *name = path_base_name(path);
    const char *dot = strrchr(name, '.');
    return string_format("%.*s", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)),
                         name);
}

bool path_ends_with(const char *path, const char *extension)
{
    size_t length = strlen(path);
    size_t tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

char *shipped_path(const char *name)
{
    char *program = os_program_path();
    char *slash = program ? strrchr(program, '/') : NULL;
    if (slash) {
        *slash = '\0';
        slash = strrchr(program, '/');
    }
    char *path = slash ? string_format("%.*s/share/tarn/%s", (int)(slash - program), program, name)
                       : string_format("%s/%s", TARN_INSTALLED_SHARE, name);
    free(program);
    return path;
}
