/* The meshes and the height map that colliders may have as their shapes. */
#include "effects/fields.h"
#include "effects/sph/solids/colliders.h"

#include <stdlib.h>

/* A texture of half floats takes floats, and converts them. */
static tarn_status upload_planes(tarn_sph *sph)
{
    sph_solids *solids = &sph->solids;
    int count = 0;
    for (int slot = 0; slot < TARN_SPH_MAX_MESHES; slot++)
        count += solids->meshes[slot].field.count;
    float(*nodes)[4] = malloc((size_t)count * sizeof *nodes);
    if (!nodes)
        return tarn_fail(tarn_gpu_error(sph->context), TARN_ERROR_MEMORY,
                         "no memory for the meshes");
    for (int slot = 0, first = 0; slot < TARN_SPH_MAX_MESHES; slot++) {
        const sdf_planes *field = &solids->meshes[slot].field;
        if (field->nodes)
            memcpy(nodes + first, field->nodes, (size_t)field->count * sizeof *nodes);
        first += field->count;
    }
    gpu_pool pool = tarn_gpu_pool(sph->context);
    gpu_array planes = tarn_gpu_array(&pool, "colliders' meshes", count, GPU_RGBA16F, false);
    tarn_status status = tarn_gpu_pool_check(&pool);
    if (!status)
        status = tarn_gpu_array_write(sph->context, planes, nodes, count);
    if (!status) {
        SWAP(gpu_pool, solids->mesh_pool, pool);
        solids->planes = planes;
    }
    tarn_gpu_pool_release(&pool);
    free(nodes);
    return status;
}

tarn_status tarn_sph_set_mesh(tarn_sph *sph, int slot, const float *positions, int vertex_count,
                              const uint32_t *indices, int triangle_count)
{
    tarn_error *error = tarn_gpu_error(sph->context);
    mesh_arrays arrays = {positions, indices, vertex_count, triangle_count};
    if (slot < 0 || slot >= TARN_SPH_MAX_MESHES)
        return tarn_gpu_report(sph->context, tarn_fail(error, TARN_ERROR_INVALID,
                                                       "the mesh's slot is %d; allowed is 0 to %d",
                                                       slot, TARN_SPH_MAX_MESHES - 1));
    mesh_solid solid = {0};
    tarn_status status = tarn_mesh_check(arrays, TARN_SPH_MAX_TRIANGLES, error);
    if (!status)
        status = tarn_solid_from_mesh(&solid, arrays, error);
    tarn_context_begin(sph->context);
    if (!status)
        status = tarn_colliders_compile(sph, true, false);
    if (!status) {
        SWAP(mesh_solid, sph->solids.meshes[slot], solid);
        status = upload_planes(sph);
        if (status)
            SWAP(mesh_solid, sph->solids.meshes[slot], solid);
        tarn_colliders_update(sph);
    }
    tarn_context_end(sph->context);
    tarn_solid_free(&solid);
    return tarn_gpu_report(sph->context, status);
}

static tarn_status check_heights(const float *heights, int columns, int rows, tarn_error *error)
{
    if (min_int(columns, rows) < 2 || max_int(columns, rows) > TARN_SPH_MAX_HEIGHT_MAP_SIDE)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "the height map is %dx%d; allowed is 2 to %d a side", columns, rows,
                         TARN_SPH_MAX_HEIGHT_MAP_SIDE);
    if (!heights)
        return tarn_fail(error, TARN_ERROR_INVALID, "the heights are NULL");
    for (int i = 0; i < columns * rows; i++) {
        if (!is_finite(heights[i]) || heights[i] < 0 || heights[i] > 1)
            return tarn_fail(error, TARN_ERROR_INVALID,
                             "the height map has %g at row %d, column %d; allowed is 0 to 1",
                             heights[i], i / columns, i % columns);
    }
    return TARN_OK;
}

tarn_status tarn_sph_set_height_map(tarn_sph *sph, const float *heights, int columns, int rows)
{
    if (check_heights(heights, columns, rows, tarn_gpu_error(sph->context)))
        return tarn_gpu_report(sph->context, TARN_ERROR_INVALID);
    tarn_context_begin(sph->context);
    gpu_pool pool = tarn_gpu_pool(sph->context);
    gpu_field map = tarn_gpu_field(&pool, "height map", columns, rows, GPU_R32F);
    tarn_status status = tarn_gpu_pool_check(&pool);
    if (!status)
        status =
            tarn_write_channels(sph->context, &map, 0, (tarn_shape){rows, columns, 1}, heights);
    if (!status)
        status = tarn_colliders_compile(sph, true, false);
    if (!status) {
        SWAP(gpu_pool, sph->solids.map_pool, pool);
        sph->solids.height_map = map;
    }
    tarn_gpu_pool_release(&pool);
    tarn_context_end(sph->context);
    return tarn_gpu_report(sph->context, status);
}
