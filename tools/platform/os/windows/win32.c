#include "platform/os/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>

/* A folder's path must leave room for an 8.3 name. */
#define LONGEST_PLAIN_PATH (MAX_PATH - 13)

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    return memory;
}

wchar_t *win32_widen(const char *text)
{
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = count > 0 ? allocate((size_t)count, sizeof *wide) : NULL;
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *win32_narrow(const wchar_t *text)
{
    int count = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = count > 0 ? allocate((size_t)count, 1) : NULL;
    if (narrow)
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, count, NULL, NULL);
    return narrow;
}

/* C:\a becomes \\?\C:\a, and \\server\a becomes \\?\UNC\server\a. The buffer has room for it. */
static void add_long_prefix(wchar_t *path)
{
    bool is_shared = path[0] == L'\\';
    if (is_shared && (path[2] == L'?' || path[2] == L'.'))
        return;
    const wchar_t *prefix = is_shared ? L"\\\\?\\UNC" : L"\\\\?\\";
    const wchar_t *rest = path + is_shared;
    wmemmove(path + wcslen(prefix), rest, wcslen(rest) + 1);
    wmemcpy(path, prefix, wcslen(prefix));
}

wchar_t *win32_path(const char *path)
{
    wchar_t *wide = win32_widen(path);
    DWORD count = wide ? GetFullPathNameW(wide, 0, NULL, NULL) : 0;
    wchar_t *full = count > 0 ? allocate(count + sizeof "\\\\?\\UNC", sizeof *full) : NULL;
    if (full && GetFullPathNameW(wide, count, full, NULL) > LONGEST_PLAIN_PATH)
        add_long_prefix(full);
    DWORD error = GetLastError();
    free(wide);
    SetLastError(error);
    return full;
}

static int errno_of(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_CANT_RESOLVE_FILENAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
        return ENOMEM;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_BAD_EXE_FORMAT:
        return ENOEXEC;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_PARAMETER:
        return EINVAL;
    default:
        return EIO;
    }
}

bool win32_check(bool ok)
{
    if (!ok)
        errno = errno_of(GetLastError());
    return ok;
}

FILE *win32_stream(HANDLE handle, const char *mode)
{
    if (!win32_check(handle != INVALID_HANDLE_VALUE))
        return NULL;
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    FILE *stream = descriptor >= 0 ? _fdopen(descriptor, mode) : NULL;
    if (descriptor < 0)
        CloseHandle(handle);
    else if (!stream)
        _close(descriptor);
    return stream;
}
