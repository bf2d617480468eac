#include "platform/os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#endif

bool os_stat(const char *path, os_file_info *info)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *info = (os_file_info){.kind = S_ISREG(status.st_mode)    ? OS_FILE
                                   : S_ISDIR(status.st_mode)  ? OS_FOLDER
                                   : S_ISFIFO(status.st_mode) ? OS_PIPE
                                                              : OS_DEVICE,
                           .size = status.st_size,
                           .seconds = status.st_mtim.tv_sec,
                           .nanoseconds = status.st_mtim.tv_nsec,
                           .volume = (uint64_t)status.st_dev,
                           .index = status.st_ino};
    return true;
}

/* Takes ownership of the descriptor, which may be the -1 of a failure. */
static FILE *stream_of(int descriptor, const char *mode)
{
    FILE *stream = descriptor >= 0 ? fdopen(descriptor, mode) : NULL;
    int cause = errno;
    if (descriptor >= 0 && !stream)
        close(descriptor);
    errno = cause;
    return stream;
}

FILE *os_open_to_read(const char *path)
{
    return stream_of(open(path, O_RDONLY | O_CLOEXEC), "rb");
}

FILE *os_open_to_append(const char *path)
{
    return stream_of(open(path, O_WRONLY | O_APPEND | O_CLOEXEC), "ab");
}

FILE *os_create(const char *path, const char *model)
{
    struct stat status;
    bool has_model = stat(model, &status) == 0;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0 && has_model)
        fchmod(descriptor, status.st_mode & 0777);
    return stream_of(descriptor, "wb");
}

FILE *os_create_scratch(void)
{
    return tmpfile();
}

bool os_replace(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool os_remove(const char *path)
{
    return unlink(path) == 0;
}

bool os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool os_remove_folder(const char *path)
{
    return rmdir(path) == 0;
}

bool os_visit_folder(const char *path, void (*visit)(void *user, const char *name), void *user)
{
    DIR *entries = opendir(path);
    if (!entries)
        return false;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(user, entry->d_name);
    }
    closedir(entries);
    return true;
}

size_t os_root_length(const char *path)
{
    return path[0] == '/';
}

char *os_real_path(const char *path)
{
    return realpath(path, NULL);
}

char *os_fold_path(const char *path)
{
    return strdup(path);
}

char *os_read_link(const char *path)
{
    char target[PATH_MAX] = "";
    return readlink(path, target, sizeof target - 1) > 0 ? strdup(target) : NULL;
}

int os_descriptor_of(const char *path)
{
    char folder[64] = "/dev/fd/"; /* which on Linux is a link */
    if (strncmp(path, folder, strlen(folder)) != 0)
        snprintf(folder, sizeof folder, "/proc/%ld/fd/", (long)getpid());
    size_t length = strlen(folder);
    bool is_descriptor =
        strncmp(path, folder, length) == 0 && path[length] && access(path, F_OK) == 0;
    return is_descriptor ? (int)strtol(path + length, NULL, 10) : -1;
}

FILE *os_share_descriptor(int descriptor)
{
    return stream_of(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "wb");
}

char *os_program_path(void)
{
#ifdef __APPLE__
    char path[PATH_MAX];
    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? os_real_path(path) : NULL;
#else
    return os_read_link("/proc/self/exe");
#endif
}
