/* Finds out when a field on the GPU has come to rest, with no stall. */
#ifndef TARN_EFFECTS_REST_H
#define TARN_EFFECTS_REST_H

#include "gpu/archive.h"

/* What has decayed to this fraction of its start is as small as the start's rounding in fp32. */
#define NEGLIGIBLE_FRACTION 1e-6f

typedef struct rest_monitor {
    gpu_program *find_peaks;
    gpu_field peaks[2]; /* the stages of the reduction */
    gpu_readback readback;

    /* Since the last input. */
    int steps;         /* toward the next check */
    bool is_pending;   /* a readback has been started */
    float latest_peak; /* of the peaks that have been read; 0 before the first */
    float greatest_peak;
    bool is_asleep;
} rest_monitor;

/* For a field of about that size. */
rest_monitor tarn_rest_create(gpu_pool *pool, const int32_t grid[2]);

static inline void rest_wake(rest_monitor *monitor)
{
    monitor->steps = 0;
    monitor->is_pending = monitor->is_asleep = false;
    monitor->latest_peak = monitor->greatest_peak = 0;
}

/* Call it at the end of each waking step. It sets `is_asleep`, and returns it, once the peak of
 * the field's x, y and z has not grown, and is within `threshold` or negligible; and the peak of
 * its w is within `w_limit`. */
bool tarn_rest_check(rest_monitor *monitor, tarn_context *context, const gpu_field *field,
                     float threshold, float w_limit);

void tarn_rest_archive(archive *stream, tarn_context *context, rest_monitor *monitor);

#endif
