/* The particles' buffers and their grid, and copies of them on the CPU. */
#include "effects/sph/state.h"

#include <stdlib.h>

/* Cells are as wide as the support, unless that would make more than this allows. */
#define CELLS_PER_PARTICLE 4.0
#define CELLS_ANYWAY 2097152.0
#define CELL_MARGIN 1.002f /* over the support, for rounding */
#define BATCH (1 << 18)

static void choose_cells(sph_storage *it, const tarn_sph_params *params)
{
    double most = fmax(CELLS_PER_PARTICLE * params->max_particles, CELLS_ANYWAY);
    double width = CELL_MARGIN * SUPPORT * params->spacing;
    while (true) {
        double count = 1;
        for (int axis = 0; axis < 3; axis++) {
            it->cells[axis] = (int32_t)fmin(fmax(params->tank[axis] / width, 1), 4096);
            count *= it->cells[axis];
        }
        if (count <= most)
            break;
        width *= 1.05;
    }
    it->cell_count = it->cells[0] * it->cells[1] * it->cells[2];
}

sph_storage tarn_storage_create(tarn_context *context, const tarn_sph_params *params)
{
    sph_storage it = {.pool = tarn_gpu_pool(context)};
    choose_cells(&it, params);
    size_t count = (size_t)params->max_particles;
    size_t blocks = (size_t)divide_up(it.cell_count + 1, SCAN_BLOCK);
    gpu_buffer *const wide[] = {&it.positions,       &it.velocities,       &it.tags,
                                &it.spare_positions, &it.spare_velocities, &it.spare_tags,
                                &it.normals};
    for (int i = 0; i < COUNT_OF(wide); i++)
        *wide[i] = tarn_gpu_buffer(&it.pool, "particles", 16 * count);
    it.order = tarn_gpu_buffer(&it.pool, "particles", 4 * count);
    it.counts = tarn_gpu_buffer(&it.pool, "cells", 4 * blocks * SCAN_BLOCK);
    it.starts = tarn_gpu_buffer(&it.pool, "cells", 4 * blocks * SCAN_BLOCK);
    it.block_sums = tarn_gpu_buffer(&it.pool, "cells", 4 * blocks);
    if (!it.pool.error.status &&
        !tarn_particles_allocate(&it.newcomers, min_int(params->max_particles, BATCH)))
        tarn_fail(&it.pool.error, TARN_ERROR_MEMORY, "no memory for the particles");
    return it;
}

void tarn_storage_destroy(sph_storage *it)
{
    tarn_gpu_pool_release(&it->pool);
    tarn_particles_free(&it->newcomers);
}

bool tarn_particles_allocate(particle_arrays *it, int count)
{
    size_t room = (size_t)count + 1;
    *it =
        (particle_arrays){calloc(room, sizeof *it->positions), calloc(room, sizeof *it->velocities),
                          calloc(room, sizeof *it->tags), count};
    return it->positions && it->velocities && it->tags;
}

void tarn_particles_free(particle_arrays *it)
{
    free(it->positions);
    free(it->velocities);
    free(it->tags);
    *it = (particle_arrays){0};
}

int tarn_particles_count(const tarn_sph *sph)
{
    const sph_storage *it = &sph->storage;
    int32_t count = 0;
    if (it->bound > 0)
        tarn_gpu_buffer_read(sph->context, it->starts, sizeof count * (size_t)it->cell_count,
                             &count, sizeof count);
    return count;
}

static int compare_keys(const void *first, const void *second)
{
    return (*(const uint64_t *)first > *(const uint64_t *)second) -
           (*(const uint64_t *)first < *(const uint64_t *)second);
}

static tarn_status read_all(const tarn_sph *sph, bool spare, const particle_arrays *into)
{
    const sph_storage *it = &sph->storage;
    size_t bytes = (size_t)into->count * sizeof *into->positions;
    bool failed = tarn_gpu_buffer_read(sph->context, spare ? it->spare_positions : it->positions, 0,
                                       into->positions, bytes) ||
                  tarn_gpu_buffer_read(sph->context, it->velocities, 0, into->velocities, bytes) ||
                  tarn_gpu_buffer_read(sph->context, it->tags, 0, into->tags, bytes);
    return failed ? TARN_ERROR_MEMORY : TARN_OK;
}

tarn_status tarn_particles_download(const tarn_sph *sph, bool spare, particle_arrays *out)
{
    int count = tarn_particles_count(sph);
    particle_arrays by_cell;
    uint64_t *keys = calloc((size_t)count + 1, sizeof *keys);
    bool has_room = tarn_particles_allocate(&by_cell, count);
    tarn_status status = TARN_ERROR_MEMORY;
    if (tarn_particles_allocate(out, count) && has_room && keys)
        status = read_all(sph, spare, &by_cell);
    else
        tarn_fail(tarn_gpu_error(sph->context), status, "no memory for a copy of %d particles",
                  count);
    if (!status) {
        /* Ids wrap, so they are counted from the next one. */
        for (int i = 0; i < count; i++)
            keys[i] = (uint64_t)(by_cell.tags[i][0] - sph->next_id) << 32 | (uint32_t)i;
        qsort(keys, (size_t)count, sizeof *keys, compare_keys);
        for (int i = 0; i < count; i++) {
            memcpy(out->positions[i], by_cell.positions[(uint32_t)keys[i]], sizeof *out->positions);
            memcpy(out->velocities[i], by_cell.velocities[(uint32_t)keys[i]],
                   sizeof *out->velocities);
            memcpy(out->tags[i], by_cell.tags[(uint32_t)keys[i]], sizeof *out->tags);
        }
    }
    tarn_particles_free(&by_cell);
    free(keys);
    return status;
}

void tarn_particles_upload(tarn_sph *sph, const particle_arrays *particles)
{
    sph_storage *it = &sph->storage;
    int32_t count = min_int(particles->count, sph->params.max_particles);
    size_t bytes = (size_t)count * sizeof *particles->positions;
    for (int i = 0; i < count; i++) {
        particles->positions[i][3] = 0;
        particles->tags[i][3] = NEWBORN;
    }
    tarn_gpu_buffer_write(sph->context, it->positions, 0, particles->positions, bytes);
    tarn_gpu_buffer_write(sph->context, it->velocities, 0, particles->velocities, bytes);
    tarn_gpu_buffer_write(sph->context, it->tags, 0, particles->tags, bytes);
    tarn_gpu_buffer_write(sph->context, it->starts, sizeof count * (size_t)it->cell_count, &count,
                          sizeof count);
    it->bound = count;
    tarn_sph_refile(sph, 0, glms_mat4_identity());
}
