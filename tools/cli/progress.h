/* Progress on standard error: a bar on a terminal, and elsewhere a line every few seconds. */
#ifndef TARN_CLI_PROGRESS_H
#define TARN_CLI_PROGRESS_H

#include <stdbool.h>

typedef struct progress {
    bool silent, on_terminal, has_bar;
    double start, next_report;
} progress;

progress progress_start(bool silent);

/* `done` is from 0 to 1. */
void progress_update(progress *meter, double done);

/* Erases the bar. */
void progress_end(progress *meter);

#endif
