#include "io/files.h"

#include "core/text.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40 /* in a row, as in Linux */

static bool read_stream(FILE *stream, const char *path, size_t limit, text_buffer *all,
                        problem *why)
{
    struct stat info;
    bool too_large = fstat(fileno(stream), &info) == 0 && (uintmax_t)info.st_size > limit;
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
    return strchr(path, '\\') ? "; separate folders with / and not with a backslash" : "";
}

bool file_read(const char *path, size_t limit, file_bytes *file, problem *why)
{
    FILE *stream = fopen(path, "rb");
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
    return access(path, F_OK) == 0;
}

file_stamp file_stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (file_stamp){.size = -1};
    return (file_stamp){status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

bool is_folder(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool same_file(const char *first, const char *second)
{
    struct stat a;
    struct stat b;
    if (!first || !second)
        return false;
    if (stat(first, &a) != 0 || stat(second, &b) != 0)
        return strcmp(first, second) == 0;
    return S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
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
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_beside(const char *file, const char *path)
{
    int folder_length = path[0] == '/' ? 0 : (int)(path_base_name(file) - file);
    return string_format("%.*s%s", folder_length, file, path);
}

static char *resolve_folder(const char *path)
{
    char *folder = path_beside(path, ".");
    char *real = folder ? realpath(folder, NULL) : NULL;
    char *resolved =
        real ? string_format("%s/%s", real[1] ? real : "", path_base_name(path)) : strdup(path);
    free(real);
    free(folder);
    return resolved;
}

char *path_resolve(const char *path)
{
    char *resolved = resolve_folder(path);
    for (int i = 0; i < MAX_LINKS && resolved && path_descriptor(resolved) < 0; i++) {
        char target[PATH_MAX] = "";
        if (readlink(resolved, target, sizeof target - 1) < 0)
            break;
        char *next = path_beside(resolved, target);
        free(resolved);
        resolved = next ? resolve_folder(next) : NULL;
        free(next);
    }
    return resolved;
}

int path_descriptor(const char *resolved)
{
    char folder[64];
    size_t length = (size_t)snprintf(folder, sizeof folder, "/proc/%ld/fd/", (long)getpid());
    bool is_descriptor =
        strncmp(resolved, folder, length) == 0 && resolved[length] && file_exists(resolved);
    return is_descriptor ? (int)strtol(resolved + length, NULL, 10) : -1;
}

char *path_stem(const char *path)
{
    const char *name = path_base_name(path);
    const char *dot = strrchr(name, '.');
    return strndup(name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

bool path_ends_with(const char *path, const char *extension)
{
    size_t length = strlen(path);
    size_t tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

char *shipped_path(const char *name)
{
    char program[PATH_MAX] = "";
    ssize_t length = readlink("/proc/self/exe", program, sizeof program - 1);
    char *slash = length > 0 ? strrchr(program, '/') : NULL;
    if (slash) {
        *slash = '\0';
        slash = strrchr(program, '/');
    }
    if (!slash)
        return string_format("%s/%s", TARN_INSTALLED_SHARE, name);
    return string_format("%.*s/share/tarn/%s", (int)(slash - program), program, name);
}
