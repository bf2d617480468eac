#include "runtime/effects/bottle/fit.h"

#include "geometry/mesh/hollow.h"

#include <stdlib.h>

/* Metres. A model that fills from MIN_FRACTION to MAX_FRACTION of this box keeps its size. */
#define FIT_HEIGHT 0.2f
#define FIT_WIDTH 0.16f
#define MIN_FRACTION 0.35f
#define MAX_FRACTION 1.5f

#define ROUND 0.9f     /* the least ratio of two widths that count as equal */
#define LOPSIDED 0.02f /* of its length, by which a hollow's centroid is off its middle */

static bool are_alike(float a, float b)
{
    return fminf(a, b) > ROUND * fmaxf(a, b);
}

/* Of the volume, from tetrahedra with their apex at `centre`. */
static vec3s centroid_from(const indexed_mesh *mesh, vec3s centre)
{
    vec3s moment = GLMS_VEC3_ZERO_INIT;
    float total = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        vec3s sum = glms_vec3_scale(centre, -3);
        for (int k = 0; k < 3; k++)
            sum = glms_vec3_add(sum, mesh_corner(mesh, i, k));
        float volume = glms_vec3_dot(mesh_normal(mesh, i), sum);
        moment = glms_vec3_muladds(sum, volume / 4, moment);
        total += volume;
    }
    return glms_vec3_divs(moment, total);
}

/* A cup opens upward. A closed vessel stands along the axis that it is round about, or else along y
 * or z, whichever is longer. Along y it is taken as it is, and otherwise its heavy end goes down.
 */
static int choose_up(const hollow *found)
{
    if (found->is_cup)
        return found->up;
    aabb bounds = tarn_mesh_bounds(&found->surface.mesh);
    vec3s size = aabb_size(bounds);
    int axis = are_alike(size.x, size.z)                      ? 1
               : are_alike(size.x, size.y)                    ? 2
               : are_alike(size.y, size.z) && size.x > size.y ? 0
               : size.z > size.y && size.z > size.x           ? 2
                                                              : 1;
    float lean = centroid_from(&found->surface.mesh, aabb_centre(bounds)).raw[axis];
    return 2 * axis + (axis != 1 && lean > LOPSIDED * size.raw[axis]);
}

static aabb transformed(aabb box, const mesh_frame *frame)
{
    mat4s matrix = mesh_frame_matrix(frame);
    return aabb_grow(aabb_grow(AABB_EMPTY, glms_mat4_mulv3(matrix, box.min, 1)),
                     glms_mat4_mulv3(matrix, box.max, 1));
}

/* To three figures, so that a saved scene is easy to read. */
static float rounded(double value)
{
    double unit = pow(10, floor(log10(value)) - 2);
    return (float)(round(value / unit) * unit);
}

static void choose_frame(const hollow *found, aabb bounds, mesh_frame *frame)
{
    *frame = (mesh_frame){sizeof *frame, .mesh_scale = 1, .mesh_up = choose_up(found)};
    vec3s size = aabb_size(transformed(bounds, frame));
    float fraction = fmaxf(size.y / FIT_HEIGHT, fmaxf(size.x, size.z) / FIT_WIDTH);
    frame->mesh_scale =
        fraction >= MIN_FRACTION && fraction <= MAX_FRACTION ? 1 : rounded(1 / fraction);

    /* A built-in vessel's glass reaches below its origin, and so does that of a single wall. */
    bounds = transformed(bounds, frame);
    vec3s centre = aabb_centre(bounds);
    frame->mesh_offset[0] = 0 - centre.x;
    frame->mesh_offset[1] =
        (found->is_single_wall ? 0 : -tarn_bottle_defaults().glass_thickness) - bounds.min.y;
    frame->mesh_offset[2] = 0 - centre.z;
}

bool bottle_fit_mesh(const triangle_mesh *mesh, mesh_frame *frame, problem *why)
{
    /* It is examined at unit size about the origin, since its own numbers may be of any size. */
    aabb bounds = mesh_bounds(mesh);
    mat4s to_unit = glms_translate(
        glms_scale_make(glms_vec3_fill(1 / fmaxf(glms_vec3_max(aabb_size(bounds)), 1e-9f))),
        glms_vec3_negate(aabb_centre(bounds)));
    triangle_mesh unit;
    hollow found = {0};
    tarn_error error = {0};
    bool ok = mesh_extract(mesh, NULL, to_unit, &unit, why) &&
              ((!tarn_mesh_check(mesh_as_arrays(&unit), MAX_MESH_TRIANGLES, &error) &&
                !tarn_hollow_find(mesh_as_arrays(&unit), &found, &error)) ||
               FAIL_LIBRARY(why, &error));
    if (ok)
        choose_frame(&found, bounds, frame);
    tarn_hollow_free(&found);
    mesh_free(&unit);
    return ok;
}
