/* Files that are written whole or not at all: under a temporary name, and then renamed. */
#ifndef TARN_IO_OUTPUT_H
#define TARN_IO_OUTPUT_H

#include "io/problem.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct output_file {
    FILE *stream;
    char *path;
    char *temporary; /* NULL for a device or a pipe, which is written directly */
} output_file;

bool output_open(output_file *file, const char *path, problem *why);

/* Renames the file into place if every write succeeded, and otherwise discards it. */
bool output_commit(output_file *file, problem *why);

/* Safe on a zeroed or closed file. */
void output_discard(output_file *file);

/* Checks that `path` could be written, and leaves no trace. */
bool output_probe(const char *path, problem *why);

/* Makes SIGINT, SIGTERM and SIGHUP remove the temporary files before they end the program. */
void output_guard_signals(void);

/* Those signals first kill `child`, which could recreate a temporary file. 0 for none. */
void output_guard_child(pid_t child);

/* A name may hold one frame number: %d, or %04d and the like. %% is a percent sign where there is
 * one; any other % is just itself. The name is never used as a format. */
bool pattern_has_number(const char *name);
bool pattern_check(const char *name, problem *why);
char *pattern_fill(const char *name, long long number);

#endif
