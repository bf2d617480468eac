/* The exact volume under a plane, by the divergence theorem: each triangle under it makes a
 * tetrahedron with a point of the plane, and the cut itself adds nothing. A tree of boxes sums the
 * triangles that are wholly under, so that only those along the waterline are visited. */
#include "bottle/vessel.h"

#include <stdlib.h>

#define LEAF 4
#define CLOSE_ENOUGH 2e-3f /* of the capacity; a last step of Newton's then squares that */
#define MOST_TRIES 40

/* In depth-first order. */
struct volume_node {
    vec3s centre, half_size;
    vec3s normal; /* with an apex o, six times its tetrahedra's volume is moment - o . normal */
    float moment;
    int first, count; /* of its triangles */
    int after;        /* the next node that is not below it */
};

#define DEFINE_COMPARE(axis)                                                           \
    static int compare_##axis(const void *first, const void *second)                   \
    {                                                                                  \
        const vec3s *a = first;                                                        \
        const vec3s *b = second;                                                       \
        float difference =                                                             \
            (a[0].axis + a[1].axis + a[2].axis) - (b[0].axis + b[1].axis + b[2].axis); \
        return (difference > 0) - (difference < 0);                                    \
    }
DEFINE_COMPARE(x)
DEFINE_COMPARE(y)
DEFINE_COMPARE(z)

/* Returns the next free node. */
static int build_node(volume_tree *tree, int index, int first, int count)
{
    volume_node node = {.first = first, .count = count, .after = index + 1};
    vec3s bounds[2][2] = {
        {glms_vec3_fill(INFINITY), glms_vec3_fill(-INFINITY)}}; /* of corners, and of middles */
    memcpy(bounds[1], bounds[0], sizeof bounds[0]);
    double moment = 0;
    for (int i = first; i < first + count; i++) {
        const vec3s *it = tree->triangles[i];
        const vec3s points[] = {it[0], it[1], it[2],
                                glms_vec3_add(it[0], glms_vec3_add(it[1], it[2]))};
        for (int k = 0; k < 4; k++) {
            bounds[k / 3][0] = glms_vec3_minv(bounds[k / 3][0], points[k]);
            bounds[k / 3][1] = glms_vec3_maxv(bounds[k / 3][1], points[k]);
        }
        vec3s normal = triangle_normal(it[0], it[1], it[2]);
        node.normal = glms_vec3_add(node.normal, normal);
        moment += glms_vec3_dot(it[0], normal);
    }
    node.moment = (float)moment;
    node.centre = glms_vec3_center(bounds[0][0], bounds[0][1]);
    node.half_size = glms_vec3_sub(bounds[0][1], node.centre);
    if (count > LEAF) {
        vec3s extent = glms_vec3_sub(bounds[1][1], bounds[1][0]);
        qsort(tree->triangles + first, (size_t)count, sizeof *tree->triangles,
              extent.y >= glms_vec3_max(extent) ? compare_y
              : extent.x >= extent.z            ? compare_x
                                                : compare_z);
        int half = LEAF * divide_up(count, 2 * LEAF);
        node.after =
            build_node(tree, build_node(tree, index + 1, first, half), first + half, count - half);
    }
    tree->nodes[index] = node;
    return node.after;
}

bool tarn_volume_build(volume_tree *tree, const solid *source, vec3s centre)
{
    int count = source->triangle_count;
    *tree = (volume_tree){.triangles = calloc((size_t)count, sizeof *tree->triangles),
                          .nodes = calloc(2 * (size_t)divide_up(count, LEAF), sizeof *tree->nodes),
                          .triangle_count = count};
    if (!tree->triangles || !tree->nodes)
        return false;
    for (int i = 0; i < 3 * count; i++) {
        vec3s point = glms_vec3_sub(source->points[source->triangles[i / 3][i % 3]], centre);
        tree->triangles[i / 3][i % 3] = point;
        tree->reach = fmaxf(tree->reach, glms_vec3_norm(point));
    }
    build_node(tree, 0, 0, count);
    tree->capacity = tree->nodes[0].moment / 6;
    return true;
}

void tarn_volume_free(volume_tree *tree)
{
    free(tree->triangles);
    free(tree->nodes);
}

/* Sums, each times the constant that it is later divided by. */
typedef struct cut_sums {
    float volume, area, x, z, xx, xz, zz;
} cut_sums;

static float dot(const vec3s *a, const vec3s *b)
{
    return a->x * b->x + a->y * b->y + a->z * b->z;
}

/* One edge of the section's outline, by Green's theorem. */
static void add_edge(cut_sums *sums, const float a[2], const float b[2], float twice_area)
{
    float x = a[0] + b[0];
    float z = a[1] + b[1];
    sums->area += twice_area;
    sums->x += twice_area * x;
    sums->z += twice_area * z;
    sums->xx += twice_area * (x * x + a[0] * a[0] + b[0] * b[0]);
    sums->xz += twice_area * (x * z + a[0] * a[1] + b[0] * b[1]);
    sums->zz += twice_area * (z * z + a[1] * a[1] + b[1] * b[1]);
}

static void add_triangle(cut_sums *sums, const vec3s corners[3], const mat3s *frame, float level)
{
    float y[3];
    for (int i = 0; i < 3; i++)
        y[i] = dot(&corners[i], &frame->col[1]) - level;
    int under = (y[0] < 0) + (y[1] < 0) + (y[2] < 0);
    if (under == 0)
        return;
    float x[3];
    float z[3];
    for (int i = 0; i < 3; i++) {
        x[i] = dot(&corners[i], &frame->col[0]);
        z[i] = dot(&corners[i], &frame->col[2]);
    }
    if (under > 1)
        sums->volume += y[0] * (z[1] * x[2] - x[1] * z[2]) + y[1] * (z[2] * x[0] - x[2] * z[0]) +
                        y[2] * (z[0] * x[1] - x[0] * z[1]);
    if (under == 3)
        return;

    /* The corner that is alone on its side is cut off: added if it is under, and else taken away.
     */
    int alone = (y[0] < 0) == (y[1] < 0) ? 2 : (y[0] < 0) == (y[2] < 0);
    float ends[2][2];
    for (int i = 0; i < 2; i++) {
        int other = (alone + 1 + i) % 3;
        float share = y[alone] / (y[alone] - y[other]);
        ends[i][0] = mix_float(x[alone], x[other], share);
        ends[i][1] = mix_float(z[alone], z[other], share);
    }
    float twice_area =
        (ends[0][0] * ends[1][1] - ends[0][1] * ends[1][0]) * (under == 1 ? 1.0f : -1.0f);
    sums->volume -= y[alone] * twice_area;
    add_edge(sums, ends[0], ends[1], twice_area);
}

cut tarn_volume_cut(const volume_tree *tree, mat3s frame, float level)
{
    cut_sums sums = {0};
    const vec3s up = frame.col[1];
    const vec3s slant = glms_vec3_abs(up);
    for (int i = 0; i < tree->nodes[0].after;) {
        const volume_node *node = &tree->nodes[i];
        float height = dot(&node->centre, &up) - level;
        bool is_cut = fabsf(height) <= dot(&node->half_size, &slant);
        if (!is_cut && height < 0)
            sums.volume += node->moment - level * dot(&node->normal, &up);
        for (int k = 0; is_cut && node->count <= LEAF && k < node->count; k++)
            add_triangle(&sums, tree->triangles[node->first + k], &frame, level);
        i = is_cut ? i + 1 : node->after;
    }
    if (!(sums.area > 1e-7f * square(tree->reach)))
        return (cut){.volume = sums.volume / 6};
    vec2s centroid = {{sums.x / (3 * sums.area), sums.z / (3 * sums.area)}};
    float scale = 1 / (12 * sums.area);
    return (cut){sums.volume / 6,
                 sums.area / 2,
                 centroid,
                 {sums.xx * scale - square(centroid.x), sums.xz * scale - centroid.x * centroid.y,
                  sums.zz * scale - square(centroid.y)}};
}

/* Newton's method, since the area is the volume's slope; bisection where that would overshoot. */
float tarn_volume_level(const volume_tree *tree, mat3s frame, float volume, float guess,
                        cut *section)
{
    float low = -tree->reach;
    float high = tree->reach;
    float level = clamp_float(guess, low, high);
    float margin =
        fminf(CLOSE_ENOUGH * tree->capacity, 0.1f * fminf(volume, tree->capacity - volume));
    for (int i = 0; i < MOST_TRIES; i++) {
        *section = tarn_volume_cut(tree, frame, level);
        float missing = volume - section->volume;
        *(missing > 0 ? &low : &high) = level;
        float next = section->area > 0 ? level + missing / section->area : NAN;
        bool is_within = next >= low && next <= high;
        if (fabsf(missing) <= fmaxf(margin, 1e-6f * tree->capacity))
            return is_within && fabsf(next - level) < 0.02f * tree->reach ? next : level;
        level = is_within ? next : (low + high) / 2;
    }
    return level;
}

float tarn_volume_hit(const volume_tree *tree, vec3s start, vec3s direction)
{
    float nearest = INFINITY;
    for (int i = 0; i < tree->triangle_count; i++) {
        const vec3s *it = tree->triangles[i];
        vec3s normal = triangle_normal(it[0], it[1], it[2]);
        float along =
            glms_vec3_dot(glms_vec3_sub(it[0], start), normal) / glms_vec3_dot(direction, normal);
        vec3s met = glms_vec3_muladds(direction, along, start);
        bool is_inside = along > 0 && along < nearest;
        for (int k = 0; k < 3 && is_inside; k++)
            is_inside = glms_vec3_dot(triangle_normal(it[k], it[(k + 1) % 3], met), normal) >=
                        -1e-4f * glms_vec3_norm2(normal);
        nearest = is_inside ? along : nearest;
    }
    return nearest;
}
