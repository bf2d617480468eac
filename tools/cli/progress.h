/* How far a long run has got: a bar on a terminal, and now and then a plain line anywhere else. */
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

/* Takes the bar away. */
void progress_end(progress *meter);

#endif
