#include "effects/water/probes.h"
#include "effects/water/surface.h"

#include <stdlib.h>

#define SLOTS (TARN_WATER_PROBE_LATENCY + 1)
#define MAX_QUERIES (TARN_WATER_MAX_PROBES + TARN_WATER_MAX_BODIES + MAX_SPRAY_PROBES)

/* A query and its result are each a row of texels: see water/probe.glsl. */
#define SAMPLE_TEXELS 2
#define RESULT_TEXELS (SAMPLE_TEXELS + GROUND_SIDE * GROUND_SIDE / 4)

typedef struct probe_batch {
    probe_query queries[MAX_QUERIES];
    int count;
    int width; /* of its results, in texels */
} probe_batch;

struct water_probes {
    gpu_pool pool;
    gpu_field queries, results;
    gpu_readback readbacks[SLOTS];

    vec3s points[TARN_WATER_MAX_PROBES]; /* the host's */
    int point_count;

    probe_batch queued, batches[SLOTS];
    int oldest;
    bool is_collected;
    float texels[MAX_QUERIES * RESULT_TEXELS][4];
};

water_probes *tarn_probes_create(gpu_pool *pool)
{
    water_probes *probes = calloc(1, sizeof *probes);
    if (!probes) {
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for the water's probes");
        return NULL;
    }
    probes->pool = tarn_gpu_pool(pool->context);
    probes->queries = tarn_gpu_field(&probes->pool, "probe points", 2, MAX_QUERIES, GPU_RGBA32F);
    probes->results =
        tarn_gpu_field(&probes->pool, "probes", RESULT_TEXELS, MAX_QUERIES, GPU_RGBA32F);
    for (int i = 0; i < SLOTS; i++)
        probes->readbacks[i] = tarn_gpu_readback(&probes->pool, "probes", &probes->results);
    if (!pool->error.status)
        pool->error = probes->pool.error;
    return probes;
}

void tarn_probes_destroy(water_probes *probes)
{
    if (probes)
        tarn_gpu_pool_release(&probes->pool);
    free(probes);
}

void tarn_probes_clear(water_probes *probes)
{
    for (int i = 0; probes && i < SLOTS; i++)
        probes->batches[i].count = 0;
}

void tarn_probes_set_points(water_probes *probes, const float *points, int count)
{
    for (size_t i = 0; i < (size_t)count; i++)
        probes->points[i] = vector_load(points + 3 * i);
    probes->point_count = count;
}

void tarn_probes_queue(water_probes *probes, const probe_query *query)
{
    probes->queued.queries[probes->queued.count++] = *query;
}

static void start_reading(tarn_water *water, probe_batch *batch, uint32_t velocity)
{
    water_probes *probes = water->probes;
    float rows[MAX_QUERIES][8];
    batch->width = SAMPLE_TEXELS;
    for (int i = 0; i < batch->count; i++) {
        const probe_query *query = &batch->queries[i];
        vec2s centre = water_to_domain(&water->params, query->centre);
        memcpy(rows[i],
               (const float[]){centre.x, centre.y, query->ground_reach, 0, query->ring[0].x,
                               query->ring[0].z, query->ring[1].x, query->ring[1].z},
               sizeof rows[i]);
        batch->width = query->ground_reach > 0 ? RESULT_TEXELS : batch->width;
    }
    gpu_field used = probes->results;
    used.width = batch->width;
    used.height = batch->count;
    tarn_water_inputs inputs = {.velocity = velocity};
    surface_inputs shared;
    tarn_water_surface_inputs(water, &inputs, &shared);

    tarn_gpu_enter(water->context, "tarn: water probes");
    tarn_gpu_upload_rows(water->context, &probes->queries, rows[0], batch->count);
    tarn_gpu_run(water->programs.probe, &used,
                 GPU_INPUTS(GPU_GROUP(shared.list), GPU_FIELD("queries", probes->queries),
                            GPU_FIELD("bed", water->grid.shallow.bed.now),
                            GPU_FIELD("solid", water->grid.solid.cells.now),
                            GPU_INTS("has_solids", grid_has_solids(&water->grid))));
    tarn_gpu_readback_start(water->context, &probes->readbacks[probes->oldest], &used);
    tarn_gpu_leave(water->context);
}

void tarn_probes_run(tarn_water *water, uint32_t velocity)
{
    water_probes *probes = water->probes;
    if (!probes)
        return;
    for (int i = 0; i < probes->point_count; i++)
        tarn_probes_queue(probes, &(probe_query){PROBE_OF_HOST, i, .centre = probes->points[i]});
    probe_batch *batch = &probes->batches[probes->oldest];
    batch->count = probes->queued.count;
    memcpy(batch->queries, probes->queued.queries, (size_t)batch->count * sizeof *batch->queries);
    probes->queued.count = 0;
    if (batch->count > 0)
        start_reading(water, batch, velocity);
    probes->oldest = (probes->oldest + 1) % SLOTS;
    probes->is_collected = false;
}

int tarn_probes_collect(tarn_water *water)
{
    water_probes *probes = water->probes;
    if (!probes)
        return 0;
    probe_batch *batch = &probes->batches[probes->oldest];
    if (batch->count > 0 && !probes->is_collected) {
        gpu_readback used = probes->readbacks[probes->oldest];
        used.bytes = (size_t)batch->count * (size_t)batch->width * sizeof *probes->texels;
        tarn_context_begin(water->context);
        if (tarn_gpu_report(water->context,
                            tarn_gpu_readback_collect(water->context, &used, probes->texels)))
            batch->count = 0;
        tarn_context_end(water->context);
    }
    probes->is_collected = true;
    return batch->count;
}

probe_result tarn_probes_result(const tarn_water *water, int index)
{
    const water_probes *probes = water->probes;
    const probe_batch *batch = &probes->batches[probes->oldest];
    const float(*row)[4] = probes->texels + (size_t)index * (size_t)batch->width;
    const probe_query *query = &batch->queries[index];
    surface_sample sample = {
        .point = point3(query->centre.x, water->params.origin[1] + row[0][0], query->centre.z),
        .gradient = point3(row[0][1], 0, row[0][2]),
        .velocity = point3(row[1][0], row[1][0] * row[0][1] + row[1][1] * row[0][2], row[1][1]),
        .spin = row[1][3],
        .depth = row[0][3],
    };
    return (probe_result){query, sample, row[1][2], row[SAMPLE_TEXELS]};
}

tarn_water_sample tarn_export_sample(surface_sample sample)
{
    vec3s normal = glms_vec3_normalize(glms_vec3_sub(GLMS_YUP, sample.gradient));
    return (tarn_water_sample){sample.point.y,
                               sample.depth,
                               {normal.x, normal.y, normal.z},
                               {sample.velocity.x, sample.velocity.y, sample.velocity.z}};
}

int tarn_water_read_probes(tarn_water *water, tarn_water_sample *samples, int capacity)
{
    int count = samples ? tarn_probes_collect(water) : 0;
    int written = 0;
    for (int i = 0; i < count && written < capacity; i++) {
        probe_result result = tarn_probes_result(water, i);
        if (result.query->owner != PROBE_OF_HOST)
            continue;
        tarn_wind_add(&water->wind, result.query->ring, 0, &result.sample);
        samples[written++] = tarn_export_sample(result.sample);
    }
    return written;
}

static void archive_query(archive *stream, const tarn_water *water, probe_query *query)
{
    int32_t owner = (int32_t)query->owner;
    tarn_archive_int(stream, &owner, PROBE_OF_HOST, PROBE_OF_SPRAY);
    query->owner = (probe_owner)owner;
    tarn_archive_int(stream, &query->index, 0, MAX_QUERIES);
    tarn_archive_require(stream, owner != PROBE_OF_BODY ||
                                     (water->bodies && query->index < TARN_WATER_MAX_BODIES));
    ARCHIVE_BITS(stream, query->serial);
    ARCHIVE_FLOATS(stream, query->centre);
    ARCHIVE_FLOATS(stream, query->ring);
    ARCHIVE_FLOATS(stream, query->ground_reach);
}

bool tarn_probes_are_in_use(const water_probes *probes)
{
    bool in_use = probes && probes->point_count > 0;
    for (int i = 0; probes && i < SLOTS; i++)
        in_use |= probes->batches[i].count > 0;
    return in_use;
}

void tarn_probes_archive(archive *stream, tarn_water *water, bool has_probes)
{
    water_probes *probes = water->probes;
    if (archive_is_loading(stream) && probes) {
        tarn_probes_clear(probes);
        probes->point_count = 0;
        probes->is_collected = false;
    }
    if (!has_probes || !probes)
        return;
    tarn_archive_int(stream, &probes->point_count, 0, TARN_WATER_MAX_PROBES);
    tarn_archive_floats(stream, probes->points, 3 * (size_t)probes->point_count, MAX_POSITION);
    for (int age = 0; age < SLOTS; age++) {
        int slot = (probes->oldest + age) % SLOTS;
        probe_batch *batch = &probes->batches[slot];
        tarn_archive_int(stream, &batch->count, 0, MAX_QUERIES);
        for (int i = 0; i < batch->count; i++)
            archive_query(stream, water, &batch->queries[i]);
        if (batch->count > 0)
            tarn_archive_int(stream, &batch->width, SAMPLE_TEXELS, RESULT_TEXELS);
        tarn_archive_readback(stream, water->context, probes->readbacks[slot],
                              4 * (size_t)batch->count * (size_t)batch->width);
    }
}
