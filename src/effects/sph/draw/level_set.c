#include "effects/sph/draw/level_set.h"
#include "effects/sph/draw/splats.h"

#define MARGIN 8          /* voxels: see sph/draw/traced/voxels.glsl */
#define FINEST_VOXEL 0.5f /* spacings */
#define MAX_SIDE 4096     /* texels */
#define MAX_TEXELS 6.0e6f /* at 32 bytes each with buffers, and 16 without */

static int tile_rows(const sph_level_set *set)
{
    return divide_up(set->cells[2], 1 << set->row_shift);
}

/* Returns whether voxels of that size fit in a texture. */
static bool lay_out(sph_level_set *set, const float tank[3], float voxel_size)
{
    set->voxel_size = voxel_size;
    for (int axis = 0; axis < 3; axis++)
        set->cells[axis] = (int)fminf(ceilf((tank[axis] / voxel_size + 2 * MARGIN + 1) / 4), 1e4f);
    set->row_shift = 0;
    while (set->cells[0] << set->row_shift < set->cells[1] * tile_rows(set) / 2)
        set->row_shift++;
    int width = 4 * set->cells[0] << set->row_shift;
    int height = 4 * set->cells[1] * tile_rows(set);
    return max_int(width, height) <= MAX_SIDE && (float)width * (float)height <= MAX_TEXELS;
}

static void create(tarn_sph *sph, sph_level_set *set)
{
    gpu_pool *pool = &set->pool;
    int columns = set->cells[0] << set->row_shift;
    int rows = set->cells[1] * tile_rows(set);
    tarn_splats_compile(sph, pool, SPRITE_DENSITY, SPRITE_KIND_COUNT);
    set->density = tarn_sums_create(sph, pool, 4 * columns, 4 * rows, false);
    set->blurred = tarn_gpu_field(pool, "voxels", 4 * columns, 4 * rows, GPU_RGBA16F);
    set->bulk = tarn_sums_create(sph, pool, columns, rows, false);
    set->blurred_bulk = tarn_gpu_field(pool, "voxels", columns, rows, GPU_RGBA16F);
    set->clearances = tarn_gpu_pair(pool, "clearances", columns, rows, GPU_R16F);
    set->blur = tarn_gpu_kernel(pool, "sph/draw/traced/blur.glsl", NULL, GPU_RGBA16F);
    set->blur_bulk = tarn_gpu_kernel(pool, "sph/draw/traced/blur_bulk.glsl", NULL, GPU_RGBA16F);
    set->mark = tarn_gpu_kernel(pool, "sph/draw/traced/clearance.glsl", "SPREAD=0", GPU_R16F);
    set->spread = tarn_gpu_kernel(pool, "sph/draw/traced/clearance.glsl", "SPREAD=1", GPU_R16F);
    set->first_hit = tarn_gpu_kernel2(pool, "sph/draw/traced/first_hit.glsl", "BUFFERS=0", GPU_R32F,
                                      GPU_RGBA16F);
    set->shade =
        tarn_gpu_kernel2(pool, "sph/draw/traced/surface.glsl", NULL, GPU_RGBA16F, GPU_R32F);
}

static sph_level_set finest_layout(const tarn_sph *sph)
{
    sph_level_set set = {.pool = tarn_gpu_pool(sph->context)};
    float voxel_size = FINEST_VOXEL * sph->params.spacing;
    while (!lay_out(&set, sph->params.tank, voxel_size))
        voxel_size *= 1.05f;
    return set;
}

void tarn_level_set_allocate_dry(tarn_sph *sph)
{
    sph_level_set set = finest_layout(sph);
    create(sph, &set);
}

tarn_status tarn_level_set_fit(tarn_sph *sph)
{
    sph_level_set *old = &sph->level_set;
    sph_level_set set = finest_layout(sph);
    if (old->shade && memcmp(set.cells, old->cells, sizeof set.cells) == 0) {
        old->voxel_size = set.voxel_size;
        return TARN_OK;
    }
    create(sph, &set);
    tarn_status status = tarn_gpu_pool_check(&set.pool);
    if (!status) {
        tarn_gpu_pool_release(&old->pool);
        *old = set;
    }
    return status;
}

void tarn_level_set_update(tarn_sph *sph, const gpu_input *inputs)
{
    sph_level_set *set = &sph->level_set;
    tarn_splat_sums(sph, SPRITE_BULK, &set->bulk, inputs);
    tarn_gpu_run(set->blur_bulk, &set->blurred_bulk,
                 GPU_INPUTS(GPU_TEXTURE("bulk", set->bulk.texels.now.texture, GPU_LINEAR),
                            GPU_GROUP(inputs)));
    tarn_splat_sums(
        sph, SPRITE_DENSITY, &set->density,
        GPU_INPUTS(GPU_TEXTURE("bulk", set->blurred_bulk.texture, GPU_LINEAR), GPU_GROUP(inputs)));
    tarn_gpu_run(set->blur, &set->blurred,
                 GPU_INPUTS(GPU_TEXTURE("density", set->density.texels.now.texture, GPU_LINEAR),
                            GPU_GROUP(inputs)));
    tarn_gpu_run(set->mark, &set->clearances.now,
                 GPU_INPUTS(GPU_FIELD("density", set->blurred), GPU_GROUP(inputs)));
    for (int axis = 0; axis < 3; axis++)
        tarn_gpu_advance(set->spread, &set->clearances,
                         GPU_INPUTS(GPU_FIELD("clearances", set->clearances.now),
                                    GPU_INTS("axis", axis == 0, axis == 1, axis == 2),
                                    GPU_GROUP(inputs)));
}
