/* An error in a tool. A function that can fail returns false and fills one in. */
#ifndef TARN_IO_PROBLEM_H
#define TARN_IO_PROBLEM_H

#include "core/error.h"

#include <stdbool.h>

typedef enum exit_status {
    EXIT_DONE = 0,
    EXIT_DIFFERENT = 1,
    EXIT_INPUT = 2,  /* bad usage or input */
    EXIT_MACHINE = 3 /* no GL, no memory, or a write failed */
} exit_status;

typedef struct problem {
    exit_status status;
    size_t place_length; /* of the "FILE:LINE: " prefix of the text */
    char text[2048];
} problem;

void problem_set(problem *why, exit_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* Puts "FILE:LINE: ", or the like, before the text. */
void problem_place(problem *why, const char *format, ...) PRINTF_LIKE(2, 3);
void problem_drop_place(problem *why);

/* One line on standard error. Returns the exit status. */
int problem_print(const problem *why);

/* One line on standard error, about something that does not stop the run. */
void problem_warn(const char *format, ...) PRINTF_LIKE(1, 2);

static inline void problem_set_out_of_memory(problem *why)
{
    problem_set(why, EXIT_MACHINE, "out of memory");
}

/* These are macros so that their `false` is plain to a reader and to the analyser. */
#define FAIL(why, status, ...) (problem_set(why, status, __VA_ARGS__), false)
#define FAIL_MEMORY(why) (problem_set_out_of_memory(why), false)
#define FAIL_LIBRARY(why, error)                                                       \
    FAIL(why, (error)->status == TARN_ERROR_INVALID ? EXIT_INPUT : EXIT_MACHINE, "%s", \
         (error)->text)

/* Whether a call on `context` that returned `status` succeeded. */
static inline bool succeeded(tarn_status status, const tarn_context *context, problem *why)
{
    return status == TARN_OK || FAIL_LIBRARY(why, tarn_context_error(context));
}

#endif
