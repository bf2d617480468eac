/* The files that a run reads and writes, listed before it writes any, so that no output replaces an
 * input or another output: by any spelling, link or frame number, and whether it exists yet or not.
 * Devices and pipes may be named any number of times. */
#ifndef TARN_IO_FILE_PLAN_H
#define TARN_IO_FILE_PLAN_H

#include "io/problem.h"

typedef struct planned_file planned_file;

/* Starts as zeros. A failed allocation is reported by the check. */
typedef struct file_plan {
    planned_file *files;
    int count, capacity;
    bool failed;
} file_plan;

/* `user` is what reads or writes the file, for the message: "--stats", or a scene's name. Both
 * strings are copied, and a NULL path is ignored. */
void file_plan_read(file_plan *plan, const char *user, const char *path);
void file_plan_write(file_plan *plan, const char *user, const char *path);

/* Frames 0 to `last`, if the name has a frame number, and otherwise the one file. */
void file_plan_write_frames(file_plan *plan, const char *user, const char *pattern, long long last);

/* Refuses the first clash as bad input. It frees the plan either way. */
bool file_plan_check(file_plan *plan, problem *why);

#endif
