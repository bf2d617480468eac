/* File names. Every string returned is the caller's to free, unless it is const. */
#ifndef TARN_IO_PATHS_H
#define TARN_IO_PATHS_H

#include "core/error.h"

#include <stdbool.h>

/* NULL if there is no memory. */
char *string_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* The part after the last separator. It points into `path`. */
const char *path_base_name(const char *path);

/* The absolute path of the file that writing to `path` would replace or create: every link is
 * followed, even to nothing, but not past one of this process's descriptors. If the folder does not
 * exist, the path stays as it is. */
char *path_resolve(const char *path);

/* `path` as seen from the folder that `file` is in. */
char *path_beside(const char *file, const char *path);

/* `name` within `folder`, which may be "" or end with a separator. */
char *path_join(const char *folder, const char *name);

/* The file's name without its folder or its extension. */
char *path_stem(const char *path);

/* `extension` has its dot, and letter case does not count. */
bool path_ends_with(const char *path, const char *extension);

/* The list ends with NULL. */
bool path_ends_with_any(const char *path, const char *const *extensions);

/* What to add to the message that `path` was not found, or "". It is not to be freed. */
const char *path_hint(const char *path);

/* The path of a shipped file: in ../share/tarn, relative to the executable. */
char *shipped_path(const char *name);

#endif
