#include "platform/os/system.h"

#include "platform/stopwatch.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

char **os_start(char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return argv;
}

struct os_thread {
    pthread_t id;
    void (*run)(void *argument);
    void *argument;
};

static void *run_thread(void *user)
{
    const os_thread *thread = user;
    thread->run(thread->argument);
    return NULL;
}

os_thread *os_thread_start(void (*run)(void *argument), void *argument)
{
    os_thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (os_thread){.run = run, .argument = argument};
    if (pthread_create(&thread->id, NULL, run_thread, thread) == 0)
        return thread;
    free(thread);
    return NULL;
}

void os_thread_join(os_thread *thread)
{
    pthread_join(thread->id, NULL);
    free(thread);
}

int os_processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}

bool os_errors_go_to_terminal(void)
{
    return isatty(STDERR_FILENO);
}

void os_set_environment(const char *name, const char *value)
{
    setenv(name, value, 1);
}

char *os_font_path(int index)
{
    static const char *const FONTS[] = {
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
        "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "/System/Library/Fonts/Supplemental/Arial.ttf",
        "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
        "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
        "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
        "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
        "/usr/share/fonts/truetype/freefont/FreeSans.ttf",
        "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
        NULL,
    };
    for (const char *const *font = FONTS; *font; font++) {
        if (access(*font, R_OK) == 0 && index-- == 0)
            return strdup(*font);
    }
    return NULL;
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
