#include "geometry/rigid_body/solid.h"

#include "core/error.h"
#include "core/numeric.h"
#include "geometry/mesh/holes.h"

#include <stdlib.h>

#define MAX_HOLE_WIDTH 0.1f /* of the mesh's */
#define MIN_LENGTH 1e-5f
#define WALL_CELLS 0.5f

/* Sums over the solid of 1, of the offset from `centre`, and of its outer product. */
typedef struct volume_moments {
    double volume, first[3], second[3][3];
} volume_moments;

/* Of a simplex with that many corners, of which any past three are at the origin. */
static void add_simplex(volume_moments *sums, const vec3s corners[3], int corner_count,
                        double volume)
{
    vec3s total = glms_vec3_add(corners[0], glms_vec3_add(corners[1], corners[2]));
    sums->volume += volume;
    for (int i = 0; i < 3; i++) {
        sums->first[i] += volume * total.raw[i] / corner_count;
        for (int j = 0; j < 3; j++) {
            double products = (double)total.raw[i] * total.raw[j];
            for (int k = 0; k < 3; k++)
                products += (double)corners[k].raw[i] * corners[k].raw[j];
            sums->second[i][j] += volume * products / (corner_count * (corner_count + 1));
        }
    }
}

static bool is_closed(const mesh_shells *shells, int triangle)
{
    return shells->all[shells->of_triangle[triangle]].open_edges == 0;
}

static void find_mass_properties(mesh_solid *solid, const indexed_mesh *mesh,
                                 const mesh_shells *shells)
{
    volume_moments sums = {0};
    for (int i = 0; i < mesh->triangle_count; i++) {
        vec3s corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = glms_vec3_sub(mesh_corner(mesh, i, k), solid->centre);
        vec3s normal = mesh_normal(mesh, i);
        if (is_closed(shells, i))
            add_simplex(&sums, corners, 4, glms_vec3_dot(corners[0], normal) / 6.0);
        else
            add_simplex(&sums, corners, 3,
                        glms_vec3_norm(normal) / 2.0 * WALL_CELLS * solid->field.grid.cell_size);
    }
    double volume = fmax(sums.volume, 1e-30);
    double trace = 0;
    for (int i = 0; i < 3; i++) {
        solid->centroid.raw[i] = solid->centre.raw[i] + (float)(sums.first[i] / volume);
        for (int j = 0; j < 3; j++)
            solid->inertia.raw[i][j] =
                (float)((sums.first[i] * sums.first[j] / volume - sums.second[i][j]) / volume);
        trace -= solid->inertia.raw[i][i];
    }
    for (int i = 0; i < 3; i++)
        solid->inertia.raw[i][i] += (float)trace;
    solid->volume = (float)volume;
}

/* Returns false if there is no memory. */
static bool fill_from_mesh(mesh_solid *solid, indexed_mesh *mesh, aabb bounds)
{
    mesh_shells shells;
    shaded_mesh shaded = {0};
    solid->centre = aabb_centre(bounds);
    solid->half_size = glms_vec3_scale(aabb_size(bounds), 0.5f);
    if (tarn_shells_find(mesh, &shells) &&
        tarn_cap_holes(mesh, &shells, MAX_HOLE_WIDTH * aabb_width(bounds)) &&
        tarn_shaded_mesh_build(mesh, NULL, solid->centre, &shaded)) {
        for (int i = 0; i < shaded.count; i++) {
            if (!is_closed(&shells, i / 3))
                shaded.corners[i].offset = glms_vec4_zero();
        }
        solid->field = tarn_sdf_planes(&shaded, solid->half_size);
        find_mass_properties(solid, mesh, &shells);
    }
    tarn_shaded_mesh_free(&shaded);
    tarn_shells_free(&shells);
    return solid->field.nodes;
}

tarn_status tarn_solid_from_mesh(mesh_solid *out, mesh_arrays arrays, tarn_error *error)
{
    *out = (mesh_solid){0};
    indexed_mesh mesh;
    bool ok = tarn_mesh_weld(arrays, &mesh);
    bool is_empty = ok && (mesh.triangle_count == 0 ||
                           glms_vec3_max(aabb_size(tarn_mesh_bounds(&mesh))) < MIN_LENGTH);
    ok = ok && (is_empty || fill_from_mesh(out, &mesh, tarn_mesh_bounds(&mesh)));
    tarn_mesh_free(&mesh);
    if (is_empty)
        return tarn_fail(error, TARN_ERROR_INVALID, "the mesh has no triangle with an area");
    return ok ? TARN_OK
              : tarn_fail(error, TARN_ERROR_MEMORY, "no memory for a solid of %d triangles",
                          arrays.triangle_count);
}

void tarn_solid_free(mesh_solid *solid)
{
    free(solid->field.nodes);
    *solid = (mesh_solid){0};
}
