/* Saving and restoring a particle liquid. */
#include "effects/sph/reports.h"
#include "effects/sph/solids/colliders.h"
#include "effects/sph/sort.h"
#include "effects/sph/step.h"
#include "effects/sph/storage.h"
#include "gpu/archive.h"

#include <stdlib.h>

static void expect_layout(archive *stream, const tarn_sph *sph)
{
    static const char *const KEYS[] = {"spacing", "tank", "walls", "max_particles"};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        tarn_archive_expect_param(stream, tarn_sph_table(), KEYS[i], &sph->params);
    tarn_archive_expect(stream, "the particles' grid", sph->storage.grid.cells, 3);
    tarn_archive_expect(stream, "whether sph.viscosity makes a thick liquid",
                        &(int32_t){sph->tuning.is_thick}, 1);
}

static void archive_tank(archive *stream, tarn_sph *sph)
{
    stream->part = "the tank";
    tarn_pose_archive(stream, &sph->tank);
    tarn_pose_archive(stream, &sph->goal);
    ARCHIVE_FLOATS(stream, sph->motion);
    tarn_trajectory_archive(stream, &sph->path);
    tarn_archive_bool(stream, &sph->is_placed);
}

static void archive_colliders(archive *stream, tarn_sph *sph)
{
    sph_solids *solids = &sph->solids;
    tarn_collider specs[TARN_SPH_MAX_COLLIDERS];
    int32_t count = solids->count;
    bool is_stale = solids->is_stale;
    stream->part = "the colliders";
    tarn_archive_int(stream, &count, 0, TARN_SPH_MAX_COLLIDERS);
    for (int i = 0; i < count; i++) {
        specs[i] = solids->colliders[i].spec;
        tarn_archive_params(stream, tarn_collider_table(), &specs[i]);
    }
    if (archive_is_loading(stream))
        tarn_archive_check(stream, tarn_sph_set_colliders(sph, specs, count),
                           tarn_gpu_error(sph->context));
    for (int i = 0; i < solids->count; i++) {
        ARCHIVE_FLOATS(stream, solids->colliders[i].serial);
        ARCHIVE_FLOATS(stream, solids->colliders[i].reported);
    }
    ARCHIVE_FLOATS(stream, solids->last_serial);
    tarn_archive_bool(stream, &is_stale);
    if (archive_is_loading(stream)) {
        solids->is_stale = true;
        tarn_colliders_place(sph, 0);
        solids->is_stale = is_stale;
    }
    if (solids->count > 0) {
        tarn_archive_field(stream, sph->context, &solids->states.now);
        tarn_archive_field(stream, sph->context, &solids->masks);
    }
}

/* Each particle's cell, which is shorter than each cell's start. To find the cells again from the
 * positions could round differently, and so change the order. */
static void archive_cells(archive *stream, const tarn_sph *sph, int count, uint32_t *starts)
{
    const sph_grid *grid = &sph->storage.grid;
    int32_t cell = 0;
    for (int i = 0; i < count && archive_is_ok(stream); i++) {
        int32_t before = cell;
        while (!stream->input && starts[cell + 1] <= (uint32_t)i)
            cell++;
        tarn_archive_int(stream, &cell, before, grid->cell_count - 1);
        while (stream->input && before < cell)
            starts[++before] = (uint32_t)i;
    }
    while (stream->input && ++cell < grid_entries(grid))
        starts[cell] = (uint32_t)count;
}

static void archive_grid(archive *stream, const tarn_sph *sph, int count)
{
    const sph_storage *storage = &sph->storage;
    const tarn_error *error = tarn_gpu_error(sph->context);
    int entries = grid_entries(&storage->grid);
    if (!stream->input && !stream->output) {
        tarn_archive_span(stream, (size_t)count * sizeof(int32_t));
        return;
    }
    uint32_t *starts = calloc((size_t)entries, sizeof *starts);
    if (!starts) {
        tarn_fail(&stream->error, TARN_ERROR_MEMORY, "no memory for a copy of the particles' grid");
        return;
    }
    if (stream->output)
        tarn_archive_check(
            stream, tarn_gpu_array_read_indices(sph->context, storage->starts, starts, entries),
            error);
    archive_cells(stream, sph, count, starts);
    if (archive_is_loading(stream))
        tarn_archive_check(
            stream, tarn_gpu_array_write_indices(sph->context, storage->starts, starts, entries),
            error);
    free(starts);
}

static void archive_particles(archive *stream, tarn_sph *sph)
{
    sph_storage *storage = &sph->storage;
    int32_t count = stream->input ? 0 : tarn_particles_count(sph);
    stream->part = "the particles";
    tarn_archive_int(stream, &storage->bound, 0, sph->params.max_particles);
    tarn_archive_int(stream, &count, 0, storage->bound);
    archive_grid(stream, sph, count);

    /* The pass that lists neighbours also changes the particles, so they are loaded again. */
    if (archive_is_loading(stream)) {
        archive ahead = *stream;
        tarn_archive_array(&ahead, sph->context, storage->positions, count);
        if (tarn_archive_check(stream, ahead.error.status, &ahead.error))
            tarn_sph_list_neighbors(sph);
    }
    const gpu_array arrays[] = {
        storage->positions,        storage->velocities, storage->tags,    storage->spare_positions,
        storage->spare_velocities, storage->normals,    storage->stresses};
    for (int i = 0; i < COUNT_OF(arrays) - !sph->tuning.is_thick; i++)
        tarn_archive_array(stream, sph->context, arrays[i], count);
    if (archive_is_loading(stream))
        tarn_sort_update_host_cells(sph);
}

static void archive_sources(archive *stream, tarn_sph *sph)
{
    stream->part = "the drains, pushes and spouts";
    tarn_archive_int(stream, &sph->drain_count, 0, TARN_SPH_MAX_DRAINS);
    tarn_archive_floats(stream, sph->drains, 8 * (size_t)sph->drain_count, FLT_MAX);
    tarn_archive_int(stream, &sph->push_count, 0, TARN_SPH_MAX_PUSHES);
    tarn_archive_floats(stream, sph->pushes, 8 * (size_t)sph->push_count, FLT_MAX);
    tarn_archive_int(stream, &sph->nozzle_count, 0, MAX_NOZZLES);
    tarn_archive_floats(stream, sph->nozzles, 8 * (size_t)sph->nozzle_count, FLT_MAX);
    if (archive_is_loading(stream) && !sph->has_sink)
        sph->sink.height_map = 0;
    tarn_archive_bool(stream, &sph->has_sink);
    if (sph->has_sink)
        tarn_archive_params(stream, tarn_sink_table(), &sph->sink);
    ARCHIVE_BITS(stream, sph->random.state);
    ARCHIVE_BITS(stream, sph->next_id);
    ARCHIVE_BITS(stream, sph->added);
}

static void archive_sph(archive *stream, void *object)
{
    tarn_sph *sph = object;
    expect_layout(stream, sph);
    archive_tank(stream, sph);
    archive_colliders(stream, sph);
    archive_sources(stream, sph);
    archive_particles(stream, sph);
    tarn_reports_archive(stream, sph);
    ARCHIVE_BITS(stream, sph->step_count);
    tarn_archive_double(stream, &sph->time, 1e15);
    if (stream->input)
        sph->shown = (draw_time){0};
}

size_t tarn_sph_save(tarn_sph *sph, void *data, size_t capacity)
{
    return tarn_gpu_save(sph->context, (archived){"sph", archive_sph, sph}, data, capacity);
}

tarn_status tarn_sph_restore(tarn_sph *sph, const void *data, size_t size)
{
    return tarn_gpu_restore(sph->context, (archived){"sph", archive_sph, sph}, data, size);
}
