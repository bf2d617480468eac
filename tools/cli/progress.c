#include "cli/progress.h"

#include "platform/os/system.h"
#include "platform/stopwatch.h"

#include <math.h>
#include <stdio.h>

#define BAR_WIDTH 30
#define BAR_INTERVAL 0.1 /* seconds */
#define LINE_INTERVAL 5.0

progress progress_start(bool silent)
{
    progress meter = {
        .silent = silent, .on_terminal = os_errors_go_to_terminal(), .start = seconds_now()};
    meter.next_report = meter.start + (meter.on_terminal ? 3 * BAR_INTERVAL : LINE_INTERVAL);
    return meter;
}

void progress_update(progress *meter, double done)
{
    double now = seconds_now();
    if (meter->silent || now < meter->next_report || done <= 0)
        return;
    meter->next_report = now + (meter->on_terminal ? BAR_INTERVAL : LINE_INTERVAL);
    long left = lround(fmin((now - meter->start) * (1 - done) / done, 1e9));
    if (meter->on_terminal) {
        char bar[BAR_WIDTH + 1] = "";
        for (int i = 0; i < BAR_WIDTH; i++)
            bar[i] = i < done * BAR_WIDTH ? '#' : '-';
        fprintf(stderr, "\r[%s] %3.0f%%  %ld:%02ld left\033[K", bar, 100 * done, left / 60,
                left % 60);
        meter->has_bar = true;
    } else {
        fprintf(stderr, "tarn: %.0f%% done, %ld:%02ld left\n", 100 * done, left / 60, left % 60);
    }
}

void progress_end(progress *meter)
{
    if (meter->has_bar)
        fputs("\r\033[K", stderr);
    meter->has_bar = false;
}
