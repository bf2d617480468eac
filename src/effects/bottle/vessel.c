#include "effects/bottle/vessel.h"

#include "core/error.h"

#include <stdlib.h>

static void upload(vessel *shape, const indexed_mesh *source)
{
    shaded_mesh shaded;
    sdf_atlas atlas = {0};
    if (tarn_shaded_mesh_build(source, shape->centre, &shaded))
        atlas = tarn_sdf_build(&shaded, shape->half_size);
    if (atlas.texels) {
        shape->mesh = tarn_gpu_mesh(&shape->pool, "vessel", shaded.corners->position.raw,
                                    shaded.count, 3, shaded.indices, shaded.count);
        shape->grid = atlas.grid;
        shape->sdf =
            tarn_gpu_field(&shape->pool, "vessel SDF", atlas.width, atlas.height, GPU_RGBA16F);
        if (!shape->pool.error.status)
            tarn_gpu_upload_rows(shape->pool.context, &shape->sdf, atlas.texels[0], atlas.height);
    } else {
        tarn_fail(&shape->pool.error, TARN_ERROR_MEMORY, "no memory for a vessel");
    }
    free(atlas.texels);
    tarn_shaded_mesh_free(&shaded);
}

tarn_status tarn_vessel_build(tarn_context *context, const indexed_mesh *source, vessel *out)
{
    vec3s low = source->points[0];
    vec3s high = low;
    for (int i = 1; i < source->point_count; i++) {
        low = glms_vec3_minv(low, source->points[i]);
        high = glms_vec3_maxv(high, source->points[i]);
    }
    *out = (vessel){.pool = tarn_gpu_pool(context),
                    .centre = glms_vec3_center(low, high),
                    .half_size = glms_vec3_scale(glms_vec3_sub(high, low), 0.5f)};
    if (tarn_volume_build(&out->tree, source, out->centre))
        upload(out, source);
    else
        tarn_fail(&out->pool.error, TARN_ERROR_MEMORY, "no memory for a vessel");
    tarn_status status = tarn_gpu_pool_check(&out->pool);
    if (status)
        tarn_vessel_destroy(out);
    return status;
}

void tarn_vessel_destroy(vessel *shape)
{
    tarn_gpu_pool_release(&shape->pool);
    tarn_volume_free(&shape->tree);
    *shape = (vessel){0};
}
