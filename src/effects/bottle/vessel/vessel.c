#include "effects/bottle/vessel/vessel.h"

#include "core/error.h"
#include "effects/bottle/vessel/model_glass.h"
#include "effects/bottle/vessel/shapes.h"

#include <stdlib.h>

static gpu_mesh upload_mesh(gpu_pool *pool, const shaded_mesh *mesh)
{
    return tarn_gpu_mesh(pool, "vessel", mesh->corners->position.raw, mesh->count, 3, mesh->indices,
                         mesh->count);
}

/* These two return false if there is no memory. Other failures are the pool's. */
static bool upload_hollow(vessel *shape, const contour *surface)
{
    gpu_pool *pool = &shape->shared.pool;
    shaded_mesh shaded;
    sdf_atlas atlas = {0};
    if (tarn_shaded_mesh_build(&surface->mesh, surface->normals, shape->centre, &shaded))
        atlas = tarn_sdf_build(&shaded, shape->half_size);
    bool ok = atlas.texels;
    if (ok) {
        shape->surface = shape->walls = upload_mesh(pool, &shaded);
        shape->walls.index_count = 3 * surface->wall_count;
        shape->grid = atlas.grid;
        shape->sdf = tarn_gpu_field(pool, "vessel SDF", atlas.width, atlas.height, GPU_RGBA16F);
        if (!pool->error.status)
            tarn_gpu_upload_rows(pool->context, &shape->sdf, atlas.texels[0], atlas.height);
    }
    free(atlas.texels);
    tarn_shaded_mesh_free(&shaded);
    return ok;
}

static bool upload_model(vessel *shape, const hollow *found)
{
    gpu_pool *pool = &shape->shared.pool;
    shaded_mesh shaded;
    bool ok = tarn_model_glass_mesh(found, shape->centre, &shaded);
    if (ok)
        shape->model = upload_mesh(pool, &shaded);
    tarn_shaded_mesh_free(&shaded);
    shape->model_tint =
        tarn_gpu_program(pool, "bottle/layered/model.vert", "bottle/layered/model_tint.frag", NULL);
    shape->model_glass =
        tarn_gpu_program(pool, "bottle/layered/model.vert", "bottle/layered/model.frag", NULL);
    return ok;
}

/* A model has no profile. */
static void find_mouth(vessel *shape, const hollow *found, const profile *outline)
{
    const vessel_mouth *mouth = &shape->mouth;
    tarn_mouth_find(&shape->mouth, found, shape->centre,
                    outline ? outline->rows[outline->wall_count - 1].y : NAN,
                    outline ? outline->mouth_height : NAN);
    mat3s frame = {
        .col = {mouth->sides[0], mouth->axis, glms_vec3_cross(mouth->sides[0], mouth->axis)}};
    float fraction =
        tarn_volume_cut(&shape->tree, frame, mouth->height).volume / shape->tree.capacity;
    shape->brim = fraction > 0 && fraction < 0.9999f ? fraction : 1;
}

/* Takes one of the hollow's meshes. */
static vessel *build(tarn_context *context, hollow *found, const profile *outline, uint64_t key)
{
    vessel *shape = malloc(sizeof *shape);
    if (!shape) {
        tarn_fail(tarn_gpu_error(context), TARN_ERROR_MEMORY, "no memory for a vessel");
        return NULL;
    }
    aabb inside = tarn_mesh_bounds(&found->surface.mesh);
    *shape = (vessel){.shared.pool = tarn_gpu_pool(context),
                      .centre = aabb_centre(inside),
                      .half_size = glms_vec3_scale(aabb_size(inside), 0.5f),
                      .has_model = found->glass.triangle_count > 0,
                      .is_single_wall = found->is_single_wall};
    tarn_gpu_share(&shape->shared, key);
    tarn_context_begin(context);
    if (!tarn_volume_build(&shape->tree, &found->surface.mesh, shape->centre) ||
        !upload_hollow(shape, &found->surface) || (shape->has_model && !upload_model(shape, found)))
        tarn_fail(&shape->shared.pool.error, TARN_ERROR_MEMORY, "no memory for a vessel");
    tarn_status status = tarn_gpu_pool_check(&shape->shared.pool);
    tarn_context_end(context);
    if (status) {
        tarn_vessel_release(shape);
        return NULL;
    }
    find_mouth(shape, found, outline);
    indexed_mesh *outside = shape->has_model ? &found->glass : &found->surface.mesh;
    shape->outside = *outside;
    shape->bounds = tarn_mesh_bounds(outside);
    *outside = (indexed_mesh){0};
    return shape;
}

vessel *tarn_vessel_of_shape(tarn_context *context, const tarn_bottle_params *params)
{
    const float size[] = {(float)params->shape, params->radius, params->height};
    uint64_t key = tarn_gpu_hash(tarn_gpu_hash(0, "shape", sizeof "shape"), size, sizeof size);
    vessel *shape = (vessel *)tarn_gpu_acquire(context, key);
    if (shape)
        return shape;
    hollow found = {.is_single_wall = true, .up = DIRECTION_PLUS_Y};
    profile outline = tarn_shape_profile(params, 1);
    if (tarn_shape_mesh(params, &found.surface.mesh)) {
        found.surface.wall_count = found.surface.mesh.triangle_count;
        shape = build(context, &found, &outline, key);
    } else {
        tarn_fail(tarn_gpu_error(context), TARN_ERROR_MEMORY, "no memory for a vessel");
    }
    tarn_hollow_free(&found);
    return shape;
}

vessel *tarn_vessel_of_mesh(tarn_context *context, mesh_arrays arrays)
{
    if (tarn_mesh_check(arrays, TARN_BOTTLE_MAX_TRIANGLES, tarn_gpu_error(context)))
        return NULL;
    uint64_t key = tarn_gpu_hash(0, "mesh", sizeof "mesh");
    for (int i = 0; i < 3 * arrays.triangle_count; i++)
        key = tarn_gpu_hash(key, arrays.positions + 3 * (size_t)arrays.indices[i], sizeof(vec3s));
    vessel *shape = (vessel *)tarn_gpu_acquire(context, key);
    if (shape)
        return shape;
    hollow found;
    if (!tarn_hollow_find(arrays, &found, tarn_gpu_error(context)))
        shape = build(context, &found, NULL, key);
    tarn_hollow_free(&found);
    return shape;
}

void tarn_vessel_release(vessel *shape)
{
    if (!shape || !tarn_gpu_release(&shape->shared))
        return;
    tarn_volume_free(&shape->tree);
    tarn_mesh_free(&shape->outside);
    free(shape);
}
