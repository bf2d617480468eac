#include "effects/sph/storage.h"
#include "effects/sph/step.h"
#include "effects/sph/tuning.h"

#include <stdlib.h>

#define CELLS_PER_PARTICLE 4.0
#define MIN_CELL_BUDGET 2097152.0
#define MAX_FLOAT_CELLS (16777216.0 - 2 * EXIT_CELLS) /* that a texture of floats can number */
#define MAX_SLICES 4
#define LIST_BYTES 40
#define BATCH (1 << 18)

static double count_cells(vec3s size, double width, int32_t cells[3])
{
    double count = 1;
    for (int axis = 0; axis < 3; axis++) {
        cells[axis] = (int32_t)fmin(fmax(size.raw[axis] / width, 1), 4096);
        count *= cells[axis];
    }
    return count;
}

/* Cells are as wide as the support, unless that would make more than `max_cells`. */
static sph_grid grid_of_tank(const tarn_sph_params *params, double max_cells)
{
    sph_grid grid = {.size = vector_load(params->tank)};
    double width = REACH * params->spacing;
    while (count_cells(grid.size, width, grid.cells) > max_cells)
        width *= 1.05;
    return grid;
}

/* Space is folded onto this grid, so its size only sets how many distant particles share a cell.
 * It has the tank's proportions, but is wider, since free liquid spreads. */
static sph_grid grid_of_open_space(const tarn_sph_params *params, double max_cells)
{
    float width = REACH * params->spacing;
    vec3s tank = vector_load(params->tank);
    vec3s size = glms_vec3_mul(glms_vec3_maxv(tank, glms_vec3_fill(4 * width)), point3(2, 1, 2));
    sph_grid grid = {0};
    while (count_cells(size, width, grid.cells) < max_cells / 4)
        size = glms_vec3_scale(size, 1.05f);
    while (count_cells(size, width, grid.cells) > fmax(max_cells, 64))
        size = glms_vec3_scale(size, 0.95f);
    for (int axis = 0; axis < 3; axis++)
        grid.size.raw[axis] = width * (float)grid.cells[axis];
    grid.corner = point3((tank.x - grid.size.x) / 2, 0, (tank.z - grid.size.z) / 2);
    return grid;
}

static sph_grid choose_grid(const tarn_sph_params *params, bool on_buffers)
{
    double budget =
        fmin(CELLS_PER_PARTICLE * params->max_particles, on_buffers ? INFINITY : MAX_FLOAT_CELLS);
    sph_grid grid = sph_is_open(params) ? grid_of_open_space(params, budget / MAX_SLICES)
                                        : grid_of_tank(params, fmax(budget, MIN_CELL_BUDGET));
    int whole = grid.cells[0] * grid.cells[1] * grid.cells[2];
    grid.slices = clamp_int((int)(budget / whole), 1, MAX_SLICES);
    grid.cells[0] *= grid.slices;
    grid.cell_count = whole * grid.slices;
    return grid;
}

static void create_buffers(sph_storage *storage, int count)
{
    gpu_pool *pool = &storage->pool;
    const sph_grid *grid = &storage->grid;
    int entries = SCAN_BLOCK * divide_up(grid_entries(grid), SCAN_BLOCK);
    storage->listed = (int)fmin(count, tarn_gpu_largest_buffer(pool) / LIST_BYTES);
    storage->lists = tarn_gpu_buffer(pool, "particles", LIST_BYTES * (size_t)storage->listed);
    storage->starts = tarn_gpu_array(pool, "cells", entries, GPU_R32F, true);
    storage->counts = tarn_gpu_buffer(pool, "cells", sizeof(uint32_t) * (size_t)entries);
    storage->group_sums = tarn_gpu_buffer(pool, "cells", sizeof(uint32_t) * MAX_SCAN_GROUPS);
    storage->host_starts = tarn_gpu_buffer(
        pool, "cells", sizeof(uint32_t) * (size_t)(grid->cell_count / grid->slices + 1));
}

static void create_textures(sph_storage *storage, int count)
{
    gpu_pool *pool = &storage->pool;
    storage->order = tarn_gpu_array(pool, "particles", count, GPU_RG32F, false);
    storage->spare_order = tarn_gpu_array(pool, "particles", count, GPU_RG32F, false);
    storage->starts = tarn_gpu_array(pool, "cells", grid_entries(&storage->grid), GPU_R32F, false);
    storage->row_starts = tarn_gpu_array(pool, "cells", grid_rows(&storage->grid), GPU_R32F, false);
}

sph_storage tarn_storage_create(tarn_context *context, const tarn_sph_params *params,
                                bool on_buffers)
{
    sph_storage storage = {.pool = tarn_gpu_pool(context),
                           .grid = choose_grid(params, on_buffers),
                           .batch = clamp_int(params->max_particles, 2, BATCH)};
    gpu_pool *pool = &storage.pool;
    bool is_thick = tarn_sph_tune(params, 0).is_thick;
    gpu_array *const arrays[] = {
        &storage.positions,  &storage.velocities,      &storage.tags,
        &storage.normals,    &storage.spare_positions, &storage.spare_velocities,
        &storage.spare_tags, &storage.stresses,        &storage.spare_stresses};
    for (int i = 0; i < COUNT_OF(arrays) - (is_thick ? 0 : 2); i++)
        *arrays[i] =
            tarn_gpu_array(pool, "particles", max_int(params->max_particles, storage.batch),
                           GPU_RGBA32UI, on_buffers);
    (on_buffers ? create_buffers : create_textures)(&storage, params->max_particles);
    if (is_thick) {
        storage.viscosity = tarn_gpu_array_pass(pool, "sph/viscosity.glsl", NULL, on_buffers);
        storage.gather_stresses =
            tarn_gpu_array_pass(pool, "sph/sort/gather_stresses.glsl", NULL, on_buffers);
    }
    if (!pool->error.status)
        storage.staging = calloc((size_t)storage.batch, sizeof *storage.staging);
    if (!pool->error.status && !storage.staging)
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for the particles");
    return storage;
}

void tarn_storage_destroy(sph_storage *storage)
{
    tarn_gpu_pool_release(&storage->pool);
    free(storage->staging);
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
    return storage->bound > 0 ? (int)tarn_gpu_array_read_index(sph->context, storage->starts,
                                                               storage->grid.cell_count)
                              : 0;
}

static int compare_keys(const void *first, const void *second)
{
    return (*(const uint64_t *)first > *(const uint64_t *)second) -
           (*(const uint64_t *)first < *(const uint64_t *)second);
}

static tarn_status read_all(const tarn_sph *sph, bool spare, const particle_arrays *into)
{
    const sph_storage *storage = &sph->storage;
    bool failed =
        tarn_gpu_array_read(sph->context, spare ? storage->spare_positions : storage->positions,
                            into->positions, into->count) ||
        tarn_gpu_array_read(sph->context, storage->velocities, into->velocities, into->count) ||
        tarn_gpu_array_read(sph->context, storage->tags, into->tags, into->count);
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

tarn_status tarn_particles_upload(tarn_sph *sph, const particle_arrays *particles)
{
    sph_storage *storage = &sph->storage;
    int count = min_int(particles->count, sph->params.max_particles);
    for (int i = 0; i < count; i++)
        particles->tags[i][3] = JUST_ADDED;
    if (tarn_gpu_array_write(sph->context, storage->positions, particles->positions, count) ||
        tarn_gpu_array_write(sph->context, storage->velocities, particles->velocities, count) ||
        tarn_gpu_array_write(sph->context, storage->tags, particles->tags, count))
        return TARN_ERROR_MEMORY;
    storage->bound = count;
    sph->added += (uint64_t)count;
    tarn_sph_rebuild_grid(sph, glms_mat4_identity(), &(sph_additions){.replace_all = true});
    return TARN_OK;
}
