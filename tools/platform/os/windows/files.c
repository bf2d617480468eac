#include "platform/os/files.h"

#include "platform/os/windows/win32.h"

#include <ctype.h>
#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_PATH 32768
#define TICKS_PER_SECOND 10000000
#define REPLACE_ATTEMPTS 10
#define REPLACE_PAUSE 50 /* milliseconds */

/* As on POSIX, a file that is open here can still be read, written, replaced and removed. */
static HANDLE open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    const DWORD share = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    wchar_t *wide = win32_path(path);
    HANDLE handle = wide ? CreateFileW(wide, access, share, NULL, disposition, flags, NULL)
                         : INVALID_HANDLE_VALUE;
    DWORD error = GetLastError();
    free(wide);
    SetLastError(error);
    return handle;
}

static HANDLE open_to_query(const char *path)
{
    return open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static int64_t join_halves(DWORD high, DWORD low)
{
    return (int64_t)((uint64_t)high << 32 | low);
}

bool os_stat(const char *path, os_file_info *info)
{
    HANDLE handle = open_to_query(path);
    if (!win32_check(handle != INVALID_HANDLE_VALUE))
        return false;
    BY_HANDLE_FILE_INFORMATION found = {0};
    DWORD type = GetFileType(handle);
    bool ok = type != FILE_TYPE_DISK || win32_check(GetFileInformationByHandle(handle, &found));
    CloseHandle(handle);
    int64_t ticks =
        join_halves(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime);
    bool is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *info =
        (os_file_info){.kind = type == FILE_TYPE_PIPE   ? OS_PIPE
                               : type != FILE_TYPE_DISK ? OS_DEVICE
                               : is_folder              ? OS_FOLDER
                                                        : OS_FILE,
                       .size = join_halves(found.nFileSizeHigh, found.nFileSizeLow),
                       .seconds = ticks / TICKS_PER_SECOND,
                       .nanoseconds = ticks % TICKS_PER_SECOND * 100,
                       .volume = found.dwVolumeSerialNumber,
                       .index = (uint64_t)join_halves(found.nFileIndexHigh, found.nFileIndexLow)};
    return ok;
}

/* Windows says only that access to a folder is denied. */
static FILE *open_existing(const char *path, DWORD access, const char *mode)
{
    FILE *stream = win32_stream(open_handle(path, access, OPEN_EXISTING, 0), mode);
    int cause = errno;
    os_file_info info;
    errno = !stream && os_stat(path, &info) && info.kind == OS_FOLDER ? EISDIR : cause;
    return stream;
}

FILE *os_open_to_read(const char *path)
{
    return open_existing(path, GENERIC_READ, "rb");
}

FILE *os_open_to_append(const char *path)
{
    return open_existing(path, GENERIC_WRITE, "ab");
}

/* A new file inherits its folder's permissions, as the model will have. */
FILE *os_create(const char *path, const char *model)
{
    (void)model;
    return win32_stream(open_handle(path, GENERIC_WRITE, CREATE_NEW, 0), "wb");
}

/* The C library's tmpfile() writes in the root of the drive, which only an administrator may. */
FILE *os_create_scratch(void)
{
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH + 1];
    if (!win32_check(GetTempPathW(MAX_PATH + 1, folder) &&
                     GetTempFileNameW(folder, L"trn", 0, path)))
        return NULL;
    return win32_stream(CreateFileW(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE, NULL,
                                    CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL),
                        "w+b");
}

/* A virus scanner or the indexer may hold a new file for a moment. */
bool os_replace(const char *from, const char *to)
{
    wchar_t *wide[] = {win32_path(from), win32_path(to)};
    bool ok = win32_check(wide[0] && wide[1]);
    for (int attempt = 1; ok; attempt++) {
        if (win32_check(MoveFileExW(wide[0], wide[1], MOVEFILE_REPLACE_EXISTING)))
            break;
        ok = errno == EACCES && attempt < REPLACE_ATTEMPTS;
        if (ok)
            Sleep(REPLACE_PAUSE);
    }
    free(wide[0]);
    free(wide[1]);
    return ok;
}

static bool call_with_path(BOOL(WINAPI *call)(const wchar_t *), const char *path)
{
    wchar_t *wide = win32_path(path);
    bool ok = win32_check(wide && call(wide));
    free(wide);
    return ok;
}

bool os_remove(const char *path)
{
    return call_with_path(DeleteFileW, path);
}

static BOOL WINAPI create_directory(const wchar_t *path)
{
    return CreateDirectoryW(path, NULL);
}

bool os_make_folder(const char *path)
{
    return call_with_path(create_directory, path);
}

bool os_remove_folder(const char *path)
{
    return call_with_path(RemoveDirectoryW, path);
}

bool os_visit_folder(const char *path, void (*visit)(void *user, const char *name), void *user)
{
    size_t size = strlen(path) + sizeof "/*";
    char *pattern = malloc(size);
    if (!pattern)
        return false;
    snprintf(pattern, size, "%s/*", path);
    wchar_t *wide = win32_path(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = wide ? FindFirstFileW(wide, &entry) : INVALID_HANDLE_VALUE;
    bool ok = win32_check(search != INVALID_HANDLE_VALUE);
    for (bool more = ok; more; more = ok && FindNextFileW(search, &entry)) {
        char *name = win32_narrow(entry.cFileName);
        ok = win32_check(name != NULL);
        if (name && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            visit(user, name);
        free(name);
    }
    if (search != INVALID_HANDLE_VALUE)
        FindClose(search);
    free(wide);
    free(pattern);
    return ok;
}

size_t os_root_length(const char *path)
{
    size_t drive = isalpha((unsigned char)path[0]) && path[1] == ':' ? 2 : 0;
    return drive + strspn(path + drive, OS_SEPARATORS);
}

/* In UTF-8, with slashes, and without the prefix of a long path. */
static char *plain_path(wchar_t *path)
{
    if (wcsncmp(path, L"\\\\?\\UNC\\", 8) == 0) {
        path += 6;
        path[0] = L'\\';
    } else if (wcsncmp(path, L"\\\\?\\", 4) == 0) {
        path += 4;
    }
    for (wchar_t *separator = path; (separator = wcschr(separator, L'\\'));)
        *separator = L'/';
    return win32_narrow(path);
}

char *os_real_path(const char *path)
{
    HANDLE handle = open_to_query(path);
    if (!win32_check(handle != INVALID_HANDLE_VALUE))
        return NULL;
    wchar_t final[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleW(handle, final, LONGEST_PATH, FILE_NAME_NORMALIZED);
    CloseHandle(handle);
    if (length > 0 && length < LONGEST_PATH)
        return plain_path(final);
    /* Some drives, such as RAM disks, cannot answer that. */
    wchar_t *full = win32_path(path);
    char *real = full ? plain_path(full) : NULL;
    win32_check(real != NULL);
    free(full);
    return real;
}

/* Windows ignores case, and the dots and spaces that a name ends with. */
char *os_fold_path(const char *path)
{
    wchar_t *wide = win32_widen(path);
    if (!wide)
        return strdup(path);
    for (size_t end = wcslen(wide); end > 0 && wcschr(L". ", wide[end - 1]); end--)
        wide[end - 1] = 0;
    char *folded = win32_narrow(CharLowerW(wide));
    free(wide);
    return folded;
}

char *os_read_link(const char *path)
{
    wchar_t *wide = win32_path(path);
    WIN32_FIND_DATAW entry;
    HANDLE search = wide ? FindFirstFileW(wide, &entry) : INVALID_HANDLE_VALUE;
    free(wide);
    if (search == INVALID_HANDLE_VALUE)
        return NULL;
    FindClose(search);
    bool is_link = (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
                   entry.dwReserved0 == IO_REPARSE_TAG_SYMLINK;
    return is_link ? os_real_path(path) : NULL;
}

int os_descriptor_of(const char *path)
{
    (void)path;
    return -1;
}

FILE *os_share_descriptor(int descriptor)
{
    HANDLE self = GetCurrentProcess();
    HANDLE copy = INVALID_HANDLE_VALUE;
    bool ok = DuplicateHandle(self, (HANDLE)_get_osfhandle(descriptor), self, &copy, 0, FALSE,
                              DUPLICATE_SAME_ACCESS);
    return win32_stream(ok ? copy : INVALID_HANDLE_VALUE, "wb");
}

char *os_program_path(void)
{
    wchar_t wide[LONGEST_PATH];
    char *path = GetModuleFileNameW(NULL, wide, LONGEST_PATH) ? plain_path(wide) : NULL;
    char *real = path ? os_real_path(path) : NULL;
    free(path);
    return real;
}
