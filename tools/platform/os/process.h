/* Other programs, started with no shell, and the interrupts that end this one. */
#ifndef TARN_PLATFORM_OS_PROCESS_H
#define TARN_PLATFORM_OS_PROCESS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define OS_MAX_CHILDREN 128

typedef struct os_process {
    intptr_t handle; /* 0 if it is not running */
    FILE *input;     /* the pipe to its standard input */
    FILE *output;    /* the pipe from its standard output, unless it has a log */
} os_process;

/* `arguments` ends with NULL, and starts with a program's path, or a name to look for on the PATH.
 * With a `log`, its output and errors go there, and the terminal's Ctrl-C does not reach it, so
 * that it can still finish our work. Otherwise its errors go where ours do. A failure sets errno,
 * to ENOENT if there is no such program. Any thread may call it. */
bool os_process_start(os_process *child, const char *const *arguments, FILE *log);

/* Closes its pipes and waits. Returns whether it took all its input and exited with status 0. Safe
 * on one that is zeros. */
bool os_process_finish(os_process *child);

/* Ends it at once, and finishes it. */
void os_process_kill(os_process *child);

/* For the handler of an interrupt that ends the program. It ends each process that is not yet
 * finished. A thread that then starts or finishes one goes no further. */
void os_kill_children(void);

long os_process_id(void);

/* Returns standard output as a stream of the caller's own. Whatever else prints there, such as a
 * driver, goes to standard error from now on. NULL on failure. */
FILE *os_take_standard_output(void);

typedef enum os_after_interrupt {
    OS_THEN_EXIT,
    OS_THEN_CONTINUE
} os_after_interrupt;

/* Has Ctrl-C, a request to end and a closed terminal call `handler`, as a signal handler or on a
 * thread of its own. It replaces an earlier one. Under nohup, a closed terminal stays ignored. */
void os_on_interrupt(void (*handler)(void), os_after_interrupt then);

#endif
