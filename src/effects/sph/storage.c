#include "effects/sph/storage.h"
#include "effects/sph/step.h"

#include <stdlib.h>

/* Cells are as wide as the support, unless that would make more than this allows. */
#define CELLS_PER_PARTICLE 4.0
#define MIN_CELL_BUDGET 2097152.0
#define MAX_SLICES 4
#define LIST_BYTES 40
#define BATCH (1 << 18)

static void choose_cells(sph_storage *storage, const tarn_sph_params *params)
{
    double most = fmax(CELLS_PER_PARTICLE * params->max_particles, MIN_CELL_BUDGET);
    double width = REACH * params->spacing;
    while (true) {
        double count = 1;
        for (int axis = 0; axis < 3; axis++) {
            storage->cells[axis] = (int32_t)fmin(fmax(params->tank[axis] / width, 1), 4096);
            count *= storage->cells[axis];
        }
        if (count <= most)
            break;
        width *= 1.05;
    }
    int whole = storage->cells[0] * storage->cells[1] * storage->cells[2];
    storage->slices =
        clamp_int((int)(CELLS_PER_PARTICLE * params->max_particles / whole), 1, MAX_SLICES);
    storage->cells[0] *= storage->slices;
    storage->cell_count = whole * storage->slices;
}

sph_storage tarn_storage_create(tarn_context *context, const tarn_sph_params *params)
{
    sph_storage storage = {.pool = tarn_gpu_pool(context)};
    choose_cells(&storage, params);
    size_t count = (size_t)params->max_particles;
    size_t blocks = (size_t)divide_up(storage.cell_count + 1, SCAN_BLOCK);
    gpu_buffer *const wide[] = {
        &storage.positions,        &storage.velocities, &storage.tags,   &storage.spare_positions,
        &storage.spare_velocities, &storage.spare_tags, &storage.normals};
    for (int i = 0; i < COUNT_OF(wide); i++)
        *wide[i] = tarn_gpu_buffer(&storage.pool, "particles", 16 * count);
    storage.listed = (int)fmin((double)count, tarn_gpu_largest_buffer(&storage.pool) / LIST_BYTES);
    storage.lists =
        tarn_gpu_buffer(&storage.pool, "particles", LIST_BYTES * (size_t)storage.listed);
    storage.counts = tarn_gpu_buffer(&storage.pool, "cells", 4 * blocks * SCAN_BLOCK);
    storage.starts = tarn_gpu_buffer(&storage.pool, "cells", 4 * blocks * SCAN_BLOCK);
    storage.group_sums =
        tarn_gpu_buffer(&storage.pool, "cells", sizeof(uint32_t) * MAX_SCAN_GROUPS);
    storage.host_starts = tarn_gpu_buffer(&storage.pool, "cells",
                                          4 * (size_t)(storage.cell_count / storage.slices + 1));
    if (!storage.pool.error.status &&
        !tarn_particles_allocate(&storage.staging, min_int(params->max_particles, BATCH)))
        tarn_fail(&storage.pool.error, TARN_ERROR_MEMORY, "no memory for the particles");
    return storage;
}

void tarn_storage_destroy(sph_storage *storage)
{
    tarn_gpu_pool_release(&storage->pool);
    tarn_particles_free(&storage->staging);
}

bool tarn_particles_allocate(particle_arrays *particles, int count)
{
    size_t capacity = (size_t)count + 1;
    *particles = (particle_arrays){calloc(capacity, sizeof *particles->positions),
                                   calloc(capacity, sizeof *particles->velocities),
                                   calloc(capacity, sizeof *particles->tags), count};
    return particles->positions && particles->velocities && particles->tags;
}

void tarn_particles_free(particle_arrays *particles)
{
    free(particles->positions);
    free(particles->velocities);
    free(particles->tags);
    *particles = (particle_arrays){0};
}

int tarn_particles_count(const tarn_sph *sph)
{
    const sph_storage *storage = &sph->storage;
    int32_t count = 0;
    if (storage->bound > 0)
        tarn_gpu_buffer_read(sph->context, storage->starts,
                             sizeof count * (size_t)storage->cell_count, &count, sizeof count);
    return count;
}

static int compare_keys(const void *first, const void *second)
{
    return (*(const uint64_t *)first > *(const uint64_t *)second) -
           (*(const uint64_t *)first < *(const uint64_t *)second);
}

static tarn_status read_all(const tarn_sph *sph, bool spare, const particle_arrays *into)
{
    const sph_storage *storage = &sph->storage;
    size_t bytes = (size_t)into->count * sizeof *into->positions;
    bool failed =
        tarn_gpu_buffer_read(sph->context, spare ? storage->spare_positions : storage->positions, 0,
                             into->positions, bytes) ||
        tarn_gpu_buffer_read(sph->context, storage->velocities, 0, into->velocities, bytes) ||
        tarn_gpu_buffer_read(sph->context, storage->tags, 0, into->tags, bytes);
    return failed ? TARN_ERROR_MEMORY : TARN_OK;
}

tarn_status tarn_particles_download(const tarn_sph *sph, bool spare, particle_arrays *out)
{
    int count = tarn_particles_count(sph);
    particle_arrays by_cell;
    uint64_t *keys = calloc((size_t)count + 1, sizeof *keys);
    bool is_allocated = tarn_particles_allocate(&by_cell, count);
    tarn_status status = TARN_ERROR_MEMORY;
    if (tarn_particles_allocate(out, count) && is_allocated && keys)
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
    sph_storage *storage = &sph->storage;
    int32_t count = min_int(particles->count, sph->params.max_particles);
    size_t bytes = (size_t)count * sizeof *particles->positions;
    for (int i = 0; i < count; i++) {
        particles->positions[i][3] = 0;
        particles->tags[i][3] = JUST_ADDED;
    }
    tarn_gpu_buffer_write(sph->context, storage->positions, 0, particles->positions, bytes);
    tarn_gpu_buffer_write(sph->context, storage->velocities, 0, particles->velocities, bytes);
    tarn_gpu_buffer_write(sph->context, storage->tags, 0, particles->tags, bytes);
    tarn_gpu_buffer_write(sph->context, storage->starts, sizeof count * (size_t)storage->cell_count,
                          &count, sizeof count);
    storage->bound = count;
    tarn_sph_rebuild_grid(sph, 0, glms_mat4_identity());
}
