/* Between the tools' UTF-8 and errno, and Windows' UTF-16 and error codes. */
#ifndef TARN_PLATFORM_OS_WINDOWS_WIN32_H
#define TARN_PLATFORM_OS_WINDOWS_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdbool.h>
#include <stdio.h>

/* Free them. A failure gives NULL, and sets the last error. */
wchar_t *win32_widen(const char *text);
char *win32_narrow(const wchar_t *text);

/* Likewise, and absolute, with the prefix that lifts the limit of MAX_PATH where it is needed. */
wchar_t *win32_path(const char *path);

/* Returns `ok`. If that is false, it first sets errno from the last error. */
bool win32_check(bool ok);

/* Takes ownership of the handle, which may be that of a failure. `mode` is as for fopen. */
FILE *win32_stream(HANDLE handle, const char *mode);

#endif
