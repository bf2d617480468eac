#include "geometry/grid_mesh.h"

#include "core/error.h"
#include "core/numeric.h"
#include "geometry/mesh/mesh.h"

#include <stdlib.h>

/* The grid's vertex that is `step` steps anticlockwise round its edge. */
static uint32_t edge_vertex(const int cells[2], int step)
{
    int half = cells[0] + cells[1];
    int along = step % half;
    int index = min_int(along, cells[0]) + max_int(along - cells[0], 0) * (cells[0] + 1);
    return (uint32_t)(step / half % 2 ? (cells[0] + 1) * (cells[1] + 1) - 1 - index : index);
}

/* The first ring is about as wide as a cell, and the logarithm of the scale is a cubic. */
static float ring_scale(grid_mesh_shape shape, int ring)
{
    float fraction = (float)ring / (float)shape.rings;
    float first = fminf(2 * (float)shape.rings / (float)max_int(shape.cells[0], shape.cells[1]),
                        logf(shape.reach));
    return expf(fraction * first + fraction * fraction * fraction * (logf(shape.reach) - first));
}

void tarn_grid_mesh_fill(grid_mesh_shape shape, float (*vertices)[4], uint32_t (*quads)[6])
{
    const int *cells = shape.cells;
    uint32_t across = (uint32_t)cells[0] + 1;
    uint32_t inner = across * ((uint32_t)cells[1] + 1);
    float spacing = 1 / (float)max_int(cells[0], cells[1]);
    for (uint32_t i = 0; i < inner; i++) {
        uint32_t row = i / across;
        vertices[i][0] = (float)(i % across) / (float)cells[0];
        vertices[i][1] = (float)row / (float)cells[1];
        vertices[i][2] = spacing;
        if (i % across < across - 1 && i + across < inner)
            set_quad(*quads++, i, i + 1, i + across + 1, i + across);
    }
    int round = 2 * (cells[0] + cells[1]);
    for (int i = 0; i < shape.rings * round; i++) {
        int ring = i / round;
        float scale = ring_scale(shape, ring + 1);
        uint32_t own = inner + (uint32_t)i;
        uint32_t next = inner + (uint32_t)(ring * round + (i + 1) % round);
        for (int axis = 0; axis < 2; axis++)
            vertices[own][axis] = 0.5f + scale * (vertices[edge_vertex(cells, i)][axis] - 0.5f);
        vertices[own][2] = fmaxf(scale * spacing, (scale - ring_scale(shape, ring)) / 2);
        set_quad(*quads++, own, next, ring ? next - (uint32_t)round : edge_vertex(cells, i + 1),
                 ring ? own - (uint32_t)round : edge_vertex(cells, i));
    }
}

grid_mesh_counts tarn_grid_mesh_counts(grid_mesh_shape shape)
{
    int outer = 2 * shape.rings * (shape.cells[0] + shape.cells[1]);
    return (grid_mesh_counts){(shape.cells[0] + 1) * (shape.cells[1] + 1) + outer,
                              shape.cells[0] * shape.cells[1] + outer};
}

gpu_mesh tarn_grid_mesh(gpu_pool *pool, const char *label, grid_mesh_shape shape)
{
    int vertex_count = tarn_grid_mesh_counts(shape).vertices;
    int quad_count = tarn_grid_mesh_counts(shape).quads;
    if (pool->error.status) /* a dry run needs only the counts */
        return tarn_gpu_mesh(pool, label, NULL, vertex_count, 1, NULL, 6 * quad_count);

    float(*vertices)[4] = calloc((size_t)vertex_count, sizeof *vertices);
    uint32_t(*quads)[6] = malloc((size_t)quad_count * sizeof *quads);
    gpu_mesh mesh = {0};
    if (vertices && quads) {
        tarn_grid_mesh_fill(shape, vertices, quads);
        mesh = tarn_gpu_mesh(pool, label, vertices[0], vertex_count, 1, quads[0], 6 * quad_count);
    } else {
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for a mesh of %dx%d", shape.cells[0],
                  shape.cells[1]);
    }
    free(vertices);
    free(quads);
    return mesh;
}
