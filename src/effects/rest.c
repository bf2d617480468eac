/* Every TARN_SLEEP_INTERVAL steps without input, the field's peak is found, and the one from the
 * check before is collected. So the step at which an effect falls asleep never depends on how far
 * the GPU is behind. */
#include "effects/rest.h"

#include "core/numeric.h"

#define FAN 8       /* texels along a side for each of a stage's, at least */
#define LAST_SIDE 8 /* the most texels along a side of the last stage, which the CPU finishes */

rest_monitor tarn_rest_create(gpu_pool *pool, const int32_t grid[2])
{
    rest_monitor monitor = {0};
    int width = min_int(divide_up(grid[0], FAN), FAN * LAST_SIDE);
    int height = min_int(divide_up(grid[1], FAN), FAN * LAST_SIDE);
    monitor.find_peaks = tarn_gpu_kernel(pool, "common/peak.glsl", NULL, GPU_RGBA32F);
    monitor.peaks[0] = tarn_gpu_field(pool, "peaks", width, height, GPU_RGBA32F);
    monitor.peaks[1] =
        tarn_gpu_field(pool, "peaks", divide_up(width, FAN), divide_up(height, FAN), GPU_RGBA32F);
    monitor.readback = tarn_gpu_readback(pool, "peaks", &monitor.peaks[1]);
    return monitor;
}

static void start_check(rest_monitor *monitor, tarn_context *context, const gpu_field *field)
{
    for (int i = 0; i < COUNT_OF(monitor->peaks); i++) {
        const gpu_field *target = &monitor->peaks[i];
        tarn_gpu_run(monitor->find_peaks, target,
                     GPU_INPUTS(GPU_FIELD("field", *field),
                                GPU_INTS("stride", target->width, target->height)));
        field = target;
    }
    tarn_gpu_readback_start(context, &monitor->readback, field);
    monitor->is_pending = true;
}

/* A context that cannot read back never sleeps, which is no error of the step's. */
static bool is_at_rest(rest_monitor *monitor, tarn_context *context, float threshold, float w_limit)
{
    float texels[LAST_SIDE * LAST_SIDE][4] = {{0}};
    const tarn_error before = *tarn_gpu_error(context);
    if (tarn_gpu_readback_collect(context, &monitor->readback, texels)) {
        *tarn_gpu_error(context) = before;
        return false;
    }
    float peak = 0;
    float w_peak = 0;
    for (int i = 0; i < COUNT_OF(texels); i++) {
        peak = fmaxf(peak, fmaxf(texels[i][0], fmaxf(texels[i][1], texels[i][2])));
        w_peak = fmaxf(w_peak, texels[i][3]);
    }
    bool has_grown = peak > monitor->latest_peak;
    monitor->latest_peak = peak;
    monitor->greatest_peak = fmaxf(monitor->greatest_peak, peak);
    return !has_grown && peak <= fmaxf(threshold, NEGLIGIBLE_FRACTION * monitor->greatest_peak) &&
           w_peak <= w_limit;
}

bool tarn_rest_check(rest_monitor *monitor, tarn_context *context, const gpu_field *field,
                     float threshold, float w_limit)
{
    if (++monitor->steps < TARN_SLEEP_INTERVAL)
        return false;
    monitor->steps = 0;
    monitor->is_asleep = monitor->is_pending && is_at_rest(monitor, context, threshold, w_limit);
    if (!monitor->is_asleep)
        start_check(monitor, context, field);
    return monitor->is_asleep;
}

void tarn_rest_archive(archive *stream, tarn_context *context, rest_monitor *monitor)
{
    stream->part = "the check for rest";
    tarn_archive_int(stream, &monitor->steps, 0, TARN_SLEEP_INTERVAL);
    tarn_archive_bool(stream, &monitor->is_pending);
    if (monitor->is_pending)
        tarn_archive_readback(stream, context, monitor->readback,
                              monitor->readback.bytes / sizeof(float));
    ARCHIVE_FLOATS(stream, monitor->latest_peak);
    ARCHIVE_FLOATS(stream, monitor->greatest_peak);
    tarn_archive_bool(stream, &monitor->is_asleep);
}
