/* Nodes next to the mesh find their nearest point of it exactly, and the rest inherit one from a
 * neighbour, as in the vector distance transform of Danielsson 1980. */
#include "geometry/mesh/sdf.h"

#include "core/numeric.h"
#include "core/random.h"

#include <stdlib.h>

#define MARGIN 2 /* cells */
#define ON_FACE \
    0.85f /* the cosine between a node's direction and a face's normal, if it is over it */

/* Cells. A node that is further from the mesh is on its neighbour's side, which is surer than the
 * pseudonormal at a point that is only nearly the nearest. */
#define SAME_SIDE 1.2f

typedef struct resolution {
    float nodes;      /* about */
    float max_cells;  /* along a side */
    double max_tests; /* of a node against a triangle */
} resolution;

static const resolution FOR_SHADING = {40000, 120, 3e7}, FOR_COLLISIONS = {400000, 250, 3e8};

typedef struct closest_point {
    vec3s point, normal;
    vec3s
        outward; /* gives the sign: at a crease it is a pseudonormal, between those of the faces */
    float squared; /* distance */
} closest_point;

typedef struct node_grid {
    closest_point *all;
    int counts[3];
    vec3s origin;
    float cell;
    int total;
} node_grid;

static vec3s node_position(const node_grid *nodes, int x, int y, int z)
{
    return glms_vec3_muladds(point3((float)x, (float)y, (float)z), nodes->cell, nodes->origin);
}

static closest_point *node_at(const node_grid *nodes, int x, int y, int z)
{
    return &nodes->all[(z * nodes->counts[1] + y) * nodes->counts[0] + x];
}

/* The nodes of the cells that a triangle's bounding box touches. Returns their number. */
static int nodes_around(const node_grid *nodes, const shaded_vertex corners[3], int low[3],
                        int high[3])
{
    int count = 1;
    for (int axis = 0; axis < 3; axis++) {
        vec3s along = point3(corners[0].position.raw[axis], corners[1].position.raw[axis],
                             corners[2].position.raw[axis]);
        along = glms_vec3_divs(glms_vec3_subs(along, nodes->origin.raw[axis]), nodes->cell);
        low[axis] = max_int((int)glms_vec3_min(along), 0);
        high[axis] = min_int((int)glms_vec3_max(along) + 1, nodes->counts[axis] - 1);
        count *= high[axis] - low[axis] + 1;
    }
    return count;
}

/* The part of `offset` that is perpendicular to the face or the edge that the point is on. The rest
 * would give the wrong sign to a node that is off to one side of the point. */
static vec3s pseudonormal(mat3s points, vec3s facing, vec3s weights, vec3s offset)
{
    int touched[3];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        if (weights.raw[i] > 1e-5f)
            touched[count++] = i;
    }
    if (count == 3)
        return glms_vec3_scale(facing, glms_vec3_dot(offset, facing));
    if (count < 2)
        return offset;
    vec3s edge =
        normalize_or(glms_vec3_sub(points.col[touched[1]], points.col[touched[0]]), GLMS_VEC3_ZERO);
    return vector_reject(offset, edge);
}

static void seed_from_triangle(const node_grid *nodes, const shaded_vertex corners[3],
                               const int low[3], const int high[3])
{
    mat3s points;
    mat3s normals;
    mat3s offsets;
    for (int i = 0; i < 3; i++) {
        points.col[i] = glms_vec3(corners[i].position);
        normals.col[i] = glms_vec3(corners[i].normal);
        offsets.col[i] = glms_vec3(corners[i].offset);
    }
    vec3s facing =
        normalize_or(triangle_normal(points.col[0], points.col[1], points.col[2]), GLMS_VEC3_ZERO);
    for (int z = low[2]; z <= high[2]; z++) {
        for (int y = low[1]; y <= high[1]; y++) {
            for (int x = low[0]; x <= high[0]; x++) {
                closest_point *node = node_at(nodes, x, y, z);
                vec3s place = node_position(nodes, x, y, z);
                float off_plane =
                    square(glms_vec3_dot(glms_vec3_sub(place, points.col[0]), facing));
                if (off_plane > node->squared || off_plane > 3 * square(nodes->cell))
                    continue;
                vec3s weights = tarn_closest_barycentrics(points.col, facing, place);
                vec3s point = glms_mat3_mulv(points, weights);
                float squared = glms_vec3_distance2(point, place);
                if (squared < node->squared)
                    *node = (closest_point){
                        point, glms_mat3_mulv(normals, weights),
                        pseudonormal(points, facing, weights, glms_mat3_mulv(offsets, weights)),
                        squared};
            }
        }
    }
}

static float area_of(const shaded_vertex corners[3])
{
    return glms_vec3_norm(triangle_normal(glms_vec3(corners[0].position),
                                          glms_vec3(corners[1].position),
                                          glms_vec3(corners[2].position))) /
           2;
}

/* Long slivers cost many tests for little area. If there are too many tests, each triangle gets its
 * area's fraction of them, and one that needs more takes part with that probability. Returns
 * whether all took part. */
static bool seed_from_mesh(const node_grid *nodes, const shaded_mesh *mesh, double max_tests)
{
    int low[3];
    int high[3];
    double tests = 0;
    double area = 0;
    for (int i = 0; i < mesh->count; i += 3) {
        tests += nodes_around(nodes, mesh->corners + i, low, high);
        area += area_of(mesh->corners + i);
    }
    random_stream random = random_start(0, 0);
    for (int i = 0; i < mesh->count; i += 3) {
        int needed = nodes_around(nodes, mesh->corners + i, low, high);
        if (tests <= max_tests || random_between(&random, 0, (float)needed) <
                                      max_tests * area_of(mesh->corners + i) / area)
            seed_from_triangle(nodes, mesh->corners + i, low, high);
    }
    return tests <= max_tests;
}

/* `direction` is 1 or -1. `is_sealed` says that the seeds leave no gap in the surface. */
static void sweep(const node_grid *nodes, int direction, bool is_sealed)
{
    const int *counts = nodes->counts;
    const int strides[] = {1, counts[0], counts[0] * counts[1]};
    int total = nodes->total;
    for (int index = direction > 0 ? 0 : total - 1; index >= 0 && index < total;
         index += direction) {
        const int at[] = {index % counts[0], index / strides[1] % counts[1], index / strides[2]};
        vec3s place = node_position(nodes, at[0], at[1], at[2]);
        for (int axis = 0; axis < 3; axis++) {
            if (at[axis] == (direction > 0 ? 0 : counts[axis] - 1))
                continue;
            const closest_point *other = &nodes->all[index - direction * strides[axis]];
            float squared =
                other->squared < INFINITY ? glms_vec3_distance2(other->point, place) : INFINITY;
            if (!(squared < nodes->all[index].squared))
                continue;
            vec3s offset = glms_vec3_sub(place, other->point);
            vec3s outward = other->outward;
            if (is_sealed && squared > square(SAME_SIDE * nodes->cell)) {
                vec3s others = offset;
                others.raw[axis] -= (float)direction * nodes->cell;
                outward = glms_vec3_scale(offset, glm_signf(glms_vec3_dot(others, outward)));
            }
            nodes->all[index] = (closest_point){other->point, other->normal, outward, squared};
        }
    }
}

/* At a crease the normal jumps from one node to the next, which draws the grid's stairs into what
 * is refracted. A binomial filter along each axis rounds the crease. */
static void blur_normals(const node_grid *nodes)
{
    const int *counts = nodes->counts;
    for (int axis = 0, stride = 1; axis < 3; stride *= counts[axis++]) {
        for (int first = 0; first < nodes->total; first++) {
            if (first / stride % counts[axis] != 0)
                continue;
            closest_point *node = &nodes->all[first];
            vec3s before = node->normal;
            for (int i = 1; i < counts[axis]; i++, node += stride) {
                vec3s sum = glms_vec3_center(before, node[stride].normal);
                before = node->normal;
                node->normal = glms_vec3_center(before, sum);
            }
        }
    }
}

/* Distances are in cells, so that half floats hold them at any scale. */
static void pack_atlas(const node_grid *nodes, float (*texels)[4], int width)
{
    const int *counts = nodes->counts;
    for (int z = 0; z < counts[2]; z++) {
        for (int i = 0; i < counts[0] * counts[1]; i++) {
            int x = i % counts[0];
            int y = i / counts[0];
            const closest_point *node = node_at(nodes, x, y, z);
            vec3s normal = normalize_or(node->normal, GLMS_YUP);
            float side = glms_vec3_dot(glms_vec3_sub(node_position(nodes, x, y, z), node->point),
                                       node->outward);
            vec4s texel = glms_vec4(normal, copysignf(sqrtf(node->squared), side) / nodes->cell);
            memcpy(texels[(z / SDF_SLICES_PER_ROW * counts[1] + y) * width +
                          z % SDF_SLICES_PER_ROW * counts[0] + x],
                   texel.raw, sizeof *texels);
        }
    }
}

/* Its nodes are for the caller to free, and NULL if there was no memory. */
static node_grid find_closest_points(const shaded_mesh *mesh, vec3s half_size, resolution detail,
                                     sdf_grid *grid)
{
    node_grid nodes = {.cell =
                           2 * fmaxf(cbrtf(half_size.x * half_size.y * half_size.z / detail.nodes),
                                     glms_vec3_max(half_size) / detail.max_cells),
                       .total = 1};
    grid->cell_size = nodes.cell;
    for (int axis = 0; axis < 3; axis++) {
        nodes.counts[axis] = (int)(2 * half_size.raw[axis] / nodes.cell) + 2 + 2 * MARGIN;
        grid->counts.raw[axis] = (float)nodes.counts[axis];
        nodes.total *= nodes.counts[axis];
    }
    grid->origin = nodes.origin = glms_vec3_scale(glms_vec3_subs(grid->counts, 1), -nodes.cell / 2);
    nodes.all = calloc((size_t)nodes.total, sizeof *nodes.all);
    if (!nodes.all)
        return nodes;
    for (int i = 0; i < nodes.total; i++)
        nodes.all[i].squared = INFINITY;
    bool is_sealed = seed_from_mesh(&nodes, mesh, detail.max_tests);
    for (int pass = 0; pass < 3; pass++)
        sweep(&nodes, pass % 2 ? -1 : 1, is_sealed);
    return nodes;
}

sdf_atlas tarn_sdf_build(const shaded_mesh *mesh, vec3s half_size)
{
    sdf_atlas atlas = {0};
    node_grid nodes = find_closest_points(mesh, half_size, FOR_SHADING, &atlas.grid);
    atlas.width = SDF_SLICES_PER_ROW * nodes.counts[0];
    atlas.height = divide_up(nodes.counts[2], SDF_SLICES_PER_ROW) * nodes.counts[1];
    if (!nodes.all)
        return atlas;
    atlas.texels = calloc((size_t)atlas.width * (size_t)atlas.height, sizeof *atlas.texels);
    if (atlas.texels) {
        if (mesh->has_creases)
            blur_normals(&nodes);
        pack_atlas(&nodes, atlas.texels, atlas.width);
    }
    free(nodes.all);
    return atlas;
}

/* An inherited point is not quite the nearest, so over a face the normal is the better direction.
 */
static vec4s plane_of(const closest_point *node, vec3s place, float cell)
{
    vec3s offset = glms_vec3_sub(place, node->point);
    vec3s normal = normalize_or(node->normal, GLMS_YUP);
    vec3s direction = node->squared > square(1e-3f * cell) ? glms_vec3_normalize(offset) : normal;
    float cosine = glms_vec3_dot(direction, normal);
    if (fabsf(cosine) > ON_FACE)
        direction = glms_vec3_scale(normal, copysignf(1, cosine));
    return glms_vec4_scale(glms_vec4(direction, glms_vec3_dot(offset, direction) / cell),
                           glms_vec3_dot(offset, node->outward) < 0 ? -1 : 1);
}

sdf_planes tarn_sdf_planes(const shaded_mesh *mesh, vec3s half_size)
{
    sdf_planes planes = {0};
    node_grid nodes = find_closest_points(mesh, half_size, FOR_COLLISIONS, &planes.grid);
    const int *counts = nodes.counts;
    planes.count = nodes.total;
    planes.nodes = nodes.all ? calloc((size_t)nodes.total, sizeof *planes.nodes) : NULL;
    for (int i = 0; planes.nodes && i < nodes.total; i++) {
        vec3s place = node_position(&nodes, i % counts[0], i / counts[0] % counts[1],
                                    i / counts[0] / counts[1]);
        memcpy(planes.nodes[i], plane_of(&nodes.all[i], place, nodes.cell).raw,
               sizeof *planes.nodes);
    }
    free(nodes.all);
    return planes;
}
