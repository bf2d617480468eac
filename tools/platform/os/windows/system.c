#include "platform/os/system.h"

#include "platform/os/windows/win32.h"
#include "platform/stopwatch.h"

#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <shellapi.h>
#include <stdlib.h>

/* The drivers of a laptop with two GPUs look for these, and then use the faster one. */
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;

static UINT console_code_page;

static void restore_console(void)
{
    SetConsoleOutputCP(console_code_page);
}

/* They last as long as the process does. */
static char **utf8_arguments(void)
{
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **words = wide ? calloc((size_t)count + 1, sizeof *words) : NULL;
    for (int i = 0; words && i < count; i++)
        words[i] = win32_narrow(wide[i]);
    LocalFree(wide);
    return words;
}

char **os_start(char **argv)
{
    console_code_page = GetConsoleOutputCP();
    if (console_code_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    char **words = utf8_arguments();
    return words ? words : argv;
}

struct os_thread {
    HANDLE handle;
    void (*run)(void *argument);
    void *argument;
};

static unsigned __stdcall run_thread(void *user)
{
    const os_thread *thread = user;
    thread->run(thread->argument);
    return 0;
}

os_thread *os_thread_start(void (*run)(void *argument), void *argument)
{
    os_thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (os_thread){.run = run, .argument = argument};
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    if (thread->handle)
        return thread;
    free(thread);
    return NULL;
}

void os_thread_join(os_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

int os_processor_count(void)
{
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return (int)info.dwNumberOfProcessors;
}

bool os_errors_go_to_terminal(void)
{
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void os_set_environment(const char *name, const char *value)
{
    _putenv_s(name, value);
}

char *os_font_path(int index)
{
    static const wchar_t *const FONTS[] = {
        L"\\Fonts\\segoeui.ttf", L"\\Fonts\\tahoma.ttf", L"\\Fonts\\msyh.ttc",
        L"\\Fonts\\YuGothR.ttc", L"\\Fonts\\malgun.ttf", NULL,
    };
    wchar_t path[2 * MAX_PATH];
    UINT length = GetWindowsDirectoryW(path, MAX_PATH);
    for (const wchar_t *const *font = FONTS; *font && length < MAX_PATH; font++) {
        wcscpy_s(path + length, MAX_PATH, *font);
        if (GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES && index-- == 0)
            return win32_narrow(path);
    }
    return NULL;
}

double seconds_now(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}
