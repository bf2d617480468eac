#include "geometry/mesh/voxels.h"

#include "core/numeric.h"

#include <stdlib.h>

#define NODE_COUNT 150000.0f /* about */
#define MIN_CELLS_PER_SIDE 4
#define MAX_CELLS_PER_SIDE 256
#define MAX_AREA 1e7     /* in faces of cells */
#define SEAL_WIDTH 0.33f /* cells */
#define FIN_HEIGHT 0.15f /* cells */
#define OVERLAP 1e-4     /* cells, so that no grid line slips between two triangles */

bool tarn_voxels_create(aabb bounds, double area, voxel_grid *out)
{
    /* In cells. It keeps nodes off the planes of symmetry that modelled faces lie in. */
    static const float JITTER[] = {0.0071f, 0.0037f, 0.0113f};
    vec3s size = aabb_size(bounds);
    float cell =
        fmaxf(cbrtf(size.x * size.y * size.z / NODE_COUNT),
              fmaxf(glms_vec3_max(size) / MAX_CELLS_PER_SIDE, (float)sqrt(area / MAX_AREA)));
    *out = (voxel_grid){.node_count = 1};
    for (int axis = 0; axis < 3; axis++) {
        int cells = max_int((int)lroundf(size.raw[axis] / cell), MIN_CELLS_PER_SIDE);
        out->cell_size.raw[axis] = size.raw[axis] / (float)cells;
        out->origin.raw[axis] =
            bounds.min.raw[axis] - (0.5f + JITTER[axis]) * out->cell_size.raw[axis];
        out->counts[axis] = cells + 2;
        out->strides[axis] = out->node_count;
        out->node_count *= out->counts[axis];
    }
    out->blocked = calloc((size_t)out->node_count, 1);
    out->crossings = calloc((size_t)out->node_count, sizeof *out->crossings);
    return out->blocked && out->crossings;
}

void tarn_voxels_free(voxel_grid *grid)
{
    free(grid->blocked);
    free(grid->crossings);
    *grid = (voxel_grid){0};
}

static void record_crossing(voxel_grid *grid, int node, int direction, edge_crossing crossing)
{
    edge_crossing *first = &grid->crossings[node][direction];
    if (!voxel_is_blocked(grid, node, direction) || crossing.distance < first->distance)
        *first = crossing;
    grid->blocked[node] |= (uint8_t)(1 << direction);
}

/* A point in cells, with the grid lines along its depth. */
typedef struct raster_point {
    double row, column, depth;
} raster_point;

/* The two ends of a triangle's intersection with a row. */
static void find_span(const raster_point corners[3], int row, raster_point span[2])
{
    span[0] = (raster_point){.column = INFINITY};
    span[1] = (raster_point){.column = -INFINITY};
    for (int k = 0; k < 3; k++) {
        raster_point a = corners[k];
        raster_point b = corners[(k + 1) % 3];
        if ((a.row < row) == (b.row < row))
            continue;
        double fraction = (row - a.row) / (b.row - a.row);
        raster_point point = {row, a.column + fraction * (b.column - a.column),
                              a.depth + fraction * (b.depth - a.depth)};
        span[0] = point.column < span[0].column ? point : span[0];
        span[1] = point.column > span[1].column ? point : span[1];
    }
}

/* Scan-converts a triangle against the grid lines along one axis. It leaves the border alone. */
static void rasterize(voxel_grid *grid, const vec3s cells[3], int axis, int triangle)
{
    int rows = (axis + 1) % 3;
    int columns = (axis + 2) % 3;
    raster_point corners[3];
    for (int k = 0; k < 3; k++)
        corners[k] = (raster_point){cells[k].raw[rows], cells[k].raw[columns], cells[k].raw[axis]};
    vec3s heights = point3(cells[0].raw[rows], cells[1].raw[rows], cells[2].raw[rows]);
    int last_row = min_int((int)glms_vec3_max(heights), grid->counts[rows] - 2);
    for (int row = max_int((int)glms_vec3_min(heights) + 1, 1); row <= last_row; row++) {
        raster_point span[2];
        find_span(corners, row, span);
        int last = min_int((int)(span[1].column + OVERLAP), grid->counts[columns] - 2);
        for (int column = max_int((int)ceil(span[0].column - OVERLAP), 1); column <= last;
             column++) {
            double fraction = (column - span[0].column) / (span[1].column - span[0].column + 1e-12);
            double depth =
                span[0].depth + fmin(fmax(fraction, 0), 1) * (span[1].depth - span[0].depth);
            int layer = clamp_int((int)depth, 0, grid->counts[axis] - 2);
            int node = row * grid->strides[rows] + column * grid->strides[columns] +
                       layer * grid->strides[axis];
            float distance = clamp_float((float)(depth - layer), 0, 1);
            record_crossing(grid, node, 2 * axis, (edge_crossing){distance, triangle});
            record_crossing(grid, node + grid->strides[axis], 2 * axis + 1,
                            (edge_crossing){1 - distance, triangle});
        }
    }
}

static void add_polygon(voxel_grid *grid, const vec3s *cells, int count, int triangle)
{
    for (int k = 2; k < count; k++) {
        for (int axis = 0; axis < 3; axis++)
            rasterize(grid, (const vec3s[]){cells[0], cells[k - 1], cells[k]}, axis, triangle);
    }
}

static vec3s corner_in_cells(const voxel_grid *grid, const indexed_mesh *mesh, int triangle,
                             int corner)
{
    return glms_vec3_div(glms_vec3_sub(mesh_corner(mesh, triangle, corner), grid->origin),
                         grid->cell_size);
}

void tarn_voxels_add_triangle(voxel_grid *grid, const indexed_mesh *mesh, int triangle)
{
    vec3s cells[3];
    for (int k = 0; k < 3; k++)
        cells[k] = corner_in_cells(grid, mesh, triangle, k);
    add_polygon(grid, cells, 3, triangle);
}

/* Between two copies of a segment, moved by `first` and by `second`. */
static void add_strip(voxel_grid *grid, vec3s from, vec3s to, vec3s first, vec3s second,
                      int triangle)
{
    const vec3s corners[] = {glms_vec3_add(from, first), glms_vec3_add(to, first),
                             glms_vec3_add(to, second), glms_vec3_add(from, second)};
    add_polygon(grid, corners, 4, triangle);
}

void tarn_voxels_seal_edge(voxel_grid *grid, const indexed_mesh *mesh, int edge)
{
    vec3s from = corner_in_cells(grid, mesh, edge / 3, edge % 3);
    vec3s to = corner_in_cells(grid, mesh, edge / 3, edge % 3 + 1);
    vec3s normal = triangle_normal(from, to, corner_in_cells(grid, mesh, edge / 3, edge % 3 + 2));
    vec3s along =
        glms_vec3_scale(normalize_or(glms_vec3_sub(to, from), GLMS_VEC3_ZERO), SEAL_WIDTH);
    normal = normalize_or(normal, GLMS_VEC3_ZERO);
    vec3s outward = glms_vec3_cross(along, normal);
    from = glms_vec3_sub(from, along);
    to = glms_vec3_add(to, along);
    add_strip(grid, from, to, glms_vec3_scale(outward, -0.01f), outward, edge / 3);
    /* A neighbour may lie a little above or below the strip, so a fin closes the slit between. */
    add_strip(grid, from, to, glms_vec3_scale(normal, -FIN_HEIGHT),
              glms_vec3_scale(normal, FIN_HEIGHT), edge / 3);
}
