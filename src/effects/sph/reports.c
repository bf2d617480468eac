#include "effects/sph/reports.h"
#include "core/clock.h"
#include "core/color.h"
#include "core/table.h"
#include "effects/sph/inputs.h"
#include "gpu/archive.h"

/* As sph/report.glsl writes it. */
typedef struct report_texels {
    vec4s states[TARN_SPH_MAX_COLLIDERS][STATE_COLUMNS];
    vec4s outflows[TARN_SPH_MAX_LANDINGS][STATE_COLUMNS];
    vec4s counts[STATE_COLUMNS]; /* live, sunk and retired */
} report_texels;

#define RING_SIZE (TARN_SPH_READBACK_LATENCY + 1)

void tarn_reports_create(tarn_sph *sph)
{
    sph_reports *reports = &sph->reports;
    gpu_pool *pool = &sph->pool;
    reports->texels =
        tarn_gpu_field(pool, "report", STATE_COLUMNS,
                       TARN_SPH_MAX_COLLIDERS + TARN_SPH_MAX_LANDINGS + 1, GPU_RGBA32F);
    reports->make = (sph->on_buffers ? tarn_gpu_compute_kernel : tarn_gpu_kernel2)(
        pool, "sph/report.glsl", sph->on_buffers ? "BUFFERS=1" : "BUFFERS=0", GPU_RGBA32F,
        GPU_NO_FORMAT);
    for (int i = 0; i < RING_SIZE; i++)
        reports->ring[i].readback = tarn_gpu_readback(pool, "report", &reports->texels);
}

void tarn_reports_clear(sph_reports *reports)
{
    for (int i = 0; i < RING_SIZE; i++)
        reports->ring[i].is_pending = false;
    reports->outflow_count = 0;
    reports->losses = (tarn_sph_losses){0};
}

void tarn_reports_start(tarn_sph *sph, double seconds)
{
    sph_reports *reports = &sph->reports;
    if (!sph_is_open(&sph->params) && !sph->has_sink && sph->drain_count == 0 &&
        !sph->solids.any_is_measured)
        return;
    sph_inputs common;
    tarn_sph_gather_inputs(sph, &common);
    tarn_gpu_run(reports->make, &reports->texels, common.list);
    sph_report *report = &reports->ring[sph->step_count % RING_SIZE];
    *report = (sph_report){report->readback,
                           .is_pending = true,
                           .seconds = seconds,
                           .end_time = sph->time + seconds,
                           .particle_volume = pow(sph->params.spacing, 3),
                           .added = sph->added};
    tarn_gpu_readback_start(sph->context, &report->readback, &reports->texels);
}

static void add_losses(tarn_sph_losses *losses, const report_texels *texels)
{
    losses->sunk += (uint64_t)clamp_float(texels->counts->y, 0, 1e9f);
    losses->retired += (uint64_t)clamp_float(texels->counts->z, 0, 1e9f);
}

static sph_outflow outflow_of(const vec4s *row, double particle_volume)
{
    sph_outflow outflow = {.volume = (float)(row[0].w * particle_volume)};
    for (int axis = 0; axis < 3; axis++) {
        outflow.position[axis] = row[0].raw[axis];
        outflow.velocity[axis] = row[1].raw[axis];
        outflow.color[axis] = clamp_float(tarn_srgb_encode(row[2].raw[axis]), 0, 1);
    }
    return outflow;
}

static void store_states(tarn_sph *sph, const sph_report *report, const report_texels *texels)
{
    sph->reports.latest = *report;
    for (int i = 0; i < sph->solids.count; i++)
        memcpy(sph->solids.colliders[i].reported, texels->states[i], sizeof texels->states[i]);
}

tarn_status tarn_reports_collect(tarn_sph *sph)
{
    sph_reports *reports = &sph->reports;
    sph_report *oldest = &reports->ring[(sph->step_count + 1) % RING_SIZE];
    report_texels texels;
    reports->outflow_count = 0;
    if (!oldest->is_pending)
        return TARN_OK;
    oldest->is_pending = false;
    tarn_status status = tarn_gpu_readback_collect(sph->context, &oldest->readback, &texels);
    if (status)
        return status;
    store_states(sph, oldest, &texels);
    for (int i = 0; i < TARN_SPH_MAX_LANDINGS; i++) {
        if (texels.outflows[i]->w > 0)
            reports->outflows[reports->outflow_count++] =
                outflow_of(texels.outflows[i], oldest->particle_volume);
    }
    add_losses(&reports->losses, &texels);
    sph->storage.bound = (int)fmin(sph->storage.bound, fmaxf(texels.counts->x, 0) +
                                                           (double)(sph->added - oldest->added));
    return TARN_OK;
}

tarn_status tarn_sph_wait_for_colliders(tarn_sph *sph)
{
    const sph_report *newest = &sph->reports.ring[(sph->step_count + RING_SIZE - 1) % RING_SIZE];
    if (!newest->is_pending)
        return TARN_OK;
    report_texels texels;
    tarn_context_begin(sph->context);
    tarn_status status = tarn_gpu_readback_collect(sph->context, &newest->readback, &texels);
    tarn_context_end(sph->context);
    if (!status)
        store_states(sph, newest, &texels);
    return tarn_gpu_report(sph->context, status);
}

int tarn_sph_read_landings(const tarn_sph *sph, tarn_parcel *parcels, int capacity)
{
    params_writer writer =
        tarn_params_writer(tarn_parcel_table(), parcels, capacity, tarn_gpu_error(sph->context));
    tarn_gpu_report(sph->context, writer.count < 0 ? TARN_ERROR_INVALID : TARN_OK);
    tarn_parcel parcel = tarn_parcel_defaults();
    parcel.color_depth = sph->params.color_depth;
    parcel.turbidity = sph->params.turbidity;
    parcel.viscosity = sph->params.viscosity;
    for (int i = 0; i < sph->reports.outflow_count; i++) {
        const sph_outflow *outflow = &sph->reports.outflows[i];
        memcpy(parcel.position, outflow->position, sizeof parcel.position);
        memcpy(parcel.velocity, outflow->velocity, sizeof parcel.velocity);
        memcpy(parcel.color, outflow->color, sizeof parcel.color);
        parcel.volume = outflow->volume;
        tarn_params_write(&writer, &parcel);
    }
    return writer.count;
}

tarn_sph_losses tarn_sph_read_losses(const tarn_sph *sph)
{
    tarn_sph_losses losses = sph->reports.losses;
    tarn_context_begin(sph->context);
    for (int i = 0; i < RING_SIZE; i++) {
        const sph_report *report = &sph->reports.ring[i];
        report_texels texels;
        if (report->is_pending &&
            !tarn_gpu_readback_collect(sph->context, &report->readback, &texels))
            add_losses(&losses, &texels);
    }
    tarn_context_end(sph->context);
    return losses;
}

static void archive_report(archive *stream, sph_report *report)
{
    tarn_archive_double(stream, &report->seconds, MAX_STEP);
    tarn_archive_double(stream, &report->end_time, DBL_MAX);
    tarn_archive_double(stream, &report->particle_volume, FLT_MAX);
    ARCHIVE_BITS(stream, report->added);
}

void tarn_reports_archive(archive *stream, tarn_sph *sph)
{
    sph_reports *reports = &sph->reports;
    stream->part = "the particles' reports";
    for (sph_report *report = reports->ring; report < reports->ring + RING_SIZE; report++) {
        tarn_archive_bool(stream, &report->is_pending);
        if (!report->is_pending)
            continue;
        archive_report(stream, report);
        tarn_archive_readback(stream, sph->context, report->readback,
                              sizeof(report_texels) / sizeof(float));
    }
    archive_report(stream, &reports->latest);
    tarn_archive_int(stream, &reports->outflow_count, 0, TARN_SPH_MAX_LANDINGS);
    for (int i = 0; i < reports->outflow_count; i++)
        ARCHIVE_FLOATS(stream, reports->outflows[i]);
    ARCHIVE_BITS(stream, reports->losses.sunk);
    ARCHIVE_BITS(stream, reports->losses.retired);
}
