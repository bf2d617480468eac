#include "io/paths.h"

#include "platform/os/files.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_LINKS 40 /* in a row, as in Linux */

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

bool path_ends_with_any(const char *path, const char *const *extensions)
{
    while (*extensions && !path_ends_with(path, *extensions))
        extensions++;
    return *extensions != NULL;
}

const char *path_hint(const char *path)
{
    bool is_mistaken = strchr(path, '\\') && !strchr(OS_SEPARATORS, '\\');
    return is_mistaken ? "; separate folders with / and not with a backslash" : "";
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
