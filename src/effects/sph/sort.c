#include "effects/sph/sort.h"
#include "effects/sph/inputs.h"
#include "effects/sph/storage.h"

#define FIRST_RUN 8

void tarn_sort_create(tarn_sph *sph)
{
    gpu_pool *pool = &sph->pool;
    sph_programs *programs = &sph->programs;
    if (sph->on_buffers) {
        programs->sum_cells = tarn_gpu_array_pass(pool, "sph/sort/scan.comp", "SUMS=1", true);
        programs->scan_cells = tarn_gpu_array_pass(pool, "sph/sort/scan.comp", "SUMS=0", true);
        programs->scatter = tarn_gpu_array_pass(pool, "sph/sort/scatter.comp", NULL, true);
        programs->reorder = tarn_gpu_array_pass(pool, "sph/sort/reorder.comp", NULL, true);
        programs->host_cells = tarn_gpu_array_pass(pool, "sph/sort/host_cells.comp", NULL, true);
    } else {
        programs->sort_keys =
            tarn_gpu_array_pass(pool, "sph/sort/keys.frag", "RUN=" TEXT_OF(FIRST_RUN), false);
        programs->merge = tarn_gpu_array_pass(pool, "sph/sort/merge.frag", NULL, false);
        programs->find_starts = tarn_gpu_array_pass(pool, "sph/sort/starts.frag", NULL, false);
        programs->gather = tarn_gpu_array_pass(pool, "sph/sort/gather.frag", NULL, false);
    }
}

/* The cells are already counted. Particles are ranked within theirs, so nothing depends on which
 * atomic came first. */
static void counting_sort(const tarn_sph *sph, const gpu_input *common)
{
    const sph_storage *storage = &sph->storage;
    int blocks = divide_up(grid_entries(&storage->grid), SCAN_BLOCK);
    int rounds = divide_up(blocks, MAX_SCAN_GROUPS);
    int threads = divide_up(blocks, rounds) * GPU_GROUP_SIZE;
    const gpu_input *inputs =
        GPU_INPUTS(GPU_GROUP(common), GPU_BUFFER("group_sums", storage->group_sums),
                   GPU_BUFFER("order", storage->lists), GPU_INTS("blocks", blocks),
                   GPU_INTS("rounds", rounds));
    tarn_gpu_dispatch(sph->programs.sum_cells, threads, inputs);
    tarn_gpu_dispatch(sph->programs.scan_cells, threads, inputs);
    tarn_gpu_dispatch(sph->programs.scatter, storage->bound, inputs);
    tarn_gpu_dispatch(sph->programs.reorder, storage->bound, inputs);
}

/* It only gathers, and takes one pass for each doubling of the count. */
static void merge_sort(tarn_sph *sph, const gpu_input *common)
{
    sph_storage *storage = &sph->storage;
    const sph_programs *programs = &sph->programs;
    tarn_gpu_map(programs->sort_keys, storage->bound, GPU_OUTPUTS(&storage->order), common);
    for (int run = FIRST_RUN; run < storage->bound; run *= 2) {
        tarn_gpu_map(programs->merge, storage->bound, GPU_OUTPUTS(&storage->spare_order),
                     GPU_INPUTS(GPU_ENTRIES("order", storage->order), GPU_INTS("run", run),
                                GPU_INTS("bound", storage->bound)));
        SWAP(gpu_array, storage->order, storage->spare_order);
    }
    const gpu_input *sorted = GPU_INPUTS(GPU_ENTRIES("order", storage->order), GPU_GROUP(common));
    tarn_gpu_map(programs->find_starts, grid_rows(&storage->grid),
                 GPU_OUTPUTS(&storage->row_starts),
                 GPU_INPUTS(GPU_INTS("is_for_rows", 1), GPU_ENTRIES("row_starts", storage->order),
                            GPU_GROUP(sorted)));
    tarn_gpu_map(programs->find_starts, grid_entries(&storage->grid), GPU_OUTPUTS(&storage->starts),
                 GPU_INPUTS(GPU_INTS("is_for_rows", 0),
                            GPU_ENTRIES("row_starts", storage->row_starts), GPU_GROUP(sorted)));
    tarn_gpu_map(programs->gather, storage->bound,
                 GPU_OUTPUTS(&storage->positions, &storage->velocities, &storage->spare_tags),
                 sorted);
}

void tarn_sort_particles(tarn_sph *sph)
{
    sph_storage *storage = &sph->storage;
    sph_inputs common;
    tarn_sph_gather_inputs(sph, &common);
    if (sph->on_buffers)
        counting_sort(sph, common.list);
    else
        merge_sort(sph, common.list);
    SWAP(gpu_array, storage->tags, storage->spare_tags);
    if (sph->tuning.is_thick) {
        tarn_sph_map(sph, storage->gather_stresses, GPU_OUTPUTS(&storage->spare_stresses), NULL);
        SWAP(gpu_array, storage->stresses, storage->spare_stresses);
    }
}

void tarn_sort_update_host_cells(const tarn_sph *sph)
{
    const sph_storage *storage = &sph->storage;
    const sph_grid *grid = &storage->grid;
    if (sph->on_buffers)
        tarn_gpu_dispatch(sph->programs.host_cells, grid->cell_count / grid->slices + 1,
                          GPU_INPUTS(GPU_ENTRIES("starts", storage->starts),
                                     GPU_BUFFER("host_starts", storage->host_starts),
                                     GPU_INTS("cell_count", grid->cell_count),
                                     GPU_INTS("slices", grid->slices)));
}
