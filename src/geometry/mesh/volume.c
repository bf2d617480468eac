/* The exact volume under a plane, by the divergence theorem: each triangle under it makes a
 * tetrahedron with a point of the plane, and the cut itself adds nothing. A BVH sums the
 * triangles that are wholly under, so that only those along the waterline are visited. */
#include "geometry/mesh/volume.h"

#include "core/numeric.h"

#include <stdlib.h>

#define LEAF_SIZE 4
#define TOLERANCE 2e-3f /* of the capacity; a final Newton step squares that error */
#define MAX_ITERATIONS 40

/* In depth-first order. */
struct volume_node {
    vec3s centre, half_size;
    vec3s normal; /* with an apex o, six times its tetrahedra's volume is moment - o . normal */
    float moment;
    int first, count; /* of its triangles */
    int after;        /* the next node outside its subtree */
};

/* Its triangles side by side, by corner and then axis. Spare places are zero, and add nothing. */
struct volume_leaf {
    float corners[3][3][LEAF_SIZE];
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
    aabb bounds = AABB_EMPTY;
    aabb centroids = AABB_EMPTY; /* times three */
    double moment = 0;
    for (int i = first; i < first + count; i++) {
        const vec3s *corners = tree->triangles[i];
        bounds = aabb_grow(aabb_grow(aabb_grow(bounds, corners[0]), corners[1]), corners[2]);
        centroids =
            aabb_grow(centroids, glms_vec3_add(corners[0], glms_vec3_add(corners[1], corners[2])));
        vec3s normal = triangle_normal(corners[0], corners[1], corners[2]);
        node.normal = glms_vec3_add(node.normal, normal);
        moment += glms_vec3_dot(corners[0], normal);
    }
    node.moment = (float)moment;
    node.centre = aabb_centre(bounds);
    node.half_size = glms_vec3_sub(bounds.max, node.centre);
    if (count > LEAF_SIZE) {
        vec3s extent = aabb_size(centroids);
        qsort(tree->triangles + first, (size_t)count, sizeof *tree->triangles,
              extent.y >= glms_vec3_max(extent) ? compare_y
              : extent.x >= extent.z            ? compare_x
                                                : compare_z);
        int half = LEAF_SIZE * divide_up(count, 2 * LEAF_SIZE);
        node.after =
            build_node(tree, build_node(tree, index + 1, first, half), first + half, count - half);
    }
    tree->nodes[index] = node;
    return node.after;
}

bool tarn_volume_build(volume_tree *tree, const indexed_mesh *source, vec3s centre)
{
    int count = source->triangle_count;
    *tree = (volume_tree){
        .triangles = calloc((size_t)count, sizeof *tree->triangles),
        .leaves = calloc((size_t)divide_up(count, LEAF_SIZE), sizeof *tree->leaves),
        .nodes = calloc(2 * (size_t)divide_up(count, LEAF_SIZE), sizeof *tree->nodes)};
    if (!tree->triangles || !tree->leaves || !tree->nodes)
        return false;
    for (int i = 0; i < 3 * count; i++) {
        vec3s point = glms_vec3_sub(source->points[source->triangles[i / 3][i % 3]], centre);
        tree->triangles[i / 3][i % 3] = point;
        tree->radius = fmaxf(tree->radius, glms_vec3_norm(point));
    }
    build_node(tree, 0, 0, count);
    for (int i = 0; i < 9 * count; i++)
        tree->leaves[i / 9 / LEAF_SIZE].corners[i / 3 % 3][i % 3][i / 9 % LEAF_SIZE] =
            tree->triangles[i / 9][i / 3 % 3].raw[i % 3];
    free(tree->triangles);
    tree->triangles = NULL;
    tree->capacity = tree->nodes[0].moment / 6;
    return true;
}

void tarn_volume_free(volume_tree *tree)
{
    free(tree->triangles);
    free(tree->leaves);
    free(tree->nodes);
}

/* Unnormalised sums, with one SIMD lane for each triangle of a leaf. */
typedef struct cut_sums {
    float volume[LEAF_SIZE], area[LEAF_SIZE], x[LEAF_SIZE], z[LEAF_SIZE], xx[LEAF_SIZE],
        xz[LEAF_SIZE], zz[LEAF_SIZE];
} cut_sums;

static float total(const float parts[LEAF_SIZE])
{
    float sum = 0;
    for (int i = 0; i < LEAF_SIZE; i++)
        sum += parts[i];
    return sum;
}

static float dot(const vec3s *a, const vec3s *b)
{
    return a->x * b->x + a->y * b->y + a->z * b->z;
}

/* In the plane's frame. `under` is 1 or 0. */
typedef struct corner {
    float x, y, z, under;
} corner;

static inline corner corner_of(const float place[3][LEAF_SIZE], int i, const mat3s *frame,
                               float level)
{
    const vec3s point = {{place[0][i], place[1][i], place[2][i]}};
    float y = dot(&point, &frame->col[1]) - level;
    return (corner){dot(&point, &frame->col[0]), y, dot(&point, &frame->col[2]),
                    0.5f - copysignf(0.5f, y)};
}

/* A triangle's edge of the section's outline: from where its own edges rise out to where they dip
 * in. */
typedef struct outline {
    float from_x, from_z, to_x, to_z;
} outline;

static inline void follow_edge(outline *edge, corner a, corner b)
{
    float rises = a.under * (1 - b.under);
    float dips = b.under * (1 - a.under);
    float fraction = fabsf(a.y) / (fabsf(a.y) + fabsf(b.y) + 1e-30f);
    edge->from_x += rises * mix_float(a.x, b.x, fraction);
    edge->from_z += rises * mix_float(a.z, b.z, fraction);
    edge->to_x += dips * mix_float(a.x, b.x, fraction);
    edge->to_z += dips * mix_float(a.z, b.z, fraction);
}

/* Branch-free, so that the compiler vectorises the loop. */
static void add_leaf(cut_sums *restrict sums, const struct volume_leaf *restrict leaf,
                     const mat3s *restrict frame, float level)
{
    for (int i = 0; i < LEAF_SIZE; i++) {
        corner a = corner_of(leaf->corners[0], i, frame, level);
        corner b = corner_of(leaf->corners[1], i, frame, level);
        corner c = corner_of(leaf->corners[2], i, frame, level);
        outline edge = {0};
        follow_edge(&edge, a, b);
        follow_edge(&edge, b, c);
        follow_edge(&edge, c, a);
        float twice_area = edge.from_x * edge.to_z - edge.from_z * edge.to_x;

        /* The corner that is alone on its side is cut off: added if it is under, and else taken
         * from the whole. */
        float mostly = 0.5f + copysignf(0.5f, a.under + b.under + c.under - 1.5f);
        float alone = a.y * fabsf(a.under - mostly) + b.y * fabsf(b.under - mostly) +
                      c.y * fabsf(c.under - mostly);
        float whole = a.y * (b.z * c.x - b.x * c.z) + b.y * (c.z * a.x - c.x * a.z) +
                      c.y * (a.z * b.x - a.x * b.z);
        sums->volume[i] += mostly * whole - alone * twice_area;

        /* The section's moments, by Green's theorem. */
        float x = edge.from_x + edge.to_x;
        float z = edge.from_z + edge.to_z;
        sums->area[i] += twice_area;
        sums->x[i] += twice_area * x;
        sums->z[i] += twice_area * z;
        sums->xx[i] += twice_area * (x * x + square(edge.from_x) + square(edge.to_x));
        sums->xz[i] += twice_area * (x * z + edge.from_x * edge.from_z + edge.to_x * edge.to_z);
        sums->zz[i] += twice_area * (z * z + square(edge.from_z) + square(edge.to_z));
    }
}

cross_section tarn_volume_cut(const volume_tree *tree, mat3s frame, float level)
{
    cut_sums sums = {0};
    float under = 0;
    const vec3s up = frame.col[1];
    const vec3s slant = glms_vec3_abs(up);
    for (int i = 0; i < tree->nodes[0].after;) {
        const volume_node *node = &tree->nodes[i];
        float height = dot(&node->centre, &up) - level;
        bool is_cut = fabsf(height) <= dot(&node->half_size, &slant);
        if (!is_cut && height < 0)
            under += node->moment - level * dot(&node->normal, &up);
        if (is_cut && node->count <= LEAF_SIZE)
            add_leaf(&sums, &tree->leaves[node->first / LEAF_SIZE], &frame, level);
        i = is_cut ? i + 1 : node->after;
    }
    float volume = (under + total(sums.volume)) / 6;
    float area = total(sums.area);
    if (!(area > 1e-7f * square(tree->radius)))
        return (cross_section){.volume = volume};
    vec2s centroid = {{total(sums.x) / (3 * area), total(sums.z) / (3 * area)}};
    float scale = 1 / (12 * area);
    return (cross_section){volume,
                           area / 2,
                           centroid,
                           {total(sums.xx) * scale - square(centroid.x),
                            total(sums.xz) * scale - centroid.x * centroid.y,
                            total(sums.zz) * scale - square(centroid.y)}};
}

/* Newton's method, since the area is the volume's slope; bisection where that would overshoot. */
float tarn_volume_level(const volume_tree *tree, mat3s frame, float volume, float guess,
                        cross_section *section)
{
    float low = -tree->radius;
    float high = tree->radius;
    float level = clamp_float(guess, low, high);
    float margin = fminf(TOLERANCE * tree->capacity, 0.1f * fminf(volume, tree->capacity - volume));
    for (int i = 0; i < MAX_ITERATIONS; i++) {
        *section = tarn_volume_cut(tree, frame, level);
        float missing = volume - section->volume;
        *(missing > 0 ? &low : &high) = level;
        float next = section->area > 0 ? level + missing / section->area : NAN;
        bool is_within = next >= low && next <= high;
        if (fabsf(missing) <= fmaxf(margin, 1e-6f * tree->capacity))
            return is_within && fabsf(next - level) < 0.02f * tree->radius ? next : level;
        level = is_within ? next : (low + high) / 2;
    }
    return level;
}
