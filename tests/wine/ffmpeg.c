/* Stands in for ffmpeg.exe, which Debian does not have. It copies its input to the file that its
 * last argument names, or fails if FFMPEG_FAILS is set. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

int wmain(int count, wchar_t **arguments);

int wmain(int count, wchar_t **arguments)
{
    const wchar_t *target = arguments[count - 1];
    FILE *file = wcsncmp(target, L"file:", 5) == 0 ? _wfopen(target + 5, L"wb") : NULL;
    if (!file || getenv("FFMPEG_FAILS")) {
        fputs("no such codec\n", stderr);
        return 1;
    }
    _setmode(_fileno(stdin), _O_BINARY);
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, stdin)) > 0;)
        fwrite(block, 1, size, file);
    return fclose(file) != 0;
}
