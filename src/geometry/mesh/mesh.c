#include "geometry/mesh/mesh.h"

#include "core/error.h"
#include "core/numeric.h"
#include "geometry/mesh/grouping.h"

#define WELD_TOLERANCE 2e-6f /* of the largest coordinate: vertices in one such cube are one */

tarn_status tarn_mesh_check(mesh_arrays arrays, int max_triangles, tarn_error *error)
{
    if (!arrays.positions || !arrays.indices || arrays.vertex_count < 1 ||
        arrays.triangle_count < 1 || arrays.triangle_count > max_triangles)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "the mesh has %d vertices and %d triangles; allowed is 1 to %d triangles",
                         arrays.positions ? arrays.vertex_count : 0,
                         arrays.indices ? arrays.triangle_count : 0, max_triangles);
    for (int i = 0; i < 3 * arrays.triangle_count; i++) {
        uint32_t index = arrays.indices[i];
        if (index >= (uint32_t)arrays.vertex_count)
            return tarn_fail(error, TARN_ERROR_INVALID,
                             "the mesh's triangle %d uses vertex %u, and there are %d", i / 3,
                             index, arrays.vertex_count);
        if (first_out_of_range(arrays.positions + 3 * (size_t)index, 3, MAX_POSITION) < 3)
            return tarn_fail(error, TARN_ERROR_INVALID,
                             "the mesh's vertex %u is not three numbers from %g to %g", index,
                             -MAX_POSITION, MAX_POSITION);
    }
    return TARN_OK;
}

static vec3s corner_position(mesh_arrays arrays, int corner)
{
    return vector_load(arrays.positions + 3 * (size_t)arrays.indices[corner]);
}

static void weld_vertices(mesh_arrays arrays, keyed_item *items, indexed_mesh *mesh)
{
    int count = 3 * arrays.triangle_count;
    float largest = 1e-9f;
    for (int i = 0; i < count; i++)
        largest = fmaxf(largest, glms_vec3_max(glms_vec3_abs(corner_position(arrays, i))));
    for (int i = 0; i < count; i++) {
        items[i].index = i;
        for (int axis = 0; axis < 3; axis++)
            items[i].key[axis] =
                (int32_t)lroundf(corner_position(arrays, i).raw[axis] / (WELD_TOLERANCE * largest));
    }
    sort_by_key(items, count);
    for (const keyed_item *item = items; item < items + count; item++) {
        if (item == items || compare_keys(item - 1, item) != 0)
            mesh->points[mesh->point_count++] = corner_position(arrays, item->index);
        mesh->triangles[item->index / 3][item->index % 3] = mesh->point_count - 1;
    }
}

/* Of the triangles with the same three points, in any order, the first stays. */
static void drop_degenerate_triangles(indexed_mesh *mesh, int count, keyed_item *items)
{
    for (int i = 0; i < count; i++) {
        const int *corners = mesh->triangles[i];
        int low = min_int(corners[0], min_int(corners[1], corners[2]));
        int high = max_int(corners[0], max_int(corners[1], corners[2]));
        items[i] = (keyed_item){{low, corners[0] + corners[1] + corners[2] - low - high, high}, i};
    }
    sort_by_key(items, count);
    for (const keyed_item *item = items; item < items + count; item++) {
        if (item->key[0] == item->key[1] || item->key[1] == item->key[2] ||
            (item > items && compare_keys(item - 1, item) == 0))
            mesh->triangles[item->index][0] = -1;
    }
    for (int i = 0; i < count; i++) {
        const int *corners = mesh->triangles[i];
        if (corners[0] >= 0)
            mesh_add_triangle(mesh, corners[0], corners[1], corners[2]);
    }
}

bool tarn_mesh_weld(mesh_arrays arrays, indexed_mesh *out)
{
    *out = (indexed_mesh){0};
    keyed_item *items = calloc(3 * (size_t)arrays.triangle_count, sizeof *items);
    bool ok =
        items && tarn_mesh_reserve(out, min_int(arrays.vertex_count, 3 * arrays.triangle_count),
                                   arrays.triangle_count);
    if (ok) {
        weld_vertices(arrays, items, out);
        drop_degenerate_triangles(out, arrays.triangle_count, items);
    }
    free(items);
    return ok;
}

bool tarn_mesh_reserve(indexed_mesh *mesh, int points, int triangles)
{
    void *more_points =
        realloc(mesh->points, (size_t)(mesh->point_count + points) * sizeof *mesh->points);
    if (more_points)
        mesh->points = more_points;
    void *more_triangles = realloc(mesh->triangles, (size_t)(mesh->triangle_count + triangles) *
                                                        sizeof *mesh->triangles);
    if (more_triangles)
        mesh->triangles = more_triangles;
    return more_points && more_triangles;
}

void tarn_mesh_free(indexed_mesh *mesh)
{
    free(mesh->points);
    free(mesh->triangles);
    *mesh = (indexed_mesh){0};
}

aabb tarn_mesh_bounds(const indexed_mesh *mesh)
{
    aabb bounds = AABB_EMPTY;
    for (int i = 0; i < 3 * mesh->triangle_count; i++)
        bounds = aabb_grow(bounds, mesh_corner(mesh, i / 3, i % 3));
    return bounds;
}

double tarn_mesh_area(const indexed_mesh *mesh)
{
    double area = 0;
    for (int i = 0; i < mesh->triangle_count; i++)
        area += glms_vec3_norm(mesh_normal(mesh, i)) / 2;
    return area;
}

float tarn_mesh_raycast(const indexed_mesh *mesh, vec3s start, vec3s direction)
{
    float nearest = INFINITY;
    for (int i = 0; i < mesh->triangle_count; i++) {
        vec3s normal = mesh_normal(mesh, i);
        float along = glms_vec3_dot(glms_vec3_sub(mesh_corner(mesh, i, 0), start), normal) /
                      glms_vec3_dot(direction, normal);
        vec3s hit = glms_vec3_muladds(direction, along, start);
        bool is_inside = along > 0 && along < nearest;
        for (int k = 0; k < 3 && is_inside; k++)
            is_inside = glms_vec3_dot(triangle_normal(mesh_corner(mesh, i, k),
                                                      mesh_corner(mesh, i, k + 1), hit),
                                      normal) >= -1e-4f * glms_vec3_norm2(normal);
        nearest = is_inside ? along : nearest;
    }
    return nearest;
}

vec3s tarn_closest_barycentrics(const vec3s corners[3], vec3s normal, vec3s point)
{
    vec3s weights;
    for (int i = 0; i < 3; i++)
        weights.raw[i] = glms_vec3_dot(
            triangle_normal(corners[(i + 1) % 3], corners[(i + 2) % 3], point), normal);
    float sum = weights.x + weights.y + weights.z;
    if (glms_vec3_min(weights) >= 0 && sum > 0)
        return glms_vec3_divs(weights, sum);

    float minimum = INFINITY;
    for (int i = 0; i < 3; i++) {
        vec3s edge = glms_vec3_sub(corners[(i + 1) % 3], corners[i]);
        float fraction = clamp_float(
            glms_vec3_dot(glms_vec3_sub(point, corners[i]), edge) / glms_vec3_norm2(edge), 0, 1);
        float squared = glms_vec3_distance2(glms_vec3_muladds(edge, fraction, corners[i]), point);
        if (squared < minimum) {
            minimum = squared;
            weights = GLMS_VEC3_ZERO;
            weights.raw[i] = 1 - fraction;
            weights.raw[(i + 1) % 3] = fraction;
        }
    }
    return weights;
}
