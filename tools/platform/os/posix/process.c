#include "platform/os/process.h"

#include "platform/os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* Where a signal handler can find them. */
static _Atomic pid_t children[OS_MAX_CHILDREN];
static atomic_bool is_ending;

static void replace_child(pid_t old, pid_t with)
{
    for (int i = 0; i < OS_MAX_CHILDREN; i++) {
        pid_t expected = old;
        if (atomic_compare_exchange_strong(&children[i], &expected, with))
            return;
    }
}

/* Returns our end, and gives the child's. */
static FILE *open_pipe(bool is_to_child, int *theirs)
{
    int ends[2];
    if (pipe(ends) != 0)
        return NULL;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    *theirs = ends[!is_to_child];
    FILE *ours = fdopen(ends[is_to_child], is_to_child ? "wb" : "rb");
    if (!ours)
        close(ends[is_to_child]);
    return ours;
}

/* Returns an errno. */
static int spawn(os_process *child, const char *const *arguments, const int streams[3])
{
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause)
        return cause;
    posix_spawnattr_t attributes;
    cause = posix_spawnattr_init(&attributes);
    if (cause) {
        posix_spawn_file_actions_destroy(&actions);
        return cause;
    }
    cause = posix_spawnattr_setflags(&attributes, streams[2] >= 0 ? POSIX_SPAWN_SETPGROUP : 0);
    for (int i = 0; i < 3 && !cause; i++)
        cause = streams[i] >= 0 ? posix_spawn_file_actions_adddup2(&actions, streams[i], i) : 0;
    /* POSIX leaves out the inner const, but promises not to change them. */
    char *const *words = NULL;
    memcpy(&words, &arguments, sizeof words);
    pid_t id = 0;
    cause = cause ? cause : posix_spawnp(&id, arguments[0], &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (!cause)
        replace_child(0, id);
    child->handle = cause ? 0 : id;
    return cause;
}

bool os_process_start(os_process *child, const char *const *arguments, FILE *log)
{
    /* Another thread's child would inherit a pipe that is not yet marked to close. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    int ends[] = {-1, -1};
    pthread_mutex_lock(&lock);
    *child = (os_process){.input = open_pipe(true, &ends[0])};
    if (child->input && !log)
        child->output = open_pipe(false, &ends[1]);
    int cause = errno;
    if (child->input && log)
        cause = spawn(child, arguments, (const int[]){ends[0], fileno(log), fileno(log)});
    else if (child->output)
        cause = spawn(child, arguments, (const int[]){ends[0], ends[1], -1});
    for (int i = 0; i < 2; i++) {
        if (ends[i] >= 0)
            close(ends[i]);
    }
    pthread_mutex_unlock(&lock);
    if (!child->handle || is_ending)
        os_process_kill(child);
    errno = cause;
    return child->handle != 0;
}

bool os_process_finish(os_process *child)
{
    bool sent = !child->input || fclose(child->input) == 0;
    if (child->output)
        fclose(child->output);
    pid_t id = (pid_t)child->handle;
    int status = 1;
    while (id && waitpid(id, &status, 0) < 0 && errno == EINTR) {
    }
    while (is_ending)
        pause();
    replace_child(id, 0);
    *child = (os_process){0};
    return sent && status == 0;
}

void os_process_kill(os_process *child)
{
    if (child->handle)
        kill((pid_t)child->handle, SIGKILL);
    os_process_finish(child);
}

void os_kill_children(void)
{
    is_ending = true;
    for (int i = 0; i < OS_MAX_CHILDREN; i++) {
        pid_t id = atomic_load(&children[i]);
        if (id > 0 && kill(id, SIGKILL) == 0)
            waitpid(id, NULL, 0);
    }
}

long os_process_id(void)
{
    return (long)getpid();
}

FILE *os_take_standard_output(void)
{
    FILE *stream = os_share_descriptor(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return stream;
}

static void (*volatile interrupt_handler)(void);
static volatile sig_atomic_t exits_after_interrupt;

static void on_signal(int number)
{
    interrupt_handler();
    if (exits_after_interrupt) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void os_on_interrupt(void (*handler)(void), os_after_interrupt then)
{
    interrupt_handler = handler;
    exits_after_interrupt = then == OS_THEN_EXIT;
    struct sigaction action = {.sa_handler = on_signal};
    struct sigaction hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}
