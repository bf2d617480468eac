#include "geometry/mesh/shells.h"

#include "core/numeric.h"
#include "geometry/mesh/grouping.h"

static bool ascends(const indexed_mesh *mesh, int edge)
{
    return edge_end(mesh, edge, 0) < edge_end(mesh, edge, 1);
}

/* Gives each edge its kind, and its twin in the neighbouring triangle: -1 unless two faces meet. */
static void pair_edges(const indexed_mesh *mesh, keyed_item *edges, int *twins, uint8_t *kinds)
{
    int count = 3 * mesh->triangle_count;
    for (int i = 0; i < count; i++)
        edges[i] = (keyed_item){
            {edge_end(mesh, i, !ascends(mesh, i)), edge_end(mesh, i, ascends(mesh, i))}, i};
    sort_by_key(edges, count);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_keys(&edges[first], &edges[end]) == 0)
            end++;
        int faces = end - first;
        for (int i = first; i < end; i++) {
            twins[edges[i].index] = faces == 2 ? edges[first + end - 1 - i].index : -1;
            kinds[edges[i].index] = faces == 1  ? EDGE_BOUNDARY
                                    : faces % 2 ? EDGE_JUNCTION
                                                : EDGE_CLOSED;
        }
    }
}

typedef struct shell_walk {
    int *twins;
    int *
        signs; /* of each triangle: 0 until it is visited, and -1 if it opposes its shell's first */
    int *queue;
} shell_walk;

/* Breadth first. Leaves the shell's triangles in the queue, and returns their number. */
static int walk_shell(const indexed_mesh *mesh, const shell_walk *walk, int first)
{
    int count = 0;
    walk->queue[count++] = first;
    walk->signs[first] = 1;
    for (int next = 0; next < count; next++) {
        int triangle = walk->queue[next];
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            int twin = walk->twins[edge];
            if (twin < 0 || walk->signs[twin / 3])
                continue;
            bool agrees = ascends(mesh, edge) != ascends(mesh, twin);
            walk->signs[twin / 3] = agrees ? walk->signs[triangle] : -walk->signs[triangle];
            walk->queue[count++] = twin / 3;
        }
    }
    return count;
}

/* An open shell's volume is that of its cone from `apex`, so it ends up facing away from there. */
static mesh_shell orient_shell(indexed_mesh *mesh, const shell_walk *walk, int count, vec3s apex,
                               uint8_t *kinds)
{
    mesh_shell shell = {.bounds = AABB_EMPTY, .open_bounds = AABB_EMPTY};
    for (int i = 0; i < count; i++) {
        int triangle = walk->queue[i];
        vec3s normal = mesh_normal(mesh, triangle);
        shell.area += glms_vec3_norm(normal) / 2;
        shell.volume += walk->signs[triangle] / 6.0 *
                        glms_vec3_dot(normal, glms_vec3_sub(mesh_corner(mesh, triangle, 0), apex));
        for (int k = 0; k < 3; k++) {
            shell.bounds = aabb_grow(shell.bounds, mesh_corner(mesh, triangle, k));
            if (kinds[3 * triangle + k] != EDGE_CLOSED) {
                shell.open_bounds = aabb_grow(shell.open_bounds, mesh_corner(mesh, triangle, k));
                shell.open_edges++;
            }
        }
    }
    int flipped = 0;
    for (int i = 0; i < count; i++) {
        ptrdiff_t triangle = walk->queue[i];
        if ((walk->signs[triangle] < 0) != (shell.volume < 0)) {
            SWAP(int, mesh->triangles[triangle][1], mesh->triangles[triangle][2]);
            SWAP(uint8_t, kinds[3 * triangle], kinds[3 * triangle + 2]);
            flipped++;
        }
    }
    shell.volume = fabs(shell.volume);
    shell.was_inward = 2 * flipped > count;
    return shell;
}

bool tarn_shells_find(indexed_mesh *mesh, mesh_shells *out)
{
    size_t count = (size_t)mesh->triangle_count;
    *out = (mesh_shells){.all = calloc(count, sizeof *out->all),
                         .of_triangle = calloc(count, sizeof(int)),
                         .edge_kinds = calloc(count, 3)};
    shell_walk walk = {calloc(3 * count, sizeof(int)), calloc(count, sizeof(int)),
                       calloc(count, sizeof(int))};
    keyed_item *edges = calloc(3 * count, sizeof *edges);
    bool ok = out->all && out->of_triangle && out->edge_kinds && walk.twins && walk.signs &&
              walk.queue && edges;
    if (ok)
        pair_edges(mesh, edges, walk.twins, out->edge_kinds);
    vec3s centre = aabb_centre(tarn_mesh_bounds(mesh));
    for (int first = 0; ok && first < mesh->triangle_count; first++) {
        if (walk.signs[first])
            continue;
        int size = walk_shell(mesh, &walk, first);
        for (int i = 0; i < size; i++)
            out->of_triangle[walk.queue[i]] = out->count;
        out->all[out->count++] = orient_shell(mesh, &walk, size, centre, out->edge_kinds);
    }
    free(edges);
    free(walk.twins);
    free(walk.signs);
    free(walk.queue);
    return ok;
}

void tarn_shells_free(mesh_shells *shells)
{
    free(shells->all);
    free(shells->of_triangle);
    free(shells->edge_kinds);
    *shells = (mesh_shells){0};
}
