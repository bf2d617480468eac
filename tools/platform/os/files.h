/* The operating system's files. Paths are UTF-8 on Windows, and any bytes elsewhere. A function
 * that fails sets errno, and a string that is returned is the caller's to free. */
#ifndef TARN_PLATFORM_OS_FILES_H
#define TARN_PLATFORM_OS_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* What may stand between two folders. The paths that are made here use the first. */
#ifdef _WIN32
#define OS_SEPARATORS "/\\"
#else
#define OS_SEPARATORS "/"
#endif

typedef enum os_file_kind {
    OS_FILE,
    OS_FOLDER,
    OS_PIPE,
    OS_DEVICE
} os_file_kind;

typedef struct os_file_info {
    os_file_kind kind;
    int64_t size;
    int64_t seconds, nanoseconds; /* of the last change, since some fixed moment */
    uint64_t volume, index;       /* the same under each of a file's names */
} os_file_info;

/* It follows links. */
bool os_stat(const char *path, os_file_info *info);

/* All three are binary, and no other process inherits them. */
FILE *os_open_to_read(const char *path);
FILE *os_open_to_append(const char *path);

/* A file that must not exist yet. It gets the permissions of `model`, if there is such a file. */
FILE *os_create(const char *path, const char *model);

/* A file with no name, for writing and reading, which is gone once it is closed. */
FILE *os_create_scratch(void);

/* Renames `from` in one step, so that `to` is always the old file or the new one. */
bool os_replace(const char *from, const char *to);

/* Safe in the handler of an interrupt. */
bool os_remove(const char *path);

bool os_make_folder(const char *path);

/* Only if it is empty. */
bool os_remove_folder(const char *path);

/* Calls `visit` with each name but "." and "..", in any order. */
bool os_visit_folder(const char *path, void (*visit)(void *user, const char *name), void *user);

/* The length of "/", "C:\" or the like at the start of `path`; 0 if it is relative. */
size_t os_root_length(const char *path);

/* The absolute path, with no links, of something that exists; or NULL. */
char *os_real_path(const char *path);

/* One spelling for all those that the system takes as the same name, such as a.png and A.PNG. */
char *os_fold_path(const char *path);

/* The path that a link holds, or on Windows the file that it ends at. NULL if it is no link. */
char *os_read_link(const char *path);

/* The descriptor of this process that a path in a real folder stands for, as /dev/stdout's does for
 * 1; or -1. */
int os_descriptor_of(const char *path);

/* A stream that writes at the descriptor's own position. */
FILE *os_share_descriptor(int descriptor);

/* The real path of the running program; or NULL. */
char *os_program_path(void);

#endif
