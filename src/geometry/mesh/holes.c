#include "geometry/mesh/holes.h"

#include "geometry/mesh/grouping.h"

/* Stored at the root of the loop's points. */
typedef struct boundary_loop {
    aabb bounds;
    vec3s centroid;
    float length;
    int hub; /* the point at the centre of its cap, or 0 until there is one */
} boundary_loop;

static void find_loops(const indexed_mesh *mesh, const uint8_t *kinds, int *parents,
                       boundary_loop *loops)
{
    for (int i = 0; i < mesh->point_count; i++) {
        parents[i] = i;
        loops[i].bounds = AABB_EMPTY;
    }
    for (int edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        if (kinds[edge] != EDGE_BOUNDARY)
            continue;
        int root = find_root(parents, edge_end(mesh, edge, 0));
        parents[find_root(parents, edge_end(mesh, edge, 1))] = root;
    }
    for (int edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        if (kinds[edge] != EDGE_BOUNDARY)
            continue;
        boundary_loop *loop = &loops[find_root(parents, edge_end(mesh, edge, 0))];
        vec3s from = mesh->points[edge_end(mesh, edge, 0)];
        vec3s to = mesh->points[edge_end(mesh, edge, 1)];
        float length = glms_vec3_distance(from, to) + 1e-30f;
        loop->bounds = aabb_grow(aabb_grow(loop->bounds, from), to);
        loop->length += length;
        loop->centroid =
            glms_vec3_lerp(loop->centroid, glms_vec3_center(from, to), length / loop->length);
    }
}

/* A loop as large as its shell is the outline of a loose piece, and not a hole. */
static bool is_hole(const boundary_loop *loop, const mesh_shell *shell, float max_width)
{
    return aabb_width(loop->bounds) <= max_width &&
           glms_vec3_norm(aabb_size(loop->bounds)) <
               0.99f * glms_vec3_norm(aabb_size(shell->bounds));
}

static void add_caps(indexed_mesh *mesh, mesh_shells *shells, int *parents, boundary_loop *loops,
                     float max_width)
{
    for (int edge = 0, count = 3 * mesh->triangle_count; edge < count; edge++) {
        int shell = shells->of_triangle[edge / 3];
        boundary_loop *loop = &loops[find_root(parents, edge_end(mesh, edge, 0))];
        if (shells->edge_kinds[edge] != EDGE_BOUNDARY ||
            !is_hole(loop, &shells->all[shell], max_width))
            continue;
        if (!loop->hub) {
            loop->hub = mesh->point_count++;
            mesh->points[loop->hub] = loop->centroid;
        }
        shells->of_triangle[mesh->triangle_count] = shell;
        shells->all[shell].open_edges--;
        mesh_add_triangle(mesh, edge_end(mesh, edge, 1), edge_end(mesh, edge, 0), loop->hub);
    }
}

bool tarn_cap_holes(indexed_mesh *mesh, mesh_shells *shells, float max_width)
{
    int boundary_edges = 0;
    for (int edge = 0; edge < 3 * mesh->triangle_count; edge++)
        boundary_edges += shells->edge_kinds[edge] == EDGE_BOUNDARY;
    if (boundary_edges == 0)
        return true;

    int *of_triangle =
        realloc(shells->of_triangle, (size_t)(mesh->triangle_count + boundary_edges) * sizeof(int));
    if (of_triangle)
        shells->of_triangle = of_triangle;
    int *parents = calloc((size_t)mesh->point_count, sizeof *parents);
    boundary_loop *loops = calloc((size_t)mesh->point_count, sizeof *loops);
    bool ok =
        of_triangle && parents && loops && tarn_mesh_reserve(mesh, boundary_edges, boundary_edges);
    if (ok) {
        find_loops(mesh, shells->edge_kinds, parents, loops);
        add_caps(mesh, shells, parents, loops, max_width);
    }
    free(parents);
    free(loops);
    return ok;
}
