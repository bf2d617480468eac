#include "renderer/meshes/clusters.h"

#include "core/error.h"

#include <stdlib.h>

#define MAX_EDGE_PIXELS 20.0f /* pixels, that a coarser level may have */
#define PLANES 5              /* of the frustum: a reflection's far one is of no use */

void clusters_allocate(clustered_mesh *mesh, gpu_pool *pool, int count)
{
    mesh->clusters = calloc((size_t)count + 1, sizeof *mesh->clusters);
    mesh->chosen = calloc((size_t)count + 1, sizeof *mesh->chosen);
    mesh->count = mesh->clusters && mesh->chosen ? count : 0;
    if (mesh->count != count)
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for %d parts of a mesh", count);
}

void clusters_free(clustered_mesh *mesh)
{
    free(mesh->clusters);
    free(mesh->chosen);
    *mesh = (clustered_mesh){0};
}

/* The greatest value of the plane's function in the box. */
static float max_plane_distance(vec4s plane, const aabb *box)
{
    float sum = plane.w;
    for (int axis = 0; axis < 3; axis++)
        sum += plane.raw[axis] * (plane.raw[axis] > 0 ? box->max : box->min).raw[axis];
    return sum;
}

static bool overlaps(const aabb *a, const aabb *b)
{
    for (int axis = 0; axis < 3; axis++) {
        if (a->min.raw[axis] > b->max.raw[axis] || a->max.raw[axis] < b->min.raw[axis])
            return false;
    }
    return true;
}

static bool is_inside(const vec4s planes[PLANES], const aabb *box)
{
    for (int i = 0; i < PLANES; i++) {
        if (max_plane_distance(planes[i], box) < 0)
            return false;
    }
    return true;
}

/* The planes are sums of the matrix's rows (Gribb and Hartmann 2001). */
int clusters_cull(const clustered_mesh *mesh, const cluster_view *view)
{
    mat4s rows = glms_mat4_transpose(view->to_clip);
    vec4s planes[PLANES];
    for (int i = 0; i < PLANES; i++)
        planes[i] = glms_vec4_muladds(rows.col[i / 2], i % 2 ? -1 : 1, rows.col[3]);
    float focal_length = glms_vec3_norm(glms_vec3(rows.col[1])) * view->height / 2;
    vec4s nearness = glms_vec4_negate(rows.col[3]);

    int count = 0;
    for (const cluster *part = mesh->clusters; part < mesh->clusters + mesh->count; part++) {
        if (!is_inside(planes, &part->box) && !overlaps(&part->box, &view->unknown))
            continue;
        int level = 0;
        while (level + 1 < DETAIL_LEVELS && part->levels[level + 1].count > 0 &&
               (float)(2 << level) * part->edge * focal_length <
                   -MAX_EDGE_PIXELS * max_plane_distance(nearness, &part->box))
            level++;
        gpu_range range = part->levels[level];
        if (count > 0 &&
            mesh->chosen[count - 1].first + mesh->chosen[count - 1].count == range.first)
            mesh->chosen[count - 1].count += range.count;
        else
            mesh->chosen[count++] = range;
    }
    return count;
}

void clusters_draw(const clustered_mesh *mesh, const cluster_view *view, mat4s model, gpu_draw draw)
{
    draw.mesh = &mesh->whole;
    if (view) {
        cluster_view own = *view;
        own.to_clip = glms_mat4_mul(view->to_clip, model);
        draw.ranges = mesh->chosen;
        draw.range_count = clusters_cull(mesh, &own);
    }
    if (view ? draw.range_count > 0 : mesh->count > 0)
        tarn_gpu_draw(&draw);
}
