#include "platform/os/process.h"

#include "core/text.h"
#include "platform/os/files.h"
#include "platform/os/windows/win32.h"

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#define PIPE_SIZE (1 << 20)
#define LONGEST_VARIABLE 32768
#define PATIENCE 4000 /* milliseconds; Windows allows 5000 once the console is closed */

static SRWLOCK lock = SRWLOCK_INIT; /* for what follows, and for handles that can be inherited */
static HANDLE children[OS_MAX_CHILDREN];
static HANDLE job; /* ends the children when this process ends, however it does */

static void replace_child(HANDLE old, HANDLE with)
{
    for (int i = 0; i < OS_MAX_CHILDREN; i++) {
        if (children[i] == old) {
            children[i] = with;
            return;
        }
    }
}

static void add_to_job(HANDLE process)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    if (!job && (job = CreateJobObjectW(NULL, NULL)))
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, process);
}

/* As the C runtime reads it back: backslashes count double only before a quote. */
static void append_quoted(text_buffer *line, const char *word)
{
    tarn_text_format(line, "%s\"", line->length ? " " : "");
    for (;;) {
        size_t backslashes = strspn(word, "\\");
        char next = word[backslashes];
        tarn_text_append(line, word, backslashes);
        if (next == '"' || !next)
            tarn_text_append(line, word, backslashes);
        if (!next)
            break;
        tarn_text_format(line, "%s%c", next == '"' ? "\\" : "", next);
        word += backslashes + 1;
    }
    tarn_text_append(line, "\"", 1);
}

static wchar_t *command_line(const char *const *arguments)
{
    text_buffer line = {0};
    for (; *arguments; arguments++)
        append_quoted(&line, *arguments);
    wchar_t *wide = line.failed ? NULL : win32_widen(line.chars);
    free(line.chars);
    return wide;
}

/* Only NAME.exe, since a batch file would need a shell; and beside this program or on the PATH, but
 * not in the current folder, where Windows would look. */
static wchar_t *find_program(const char *name)
{
    if (strpbrk(name, OS_SEPARATORS))
        return win32_path(name);
    static wchar_t folders[2 * LONGEST_VARIABLE];
    GetModuleFileNameW(NULL, folders, LONGEST_VARIABLE);
    wchar_t *rest = wcsrchr(folders, L'\\');
    rest = rest ? rest : folders;
    *rest++ = L';';
    if (!GetEnvironmentVariableW(L"PATH", rest, LONGEST_VARIABLE))
        rest[-1] = L'\0';

    wchar_t *wide = win32_widen(name);
    DWORD count = wide ? SearchPathW(folders, wide, L".exe", 0, NULL, NULL) : 0;
    wchar_t *found = count > 0 ? calloc(count + 1, sizeof *found) : NULL;
    if (found)
        SearchPathW(folders, wide, L".exe", count + 1, found, NULL);
    free(wide);
    SetLastError(ERROR_FILE_NOT_FOUND);
    return found;
}

static HANDLE inheritable_copy(HANDLE handle)
{
    HANDLE self = GetCurrentProcess();
    HANDLE copy = NULL;
    DuplicateHandle(self, handle, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return copy;
}

/* Returns our end, and gives the child's. */
static FILE *open_pipe(bool is_to_child, HANDLE *theirs)
{
    HANDLE ends[2];
    if (!win32_check(CreatePipe(&ends[0], &ends[1], NULL, PIPE_SIZE)))
        return NULL;
    *theirs = ends[!is_to_child];
    SetHandleInformation(*theirs, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return win32_stream(ends[is_to_child], is_to_child ? "wb" : "rb");
}

static void spawn(os_process *child, const char *const *arguments, const HANDLE streams[3],
                  DWORD flags)
{
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = streams[0],
                            .hStdOutput = streams[1],
                            .hStdError = streams[2]};
    PROCESS_INFORMATION started = {0};
    wchar_t *line = command_line(arguments);
    wchar_t *program = line ? find_program(arguments[0]) : NULL;
    if (win32_check(program && CreateProcessW(program, line, NULL, NULL, TRUE, flags, NULL, NULL,
                                              &startup, &started))) {
        CloseHandle(started.hThread);
        add_to_job(started.hProcess);
        replace_child(NULL, started.hProcess);
        child->handle = (intptr_t)started.hProcess;
    }
    free(program);
    free(line);
}

bool os_process_start(os_process *child, const char *const *arguments, FILE *log)
{
    HANDLE errors = log ? (HANDLE)_get_osfhandle(_fileno(log)) : GetStdHandle(STD_ERROR_HANDLE);
    AcquireSRWLockExclusive(&lock);
    HANDLE streams[] = {NULL, log ? inheritable_copy(errors) : NULL, inheritable_copy(errors)};
    *child = (os_process){.input = open_pipe(true, &streams[0])};
    if (child->input && !log)
        child->output = open_pipe(false, &streams[1]);
    if (child->input && (log || child->output))
        spawn(child, arguments, streams, log ? CREATE_NEW_PROCESS_GROUP : 0);
    int cause = errno;
    for (int i = 0; i < 3; i++) {
        if (streams[i])
            CloseHandle(streams[i]);
    }
    ReleaseSRWLockExclusive(&lock);
    if (!child->handle)
        os_process_finish(child);
    errno = cause;
    return child->handle != 0;
}

bool os_process_finish(os_process *child)
{
    bool sent = !child->input || fclose(child->input) == 0;
    if (child->output)
        fclose(child->output);
    HANDLE process = (HANDLE)child->handle;
    DWORD status = 1;
    if (process) {
        WaitForSingleObject(process, INFINITE);
        GetExitCodeProcess(process, &status);
        AcquireSRWLockExclusive(&lock);
        replace_child(process, NULL);
        ReleaseSRWLockExclusive(&lock);
        CloseHandle(process);
    }
    *child = (os_process){0};
    return sent && status == 0;
}

void os_process_kill(os_process *child)
{
    if (child->handle)
        TerminateProcess((HANDLE)child->handle, 1);
    os_process_finish(child);
}

/* It keeps the lock. */
void os_kill_children(void)
{
    AcquireSRWLockExclusive(&lock);
    for (int i = 0; i < OS_MAX_CHILDREN; i++) {
        if (children[i]) {
            TerminateProcess(children[i], 1);
            WaitForSingleObject(children[i], PATIENCE);
        }
    }
}

long os_process_id(void)
{
    return (long)GetCurrentProcessId();
}

FILE *os_take_standard_output(void)
{
    FILE *stream = os_share_descriptor(_fileno(stdout));
    _dup2(_fileno(stderr), _fileno(stdout));
    SetStdHandle(STD_OUTPUT_HANDLE, GetStdHandle(STD_ERROR_HANDLE));
    return stream;
}

static void (*volatile interrupt_handler)(void);
static volatile bool exits_after_interrupt;

static BOOL WINAPI on_console_event(DWORD event)
{
    interrupt_handler();
    if (exits_after_interrupt)
        ExitProcess(STATUS_CONTROL_C_EXIT);
    /* After any event but these two, the process is ended as soon as this returns. */
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(PATIENCE);
    return TRUE;
}

void os_on_interrupt(void (*handler)(void), os_after_interrupt then)
{
    bool is_first = !interrupt_handler;
    interrupt_handler = handler;
    exits_after_interrupt = then == OS_THEN_EXIT;
    if (is_first)
        SetConsoleCtrlHandler(on_console_event, TRUE);
}
