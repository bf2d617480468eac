#include "renderer/sets/land/ground.h"

#include "core/error.h"
#include "core/numeric.h"
#include "geometry/grid_mesh.h"

#include <stdlib.h>

#define TEXELS GROUND_MAP_TEXELS
#define RINGS 224
#define WOODED_RINGS 80 /* trees hide the hills */
#define CLUSTER_QUADS 64
#define SLACK 0.004f /* of the domain's longer side: the bed has detail that the map lacks */

/* sets/land.glsl has these too. */
#define WARP 6.2f
#define FOOTHILLS 4.0f
#define MAX_CARVED 1.2f /* the share of a hill's height that the relief may add or take */

/* A texel's place along one axis, as a fraction of the domain. The middle half of the map is the
 * domain, and the rest widens exponentially. */
static float unwarp(int texel)
{
    float side = 4 * ((float)texel + 0.5f) / TEXELS - 2;
    float beyond = expm1f(fmaxf(fabsf(side) - 1, 0) * log1pf(WARP * LAND_REACH)) / WARP;
    return 0.5f + copysignf(fminf(fabsf(side), 1) + beyond, side) / 2;
}

/* Its inverse: the texel at or before a place. */
static int warp(float share)
{
    float side = 2 * share - 1;
    float beyond = log1pf(WARP * fmaxf(fabsf(side) - 1, 0)) / log1pf(WARP * LAND_REACH);
    float texel = TEXELS * (0.5f + copysignf(fminf(fabsf(side), 1) + beyond, side) / 4) - 0.5f;
    return (int)clamp_float(texel, 0, TEXELS - 2);
}

ground_map *ground_map_create(const landscape *land)
{
    ground_map *map = malloc(sizeof *map);
    if (!map)
        return NULL;
    map->land = *land;
    float(*texels)[TEXELS][4] = map->texels;
    float places[TEXELS];
    for (int i = 0; i < TEXELS; i++)
        places[i] = unwarp(i);
    for (int y = 0; y < TEXELS; y++) {
        for (int x = 0; x < TEXELS; x++) {
            land_point point =
                landscape_at(land, places[x] * land->size[0], places[y] * land->size[1]);
            texels[y][x][2] = clamp_float(point.height, -6e4f, 6e4f);
            texels[y][x][3] = point.cover;
        }
    }
    for (int y = 0; y < TEXELS; y++) {
        for (int x = 0; x < TEXELS; x++) {
            const int xs[] = {max_int(x - 1, 0), min_int(x + 1, TEXELS - 1)};
            const int ys[] = {max_int(y - 1, 0), min_int(y + 1, TEXELS - 1)};
            texels[y][x][0] = (texels[y][xs[1]][2] - texels[y][xs[0]][2]) /
                              ((places[xs[1]] - places[xs[0]]) * land->size[0]);
            texels[y][x][1] = (texels[ys[1]][x][2] - texels[ys[0]][x][2]) /
                              ((places[ys[1]] - places[ys[0]]) * land->size[1]);
        }
    }
    return map;
}

static aabb lifted(const ground_map *map, aabb box)
{
    const float *size = map->land.size;
    const int xs[] = {warp(box.min.x / size[0]), warp(box.max.x / size[0]) + 1};
    const int ys[] = {warp(-box.max.z / size[1]), warp(-box.min.z / size[1]) + 1};
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (int y = ys[0]; y <= ys[1]; y++) {
        for (int x = xs[0]; x <= xs[1]; x++) {
            lowest = fminf(lowest, map->texels[y][x][2]);
            highest = fmaxf(highest, map->texels[y][x][2]);
        }
    }
    float slack = SLACK * fmaxf(size[0], size[1]);
    if (highest > FOOTHILLS * landscape_scale(&map->land))
        slack += MAX_CARVED * highest;
    box.min.y += lowest - slack;
    box.max.y += highest + slack;
    return box;
}

void ground_lift_clusters(const ground_map *map, clustered_mesh *mesh)
{
    for (int i = 0; i < mesh->count; i++)
        mesh->clusters[i].box = lifted(map, mesh->clusters[i].box);
}

/* A cluster is a run of quads in one row of the grid, or in one ring. */
static void find_clusters(clustered_mesh *mesh, gpu_pool *pool, const float size[2],
                          grid_mesh_shape shape, float (*vertices)[4], const uint32_t *indices)
{
    const int lengths[] = {shape.cells[0], 2 * (shape.cells[0] + shape.cells[1])};
    clusters_allocate(mesh, pool,
                      shape.cells[1] * divide_up(lengths[0], CLUSTER_QUADS) +
                          shape.rings * divide_up(lengths[1], CLUSTER_QUADS));
    int first = 0;
    int row = 0;
    int done = 0; /* of the row's quads */
    for (cluster *part = mesh->clusters; part < mesh->clusters + mesh->count; part++) {
        int length = lengths[row >= shape.cells[1]];
        int quads = min_int(CLUSTER_QUADS, length - done);
        *part = (cluster){.box = AABB_EMPTY, .levels = {{first, 6 * quads}}};
        for (int end = first + 6 * quads; first < end; first++) {
            const float *uv = vertices[indices[first]];
            vec3s point = point3(uv[0] * size[0], 0, -uv[1] * size[1]);
            part->box = aabb_grow(part->box, point);
        }
        done = (done + quads) % length;
        row += done == 0;
    }
}

clustered_mesh ground_mesh_create(gpu_pool *pool, const ground_map *map, const int cells[2])
{
    grid_mesh_shape shape = {{cells[0], cells[1]},
                             map->land.kind == LANDSCAPE_STREAM ? WOODED_RINGS : RINGS,
                             LAND_REACH};
    grid_mesh_counts counts = tarn_grid_mesh_counts(shape);
    float(*vertices)[4] = calloc((size_t)counts.vertices, sizeof *vertices);
    uint32_t(*quads)[6] = malloc((size_t)counts.quads * sizeof *quads);
    clustered_mesh mesh = {0};
    if (vertices && quads) {
        tarn_grid_mesh_fill(shape, vertices, quads);
        mesh.whole = tarn_gpu_mesh(pool, "land", vertices[0], counts.vertices, 1, quads[0],
                                   6 * counts.quads);
        find_clusters(&mesh, pool, map->land.size, shape, vertices, (const uint32_t *)quads);
        ground_lift_clusters(map, &mesh);
    } else {
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for the land");
    }
    free(vertices);
    free(quads);
    return mesh;
}
