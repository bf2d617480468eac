/* Velocity probes: a ring of asynchronous readbacks, each collected a fixed number of steps
 * later. */
#include "effects/fluid/probes.h"
#include "effects/fields.h"

#include <string.h>

static tarn_status allocate(fluid_probes *probes, tarn_context *context)
{
    gpu_pool *pool = &probes->pool;
    *pool = tarn_gpu_pool(context);
    probes->points = tarn_gpu_field(pool, "probe points", TARN_FLUID_MAX_PROBES, 1, GPU_RGBA32F);
    probes->velocities = tarn_gpu_field(pool, "probes", TARN_FLUID_MAX_PROBES, 1, GPU_RGBA32F);
    for (int i = 0; i < PROBE_SLOTS; i++)
        probes->slots[i] = tarn_gpu_readback(pool, "probes", &probes->velocities);
    return tarn_gpu_pool_check(pool);
}

tarn_status tarn_fluid_set_probes(tarn_fluid *fluid, const float *points, int count)
{
    fluid_probes *probes = &fluid->probes;
    if (tarn_check_probes(points, count, TARN_FLUID_MAX_PROBES, 2, tarn_gpu_error(fluid->context)))
        return tarn_gpu_report(fluid->context, TARN_ERROR_INVALID);

    float texels[TARN_FLUID_MAX_PROBES][4] = {{0}};
    for (size_t i = 0; i < (size_t)count; i++)
        memcpy(texels[i], points + 2 * i, 2 * sizeof *points);

    tarn_context_begin(fluid->context);
    tarn_status status = probes->pool.count ? TARN_OK : allocate(probes, fluid->context);
    if (!status)
        status = tarn_gpu_upload(fluid->context, &probes->points, texels[0]);
    tarn_context_end(fluid->context);
    if (!status)
        probes->count = count;
    return tarn_gpu_report(fluid->context, status);
}

void tarn_fluid_sample_probes(tarn_fluid *fluid)
{
    fluid_probes *probes = &fluid->probes;
    if (probes->count > 0) {
        tarn_gpu_run(fluid->kernels.probe, &probes->velocities,
                     GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("points", probes->points)));
        tarn_gpu_readback_start(fluid->context, &probes->slots[probes->oldest],
                                &probes->velocities);
    }
    probes->slot_counts[probes->oldest] = probes->count;
    probes->oldest = (probes->oldest + 1) % PROBE_SLOTS;
}

int tarn_fluid_read_probes(tarn_fluid *fluid, float *velocities, int capacity)
{
    const fluid_probes *probes = &fluid->probes;
    int count = min_int(probes->slot_counts[probes->oldest], capacity);
    if (count <= 0 || !velocities)
        return 0;

    float texels[TARN_FLUID_MAX_PROBES][4];
    tarn_context_begin(fluid->context);
    tarn_status status =
        tarn_gpu_readback_collect(fluid->context, &probes->slots[probes->oldest], texels);
    tarn_context_end(fluid->context);
    if (tarn_gpu_report(fluid->context, status))
        return 0;
    for (size_t i = 0; i < (size_t)count; i++)
        memcpy(velocities + 2 * i, texels[i], 2 * sizeof *velocities);
    return count;
}
