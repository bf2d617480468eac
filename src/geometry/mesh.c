#include "geometry/mesh.h"

#include "core/error.h"
#include "core/numeric.h"

#include <stdlib.h>

#define WELD_TOLERANCE 2e-6f /* of the furthest coordinate: vertices in one such cube are one */
#define MAX_COORDINATE 1000.0f
#define MIN_VOLUME 1e-12

typedef struct sorted_item {
    int32_t key[3];
    int index;
} sorted_item;

static int compare_keys(const sorted_item *a, const sorted_item *b)
{
    for (int i = 0; i < 3; i++) {
        if (a->key[i] != b->key[i])
            return a->key[i] > b->key[i] ? 1 : -1;
    }
    return 0;
}

static int compare_items(const void *a, const void *b)
{
    int order = compare_keys(a, b);
    return order ? order : ((const sorted_item *)a)->index - ((const sorted_item *)b)->index;
}

static tarn_status check_arrays(const float *positions, int vertex_count, const uint32_t *indices,
                                int triangle_count, int max_triangles, tarn_error *error)
{
    if (!positions || !indices || vertex_count < 1 || triangle_count < 1 ||
        triangle_count > max_triangles)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "the mesh has %d vertices and %d triangles; allowed is 4 to %d triangles",
                         positions ? vertex_count : 0, indices ? triangle_count : 0, max_triangles);
    for (int i = 0; i < 3 * triangle_count; i++) {
        if (indices[i] >= (uint32_t)vertex_count)
            return tarn_fail(error, TARN_ERROR_INVALID,
                             "the mesh's triangle %d uses vertex %u, and there are %d", i / 3,
                             indices[i], vertex_count);
        if (first_beyond(positions + 3 * (size_t)indices[i], 3, MAX_COORDINATE) < 3)
            return tarn_fail(error, TARN_ERROR_INVALID,
                             "the mesh's vertex %u is not three numbers from %g to %g m",
                             indices[i], -MAX_COORDINATE, MAX_COORDINATE);
    }
    return TARN_OK;
}

/* Triangles that this leaves with no area are dropped. */
static void weld_vertices(indexed_mesh *mesh, const float *positions, const uint32_t *indices,
                          int count, sorted_item *items)
{
    float furthest = 1e-9f;
    for (int i = 0; i < 3 * count; i++)
        furthest =
            fmaxf(furthest,
                  glms_vec3_max(glms_vec3_abs(vector_load(positions + 3 * (size_t)indices[i]))));
    for (int i = 0; i < 3 * count; i++) {
        items[i].index = i;
        for (size_t axis = 0; axis < 3; axis++)
            items[i].key[axis] = (int32_t)lroundf(positions[3 * (size_t)indices[i] + axis] /
                                                  (WELD_TOLERANCE * furthest));
    }
    qsort(items, 3 * (size_t)count, sizeof *items, compare_items);
    for (const sorted_item *item = items; item < items + 3 * (size_t)count; item++) {
        if (item == items || compare_keys(item - 1, item) != 0)
            mesh->points[mesh->point_count++] =
                vector_load(positions + 3 * (size_t)indices[item->index]);
        mesh->triangles[item->index / 3][item->index % 3] = mesh->point_count - 1;
    }
    for (int i = 0; i < count; i++) {
        const int *corners = mesh->triangles[i];
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
            memmove(mesh->triangles[mesh->triangle_count++], corners, sizeof *mesh->triangles);
    }
}

/* Edge 3 t + k runs from corner k of triangle t to the next. */
static int edge_end(const indexed_mesh *mesh, int edge, int end)
{
    return mesh->triangles[edge / 3][(edge + end) % 3];
}

static bool runs_up(const indexed_mesh *mesh, int edge)
{
    return edge_end(mesh, edge, 0) < edge_end(mesh, edge, 1);
}

/* Gives each edge the other triangle's edge that it lies on, or -1 where more than two meet. */
static tarn_status pair_edges(const indexed_mesh *mesh, sorted_item *edges, int *twins,
                              tarn_error *error)
{
    int count = 3 * mesh->triangle_count;
    for (int i = 0; i < count; i++)
        edges[i] = (sorted_item){
            {edge_end(mesh, i, !runs_up(mesh, i)), edge_end(mesh, i, runs_up(mesh, i))}, i};
    qsort(edges, (size_t)count, sizeof *edges, compare_items);

    int open_count = 0;
    vec3s place = GLMS_VEC3_ZERO_INIT;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_keys(&edges[first], &edges[end]) == 0)
            end++;
        for (int i = first; i < end; i++)
            twins[edges[i].index] = end - first == 2 ? edges[first + end - 1 - i].index : -1;
        if ((end - first) % 2 && open_count++ == 0)
            place = mesh->points[edges[first].key[0]];
    }
    if (open_count == 0)
        return TARN_OK;
    return tarn_fail(
        error, TARN_ERROR_INVALID,
        "the mesh is open: %d edges have a face on one side only, the first at %g %g %g; fill its "
        "holes, the mouth too",
        open_count, place.x, place.y, place.z);
}

/* Marks the triangles of one shell that run against most of it. `sides` starts as 0, and gets 1 or
 * -1. */
static void orient_shell(const indexed_mesh *mesh, const int *twins, int first, int *sides,
                         sorted_item *queue)
{
    int count = 0;
    int majority = 0;
    queue[count++].index = first;
    sides[first] = 1;
    for (int next = 0; next < count; next++) {
        int triangle = queue[next].index;
        majority += sides[triangle];
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            int twin = twins[edge];
            if (twin < 0 || sides[twin / 3])
                continue;
            sides[twin / 3] =
                runs_up(mesh, edge) == runs_up(mesh, twin) ? -sides[triangle] : sides[triangle];
            queue[count++].index = twin / 3;
        }
    }
    for (int i = 0; i < count && majority < 0; i++)
        sides[queue[i].index] *= -1;
}

/* Shells keep their winding relative to each other, so one inside another is still a hollow. */
static tarn_status wind_outward(indexed_mesh *mesh, const int *twins, int *sides,
                                sorted_item *queue, tarn_error *error)
{
    double volume = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        if (!sides[i])
            orient_shell(mesh, twins, i, sides, queue);
        const int *corners = mesh->triangles[i];
        vec3s normal = triangle_normal(mesh->points[corners[0]], mesh->points[corners[1]],
                                       mesh->points[corners[2]]);
        volume += sides[i] / 6.0 *
                  glms_vec3_dot(normal, glms_vec3_sub(mesh->points[corners[0]], mesh->points[0]));
    }
    if (fabs(volume) < MIN_VOLUME)
        return tarn_fail(error, TARN_ERROR_INVALID, "the mesh encloses no volume");
    for (int i = 0; i < mesh->triangle_count; i++) {
        if (sides[i] * volume < 0)
            SWAP(int, mesh->triangles[i][1], mesh->triangles[i][2]);
    }
    return TARN_OK;
}

tarn_status tarn_mesh_import(const float *positions, int vertex_count, const uint32_t *indices,
                             int triangle_count, int max_triangles, indexed_mesh *out,
                             tarn_error *error)
{
    *out = (indexed_mesh){0};
    if (check_arrays(positions, vertex_count, indices, triangle_count, max_triangles, error))
        return TARN_ERROR_INVALID;
    size_t corner_count = 3 * (size_t)triangle_count;
    out->points = calloc(corner_count, sizeof *out->points);
    out->triangles = calloc((size_t)triangle_count, sizeof *out->triangles);
    sorted_item *items = calloc(corner_count, sizeof *items);
    int *twins = calloc(corner_count, sizeof *twins);
    int *sides = calloc((size_t)triangle_count, sizeof *sides);

    tarn_status status;
    if (out->points && out->triangles && items && twins && sides) {
        weld_vertices(out, positions, indices, triangle_count, items);
        status = pair_edges(out, items, twins, error);
        if (!status)
            status = wind_outward(out, twins, sides, items, error);
    } else {
        status = tarn_fail(error, TARN_ERROR_MEMORY, "no memory for %d triangles", triangle_count);
    }
    free(items);
    free(twins);
    free(sides);
    return status;
}

void tarn_mesh_free(indexed_mesh *mesh)
{
    free(mesh->points);
    free(mesh->triangles);
    *mesh = (indexed_mesh){0};
}
