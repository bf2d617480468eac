/* A hull from a mesh, by way of its crossings of a voxel grid. */
#include "core/error.h"
#include "core/numeric.h"
#include "geometry/mesh/voxels.h"
#include "geometry/rigid_body/hull.h"

#include <stdlib.h>

#define MIN_THICKNESS 1e-3f /* of its length */
#define MIN_LENGTH 1e-4f
#define MIN_FILL 1e-3f      /* of its bounds */
#define OUTSIDE_HEIGHT 3.0f /* in the profile */

/* Clears the nodes from which a ray along `direction` meets no face. */
static void keep_covered(const voxel_grid *grid, int direction, bool *is_solid)
{
    int axis = direction / 2;
    int count = grid->counts[axis];
    for (int start = 0; start < grid->node_count; start++) {
        if (voxel_coordinate(grid, start, axis) != (direction % 2 ? 0 : count - 1))
            continue;
        for (int i = 0, node = start; i < count && !voxel_is_blocked(grid, node, direction); i++) {
            is_solid[node] = false;
            node = voxel_neighbor(grid, node, direction ^ 1);
        }
    }
}

/* The city-block distance, in two sweeps (Rosenfeld and Pfaltz 1966). Contacts need only what is
 * near the surface. */
static void find_distances(const voxel_grid *grid, const bool *is_solid, float *distances)
{
    for (int node = 0; node < grid->node_count; node++)
        distances[node] = MAX_POSITION;
    for (int i = 0; i < 4 * grid->node_count; i++) {
        bool is_backward = i / grid->node_count % 2;
        int node = is_backward ? grid->node_count - 1 - i % grid->node_count : i % grid->node_count;
        for (int direction = !is_backward; direction < GRID_DIRECTIONS; direction += 2) {
            if (voxel_layer(grid, node, direction ^ 1) == 0)
                continue;
            int other = voxel_neighbor(grid, node, direction);
            float cells = voxel_is_blocked(grid, node, direction)
                              ? grid->crossings[node][direction].distance
                              : 0.5f;
            float width = grid->cell_size.raw[direction / 2];
            distances[node] =
                fminf(distances[node],
                      is_solid[node] == is_solid[other] ? distances[other] + width : cells * width);
        }
    }
    for (int node = 0; node < grid->node_count; node++)
        distances[node] *= is_solid[node] ? -1 : 1;
}

/* In each cell, the crossing that lies furthest out. */
static void choose_points(hull *shape, const voxel_grid *grid, const int counts[3])
{
    float furthest[HULL_MAX_CELLS] = {0};
    for (int i = 0; i < 3 * grid->node_count; i++) {
        int node = i / 3;
        int axis = i % 3;
        if (!voxel_is_blocked(grid, node, 2 * axis))
            continue;
        vec3s point = voxel_position(grid, node);
        point.raw[axis] +=
            grid->crossings[node][2 * (size_t)axis].distance * grid->cell_size.raw[axis];
        vec3s fraction = glms_vec3_div(glms_vec3_sub(point, shape->centre), shape->half_size);
        int cell = 0;
        for (int k = 2; k >= 0; k--)
            cell = cell * counts[k] +
                   clamp_int((int)((fraction.raw[k] + 1) / 2 * (float)counts[k]), 0, counts[k] - 1);
        if (glms_vec3_norm2(fraction) > furthest[cell]) {
            furthest[cell] = glms_vec3_norm2(fraction);
            shape->points[cell] = point;
        }
    }
    for (int cell = 0; cell < HULL_MAX_CELLS; cell++) {
        if (furthest[cell] > 0)
            shape->points[shape->point_count++] = shape->points[cell];
    }
}

/* The bottom and the top of one column of nodes, as the profile has them. */
static vec2s column_span(const hull *shape, const voxel_grid *grid, const bool *is_solid, int x,
                         int z)
{
    vec2s span = {{OUTSIDE_HEIGHT, -OUTSIDE_HEIGHT}};
    for (int y = 1; y < grid->counts[1] - 1; y++) {
        int node = x + y * grid->strides[1] + z * grid->strides[2];
        if (!is_solid[node])
            continue;
        float height = voxel_position(grid, node).y - shape->centre.y;
        int down = DIRECTION_PLUS_Y + 1;
        float below =
            voxel_is_blocked(grid, node, down) ? grid->crossings[node][down].distance : 0.5f;
        span.x = fminf(span.x, (height - below * grid->cell_size.y) / shape->half_size.y);
        span.y = (height + grid->cell_size.y / 2) / shape->half_size.y;
    }
    return span;
}

static void draw_profile(hull *shape, const voxel_grid *grid, const bool *is_solid)
{
    for (int texel = 0; texel < HULL_PROFILE_SIDE * HULL_PROFILE_SIDE; texel++) {
        const int place[] = {texel % HULL_PROFILE_SIDE, texel / HULL_PROFILE_SIDE};
        float index[2];
        for (size_t k = 0; k < 2; k++) {
            float inner = (float)grid->counts[2 * k] - 2;
            index[k] =
                clamp_float(0.5f + inner * (float)place[k] / (HULL_PROFILE_SIDE - 1), 1, inner);
        }
        vec2s rows[2];
        for (int k = 0; k < 2; k++)
            rows[k] = glms_vec2_lerp(
                column_span(shape, grid, is_solid, (int)index[0], (int)index[1] + k),
                column_span(shape, grid, is_solid, (int)index[0] + 1, (int)index[1] + k),
                index[0] - floorf(index[0]));
        memcpy(shape->profile[texel],
               glms_vec2_lerp(rows[0], rows[1], index[1] - floorf(index[1])).raw, sizeof(vec2s));
    }
}

/* Returns false if there is no memory. */
static bool fill_from_grid(hull *shape, const voxel_grid *grid)
{
    bool *is_solid = malloc((size_t)grid->node_count);
    shape->distances = malloc((size_t)grid->node_count * sizeof *shape->distances);
    shape->profile = calloc((size_t)HULL_PROFILE_SIDE * HULL_PROFILE_SIDE, sizeof *shape->profile);
    bool ok = is_solid && shape->distances && shape->profile;
    if (ok) {
        memset(is_solid, true, (size_t)grid->node_count);
        for (int direction = 0; direction < GRID_DIRECTIONS; direction++) {
            if (direction != DIRECTION_PLUS_Y)
                keep_covered(grid, direction, is_solid);
        }
        shape->lattice = (hull_lattice){
            {grid->counts[0], grid->counts[1], grid->counts[2]}, grid->origin, grid->cell_size};
        int counts[3];
        tarn_hull_fill(shape, &shape->lattice, is_solid, counts);
        choose_points(shape, grid, counts);
        find_distances(grid, is_solid, shape->distances);
        draw_profile(shape, grid, is_solid);
    }
    free(is_solid);
    return ok;
}

static bool fill_from_mesh(hull *shape, const indexed_mesh *mesh)
{
    aabb bounds = tarn_mesh_bounds(mesh);
    float length = glms_vec3_max(aabb_size(bounds));
    shape->centre = aabb_centre(bounds);
    shape->half_size = glms_vec3_scale(aabb_size(bounds), 0.5f);
    if (!(length >= MIN_LENGTH && glms_vec3_min(aabb_size(bounds)) >= MIN_THICKNESS * length))
        return true;

    voxel_grid grid;
    bool ok = tarn_voxels_create(bounds, tarn_mesh_area(mesh), &grid);
    for (int i = 0; ok && i < mesh->triangle_count; i++)
        tarn_voxels_add_triangle(&grid, mesh, i);
    ok = ok && fill_from_grid(shape, &grid);
    tarn_voxels_free(&grid);
    return ok;
}

tarn_status tarn_hull_from_mesh(hull *out, mesh_arrays arrays, tarn_error *error)
{
    *out = (hull){.shape = HULL_MESH};
    indexed_mesh mesh;
    bool ok = tarn_mesh_weld(arrays, &mesh) && fill_from_mesh(out, &mesh);
    tarn_mesh_free(&mesh);
    if (!ok)
        return tarn_fail(error, TARN_ERROR_MEMORY, "no memory for a hull of %d triangles",
                         arrays.triangle_count);
    const vec3s half = out->half_size;
    if (out->volume > 0 && out->volume > MIN_FILL * 8 * half.x * half.y * half.z)
        return TARN_OK;
    return tarn_fail(error, TARN_ERROR_INVALID,
                     "the mesh displaces no water: it needs a bottom and sides, with y up");
}
