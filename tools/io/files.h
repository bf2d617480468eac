/* Reading files, and asking about them. The bytes that are read are the caller's to free. */
#ifndef TARN_IO_FILES_H
#define TARN_IO_FILES_H

#include "io/paths.h"
#include "io/problem.h"
#include "platform/os/files.h"

/* `bytes` is followed by a zero byte. */
typedef struct file_bytes {
    char *bytes;
    size_t size;
} file_bytes;

bool file_read(const char *path, size_t limit, file_bytes *file, problem *why);

bool file_exists(const char *path);
bool is_folder(const char *path);

/* Changes when the file is saved. `size` is negative if there is no such file. */
typedef struct file_stamp {
    int64_t size, seconds, nanoseconds;
} file_stamp;

file_stamp file_stamp_of(const char *path);

/* By name, or by being one regular file. Either may be NULL. */
bool same_file(const char *first, const char *second);

#endif
