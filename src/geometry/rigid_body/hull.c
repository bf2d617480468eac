#include "geometry/rigid_body/hull.h"

#include "core/numeric.h"

#include <stdlib.h>

#define MAX_CELLS_PER_SIDE 8 /* and twice that for a mesh */
#define SPHERE_NODES 24      /* along a side */

/* As nearly cubic as the limits allow. */
static void choose_cell_counts(const hull *shape, int counts[3])
{
    const vec3s size = shape->half_size;
    float width = glms_vec3_max(size) / MAX_CELLS_PER_SIDE / (shape->shape == HULL_MESH ? 2.0f : 1);
    do {
        for (int axis = 0; axis < 3; axis++)
            counts[axis] = max_int((int)lroundf(size.raw[axis] / width), 2);
        width *= 1.05f;
    } while (counts[0] * counts[1] * counts[2] > HULL_MAX_CELLS);
}

/* Sums over the nodes of one cell. */
typedef struct node_sums {
    double count, first[3], second[3];
} node_sums;

static void sum_nodes(const hull *shape, const hull_lattice *lattice, const bool *is_solid,
                      const int counts[3], node_sums *sums)
{
    for (int node = 0; node < lattice_count(lattice); node++) {
        if (is_solid && !is_solid[node])
            continue;
        double offset[3];
        int cell = 0;
        for (int axis = 0, rest = node, stride = 1; axis < 3; stride *= counts[axis++]) {
            offset[axis] = (double)lattice->origin.raw[axis] - shape->centre.raw[axis] +
                           (double)lattice->spacing.raw[axis] * (rest % lattice->counts[axis]);
            rest /= lattice->counts[axis];
            double fraction = 0.5 + 0.5 * offset[axis] / shape->half_size.raw[axis];
            cell += stride * clamp_int((int)(fraction * counts[axis]), 0, counts[axis] - 1);
        }
        sums[cell].count++;
        for (int axis = 0; axis < 3; axis++) {
            sums[cell].first[axis] += offset[axis];
            sums[cell].second[axis] += offset[axis] * offset[axis];
        }
    }
}

static void find_mass_properties(hull *shape)
{
    vec3s moment = GLMS_VEC3_ZERO_INIT;
    shape->volume = 0;
    for (const hull_cell *cell = shape->cells; cell < shape->cells + shape->cell_count; cell++) {
        shape->volume += cell->volume;
        moment = glms_vec3_muladds(cell->centre, cell->volume, moment);
    }
    shape->centroid = glms_vec3_divs(moment, fmaxf(shape->volume, FLT_MIN));
    shape->inertia = glms_mat3_zero();
    for (const hull_cell *cell = shape->cells; cell < shape->cells + shape->cell_count; cell++) {
        vec3s arm = glms_vec3_sub(cell->centre, shape->centroid);
        for (int i = 0; i < 3; i++) {
            shape->inertia.col[i] =
                glms_vec3_muladds(arm, -cell->volume * arm.raw[i], shape->inertia.col[i]);
            shape->inertia.raw[i][i] +=
                cell->volume * (glms_vec3_norm2(arm) +
                                (glms_vec3_norm2(cell->size) - square(cell->size.raw[i])) / 12);
        }
    }
}

void tarn_hull_fill(hull *out, const hull_lattice *lattice, const bool *is_solid, int counts[3])
{
    const vec3s spacing = lattice->spacing;
    node_sums sums[HULL_MAX_CELLS] = {{0}};
    choose_cell_counts(out, counts);
    sum_nodes(out, lattice, is_solid, counts, sums);
    out->cell_count = 0;
    for (const node_sums *sum = sums; sum < sums + HULL_MAX_CELLS; sum++) {
        if (sum->count == 0)
            continue;
        hull_cell *cell = &out->cells[out->cell_count++];
        cell->volume = (float)sum->count * spacing.x * spacing.y * spacing.z;
        for (int axis = 0; axis < 3; axis++) {
            double mean = sum->first[axis] / sum->count;
            double variance = fmax(sum->second[axis] / sum->count - mean * mean, 0);
            cell->centre.raw[axis] = out->centre.raw[axis] + (float)mean;
            cell->size.raw[axis] = hypotf((float)sqrt(12 * variance), spacing.raw[axis]);
        }
    }
    out->radius = glms_vec3_norm(out->half_size);
    out->cell_width = 0;
    for (int axis = 0; axis < 3; axis++)
        out->cell_width =
            fmaxf(out->cell_width, 2 * out->half_size.raw[axis] / (float)counts[axis]);
    find_mass_properties(out);
}

/* Nodes at the centres of that many cells of the bounds. */
static hull_lattice lattice_over(const hull *shape, const int counts[3])
{
    hull_lattice lattice = {.counts = {counts[0], counts[1], counts[2]}};
    for (int axis = 0; axis < 3; axis++) {
        lattice.spacing.raw[axis] = 2 * shape->half_size.raw[axis] / (float)counts[axis];
        lattice.origin.raw[axis] = lattice.spacing.raw[axis] / 2 - shape->half_size.raw[axis];
    }
    return lattice;
}

void tarn_hull_box(hull *out, vec3s size)
{
    *out = (hull){.shape = HULL_BOX, .half_size = glms_vec3_scale(size, 0.5f)};
    int counts[3];
    choose_cell_counts(out, counts);
    hull_lattice lattice = lattice_over(out, counts);
    tarn_hull_fill(out, &lattice, NULL, counts);

    /* The cells' corners that lie on its faces. */
    for (int i = 0; i < (counts[0] + 1) * (counts[1] + 1) * (counts[2] + 1); i++) {
        vec3s fraction;
        for (int axis = 0, rest = i; axis < 3; rest /= counts[axis++] + 1)
            fraction.raw[axis] = 2 * (float)(rest % (counts[axis] + 1)) / (float)counts[axis] - 1;
        if (glms_vec3_max(glms_vec3_abs(fraction)) == 1)
            out->points[out->point_count++] = glms_vec3_mul(fraction, out->half_size);
    }
}

void tarn_hull_sphere(hull *out, float radius)
{
    *out = (hull){.shape = HULL_SPHERE, .half_size = glms_vec3_fill(radius)};
    int counts[] = {SPHERE_NODES, SPHERE_NODES, SPHERE_NODES};
    hull_lattice lattice = lattice_over(out, counts);
    bool is_solid[SPHERE_NODES * SPHERE_NODES * SPHERE_NODES];
    for (int node = 0; node < COUNT_OF(is_solid); node++) {
        vec3s offset;
        for (int axis = 0, rest = node; axis < 3; axis++, rest /= SPHERE_NODES)
            offset.raw[axis] = (float)(2 * (rest % SPHERE_NODES) + 1) / SPHERE_NODES - 1;
        is_solid[node] = glms_vec3_norm2(offset) < 1;
    }
    tarn_hull_fill(out, &lattice, is_solid, counts);

    float gain = 4 * (float)PI / 3 * radius * radius * radius / out->volume;
    for (int i = 0; i < out->cell_count; i++)
        out->cells[i].volume *= gain;
    find_mass_properties(out);
    out->radius = radius;
}

void tarn_hull_free(hull *shape)
{
    free(shape->distances);
    free(shape->profile);
    shape->distances = NULL;
    shape->profile = NULL;
}

float tarn_box_distance(vec3s half_size, vec3s point, vec3s *normal)
{
    vec3s beyond = glms_vec3_sub(glms_vec3_abs(point), half_size);
    float deepest = glms_vec3_max(beyond);
    vec3s outward;
    for (int axis = 0; axis < 3; axis++)
        outward.raw[axis] = copysignf(deepest > 0 ? fmaxf(beyond.raw[axis], 0)
                                                  : (float)(beyond.raw[axis] == deepest),
                                      point.raw[axis]);
    *normal = normalize_or(outward, GLMS_YUP);
    return deepest > 0 ? glms_vec3_norm(outward) : deepest;
}

/* Trilinear, with its gradient. */
static float mesh_distance(const hull *shape, vec3s point, vec3s *normal)
{
    const hull_lattice *lattice = &shape->lattice;
    const int strides[] = {1, lattice->counts[0], lattice->counts[0] * lattice->counts[1]};
    vec3s fraction;
    vec3s beyond;
    int first = 0;
    for (int axis = 0; axis < 3; axis++) {
        float index = (point.raw[axis] - lattice->origin.raw[axis]) / lattice->spacing.raw[axis];
        float inside = clamp_float(index, 0, (float)lattice->counts[axis] - 1.001f);
        first += strides[axis] * (int)inside;
        fraction.raw[axis] = inside - floorf(inside);
        beyond.raw[axis] = (index - inside) * lattice->spacing.raw[axis];
    }
    float distance = 0;
    vec3s gradient = GLMS_VEC3_ZERO_INIT;
    for (int corner = 0; corner < 8; corner++) {
        vec3s weight;
        int node = first;
        for (int axis = 0; axis < 3; axis++) {
            weight.raw[axis] = corner >> axis & 1 ? fraction.raw[axis] : 1 - fraction.raw[axis];
            node += strides[axis] * (corner >> axis & 1);
        }
        float value = shape->distances[node];
        distance += value * weight.x * weight.y * weight.z;
        for (int axis = 0; axis < 3; axis++)
            gradient.raw[axis] += (corner >> axis & 1 ? value : -value) *
                                  weight.raw[(axis + 1) % 3] * weight.raw[(axis + 2) % 3];
    }
    *normal = normalize_or(glms_vec3_div(gradient, lattice->spacing), GLMS_YUP);
    return distance + glms_vec3_norm(beyond);
}

float tarn_hull_distance(const hull *shape, vec3s point, vec3s *normal)
{
    if (shape->shape == HULL_BOX)
        return tarn_box_distance(shape->half_size, point, normal);
    if (shape->shape == HULL_MESH)
        return mesh_distance(shape, point, normal);
    *normal = normalize_or(point, GLMS_YUP);
    return glms_vec3_norm(point) - shape->radius;
}
