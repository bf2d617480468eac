/* The rest of what the tools need of the operating system: start-up, threads and the terminal. */
#ifndef TARN_PLATFORM_OS_SYSTEM_H
#define TARN_PLATFORM_OS_SYSTEM_H

#include <stdbool.h>

/* Call it first, with main's `argv`. It returns the same words, which on Windows are then UTF-8, as
 * the console is. A closed pipe and a limit on file size show up as failed writes from then on. */
char **os_start(char **argv);

typedef struct os_thread os_thread;

/* NULL on failure. */
os_thread *os_thread_start(void (*run)(void *argument), void *argument);
void os_thread_join(os_thread *thread);

int os_processor_count(void);

/* Whether standard error is a terminal that takes ANSI escapes. */
bool os_errors_go_to_terminal(void);

void os_set_environment(const char *name, const char *value);

/* The path of a sans-serif font, for the caller to free. Number 0 is for the interface, and those
 * after it for other scripts. It is NULL past the last that is installed. */
char *os_font_path(int index);

#endif
