/* Reading files, and the names of files. Every string or buffer returned is the caller's to free.
 */
#ifndef TARN_IO_FILES_H
#define TARN_IO_FILES_H

#include "io/problem.h"
#include "platform/os/files.h"

/* `bytes` is followed by a zero byte. */
typedef struct file_bytes {
    char *bytes;
    size_t size;
} file_bytes;

bool file_read(const char *path, size_t limit, file_bytes *file, problem *why);

/* What to add to the message that `path` was not found, or "". It is not to be freed. */
const char *path_hint(const char *path);

bool file_exists(const char *path);
bool is_folder(const char *path);

/* Changes when the file is saved. `size` is negative if there is no such file. */
typedef struct file_stamp {
    int64_t size, seconds, nanoseconds;
} file_stamp;

file_stamp file_stamp_of(const char *path);

/* By name, or by being one regular file. Either may be NULL. */
bool same_file(const char *first, const char *second);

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

/* The path of a shipped file: in ../share/tarn, relative to the executable. */
char *shipped_path(const char *name);

#endif
