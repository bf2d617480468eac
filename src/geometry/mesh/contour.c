/* Dual contouring (Ju, Losasso, Schaefer and Warren 2002): a quad across each grid edge that leaves
 * the set, and a vertex in each cell around such an edge, where the crossings' planes meet. */
#include "geometry/mesh/contour.h"

#include <stdlib.h>

/* Of the pull toward the crossings' mean, where the planes are parallel. */
#define STIFFNESS 0.02f

typedef struct hermite_sample {
    vec3s point, face_normal, smooth_normal;
    bool is_wall;
} hermite_sample;

/* The quadratic error function of a cell's planes, in cells from its lowest node. */
typedef struct cell_qef {
    mat3s normals; /* the sum of n nᵀ */
    vec3s offsets; /* the sum of n (n · p) */
    vec3s points;
    float count;
    int node;
} cell_qef;

typedef struct contouring {
    const voxel_grid *grid;
    const uint8_t *inside;
    const shaded_mesh *source;
    int source_walls;
    int *vertices; /* of each cell, plus one */
    cell_qef *qefs;
} contouring;

static bool leaves_set(const contouring *job, int node, int direction)
{
    return job->inside[node] && !job->inside[voxel_neighbor(job->grid, node, direction)];
}

/* An edge that no triangle blocks passes through an opening, and is cut in the middle. */
static hermite_sample sample_edge(const contouring *job, int node, int direction)
{
    const voxel_grid *grid = job->grid;
    vec3s outward = direction_vector(direction);
    vec3s edge = glms_vec3_mul(outward, grid->cell_size);
    if (!voxel_is_blocked(grid, node, direction))
        return (hermite_sample){glms_vec3_muladds(edge, 0.5f, voxel_position(grid, node)), outward,
                                outward, false};

    edge_crossing crossing = grid->crossings[node][direction];
    vec3s point = glms_vec3_muladds(edge, crossing.distance, voxel_position(grid, node));
    mat3s corners;
    mat3s normals;
    for (int k = 0; k < 3; k++) {
        const shaded_vertex *vertex = &job->source->corners[3 * crossing.triangle + k];
        corners.col[k] = glms_vec3(vertex->position);
        normals.col[k] = glms_vec3(vertex->normal);
    }
    vec3s face =
        normalize_or(triangle_normal(corners.col[0], corners.col[1], corners.col[2]), outward);
    vec3s smooth = glms_mat3_mulv(normals, tarn_closest_barycentrics(corners.col, face, point));
    float side = glms_vec3_dot(face, outward) < 0 ? -1 : 1;
    return (hermite_sample){point, face, glms_vec3_scale(normalize_or(smooth, face), side),
                            crossing.triangle < job->source_walls};
}

/* Adds the sample's plane to a cell, and returns the cell's vertex. */
static int add_plane(const contouring *job, int cell, const hermite_sample *sample,
                     indexed_mesh *mesh)
{
    const voxel_grid *grid = job->grid;
    if (!job->vertices[cell])
        job->vertices[cell] = ++mesh->point_count;
    cell_qef *qef = &job->qefs[job->vertices[cell] - 1];
    vec3s point =
        glms_vec3_div(glms_vec3_sub(sample->point, voxel_position(grid, cell)), grid->cell_size);
    vec3s normal = normalize_or(glms_vec3_mul(sample->face_normal, grid->cell_size), GLMS_YUP);
    for (int k = 0; k < 3; k++)
        qef->normals.col[k] = glms_vec3_muladds(normal, normal.raw[k], qef->normals.col[k]);
    qef->offsets = glms_vec3_muladds(normal, glms_vec3_dot(normal, point), qef->offsets);
    qef->points = glms_vec3_add(qef->points, point);
    qef->count++;
    qef->node = cell;
    return job->vertices[cell] - 1;
}

static void add_quad(const contouring *job, int node, int direction, const hermite_sample *sample,
                     contour *out)
{
    int axis = direction / 2;
    int lowest = direction % 2 ? voxel_neighbor(job->grid, node, direction) : node;
    int across = job->grid->strides[(axis + 1 + direction % 2) % 3];
    int along = job->grid->strides[(axis + 2 - direction % 2) % 3];
    const int cells[] = {lowest, lowest - across, lowest - across - along, lowest - along};
    int quad[4];
    for (int k = 0; k < 4; k++)
        quad[k] = add_plane(job, cells[k], sample, &out->mesh);
    for (int k = 1; k < 3; k++) {
        out->normals[out->mesh.triangle_count] = sample->smooth_normal;
        mesh_add_triangle(&out->mesh, quad[0], quad[k], quad[k + 1]);
    }
}

static void add_quads(const contouring *job, bool of_walls, contour *out)
{
    for (int node = 0; node < job->grid->node_count; node++) {
        for (int direction = 0; direction < GRID_DIRECTIONS; direction++) {
            if (!leaves_set(job, node, direction))
                continue;
            hermite_sample sample = sample_edge(job, node, direction);
            if (sample.is_wall == of_walls)
                add_quad(job, node, direction, &sample, out);
        }
    }
}

static vec3s solve_qef(const voxel_grid *grid, const cell_qef *qef)
{
    mat3s matrix = qef->normals;
    for (int k = 0; k < 3; k++)
        matrix.raw[k][k] += STIFFNESS * qef->count;
    vec3s point = glms_mat3_mulv(glms_mat3_inv(matrix),
                                 glms_vec3_muladds(qef->points, STIFFNESS, qef->offsets));
    return glms_vec3_muladd(glms_vec3_clamp(point, 0, 1), grid->cell_size,
                            voxel_position(grid, qef->node));
}

bool tarn_contour_build(const voxel_grid *grid, const uint8_t *inside, const shaded_mesh *source,
                        int source_walls, contour *out)
{
    contouring job = {grid, inside, source, source_walls, NULL, NULL};
    int quads = 0;
    for (int i = 0; i < grid->node_count * GRID_DIRECTIONS; i++)
        quads += leaves_set(&job, i / GRID_DIRECTIONS, i % GRID_DIRECTIONS);
    /* At least three quads meet at a vertex. */
    int max_vertices = 4 * quads / 3 + 1;
    job.vertices = calloc((size_t)grid->node_count, sizeof *job.vertices);
    job.qefs = calloc((size_t)max_vertices, sizeof *job.qefs);
    *out = (contour){.normals = calloc(2 * (size_t)quads + 1, sizeof *out->normals)};
    bool ok = job.vertices && job.qefs && out->normals &&
              tarn_mesh_reserve(&out->mesh, max_vertices, 2 * quads);
    if (ok) {
        add_quads(&job, true, out);
        out->wall_count = out->mesh.triangle_count;
        add_quads(&job, false, out);
        for (int i = 0; i < out->mesh.point_count; i++)
            out->mesh.points[i] = solve_qef(grid, &job.qefs[i]);
    }
    free(job.vertices);
    free(job.qefs);
    return ok;
}
