/* Files that are written whole or not at all: under a temporary name, and then renamed. */
#ifndef TARN_IO_OUTPUT_H
#define TARN_IO_OUTPUT_H

#include "io/files.h"
#include "io/pattern.h"

#include <stdio.h>

typedef struct output_file {
    FILE *stream;
    char *name;      /* as given, for messages */
    char *path;      /* with its links resolved */
    char *temporary; /* NULL for a device, a pipe or a descriptor, which is written directly */
} output_file;

bool output_open(output_file *file, const char *path, problem *why);

/* Passes on what has been written, and discards the file if that fails. */
bool output_flush(output_file *file, problem *why);

/* Renames the file into place if every write succeeded, and otherwise discards it. */
bool output_commit(output_file *file, problem *why);

/* Safe on a zeroed or closed file. */
void output_discard(output_file *file);

/* Opens, writes and commits. */
bool output_write(const char *path, const file_bytes *contents, problem *why);

/* Checks that `path` could be written, and leaves no trace. */
bool output_probe(const char *path, problem *why);

/* Makes an interrupt remove the temporary files before it ends the program. */
void output_guard_interrupts(void);

#endif
