/* Builds a vessel from a solid, and gives its corners their normals. */
#include "effects/bottle/vessel.h"

#include <stdlib.h>

#define CREASE 0.77f /* the cosine of the widest angle between faces that is smoothed over */
#define MOST_NEIGHBORS 512

/* The corners at each point, as linked lists that end with -1. */
typedef struct corner_lists {
    int *first, *next;
    vec4s *faces; /* at each corner: its face's unit normal, and its weight */
} corner_lists;

static void list_corners(const solid *source, const corner_lists *lists)
{
    memset(lists->first, -1, (size_t)source->point_count * sizeof *lists->first);
    for (int i = 0; i < 3 * source->triangle_count; i++) {
        const int *indices = source->triangles[i / 3];
        vec3s here = source->points[indices[i % 3]];
        vec3s ahead = glms_vec3_sub(source->points[indices[(i + 1) % 3]], here);
        vec3s behind = glms_vec3_sub(source->points[indices[(i + 2) % 3]], here);
        vec3s normal = glms_vec3_cross(ahead, behind);
        float angle = atan2f(glms_vec3_norm(normal), glms_vec3_dot(ahead, behind));
        /* A wide face outweighs a narrow one, so that a flat side stays flat up to its bevel. */
        float width = fminf(glms_vec3_norm(ahead), glms_vec3_norm(behind));
        lists->faces[i] = glms_vec4(direction_of(normal, GLMS_VEC3_ZERO),
                                    angle * sqrtf(glms_vec3_norm(normal) * width));
        lists->next[i] = lists->first[indices[i % 3]];
        lists->first[indices[i % 3]] = i;
    }
}

static vessel_corner corner_of(const solid *source, const corner_lists *lists, int index,
                               vec3s centre)
{
    int point = source->triangles[index / 3][index % 3];
    vec3s own = glms_vec3(lists->faces[index]);
    vec3s smooth = GLMS_VEC3_ZERO_INIT;
    vec3s outward = GLMS_VEC3_ZERO_INIT;
    /* Each face pushes the shell out until it is a whole thickness away (Kaczmarz's method). */
    for (int pass = 0; pass < 3; pass++) {
        int left = MOST_NEIGHBORS;
        for (int other = lists->first[point]; other >= 0 && left-- > 0;
             other = lists->next[other]) {
            vec3s normal = glms_vec3(lists->faces[other]);
            if (glms_vec3_dot(normal, own) > CREASE)
                smooth = glms_vec3_muladds(normal, lists->faces[other].w, smooth);
            outward =
                glms_vec3_muladds(normal, 0.5f * (1 - glms_vec3_dot(outward, normal)), outward);
        }
    }
    outward = glms_vec3_divs(outward, fmaxf(glms_vec3_norm(outward) / 2, 1));
    return (vessel_corner){glms_vec4(glms_vec3_sub(source->points[point], centre), 1),
                           glms_vec4(direction_of(smooth, direction_of(own, GLMS_YUP)), 0),
                           glms_vec4(outward, 0)};
}

static void build_for_drawing(vessel *it, const solid *source)
{
    int count = 3 * source->triangle_count;
    corner_lists lists = {calloc((size_t)source->point_count, sizeof(int)),
                          calloc((size_t)count, sizeof(int)), calloc((size_t)count, sizeof(vec4s))};
    vessel_corner *corners = calloc((size_t)count, sizeof *corners);
    uint32_t *indices = calloc((size_t)count, sizeof *indices);
    if (lists.first && lists.next && lists.faces && corners && indices) {
        list_corners(source, &lists);
        for (int i = 0; i < count; i++)
            corners[i] = corner_of(source, &lists, i, it->centre);
        /* Corners that are alike share a vertex, which saves most of the vertex shader's work. */
        for (int i = 0; i < count; i++) {
            int first = lists.first[source->triangles[i / 3][i % 3]];
            bool is_alike = glms_vec4_dot(corners[first].normal, corners[i].normal) > 0.99999f;
            indices[i] = (uint32_t)(is_alike ? first : i);
        }
        it->mesh =
            tarn_gpu_mesh(&it->pool, "vessel", corners->position.raw, count, 3, indices, count);
        it->distances = tarn_distances_build(&it->pool, corners, count, it->half_size);
    } else {
        tarn_fail(&it->pool.error, TARN_ERROR_MEMORY, "no memory for a vessel");
    }
    free(lists.first);
    free(lists.next);
    free(lists.faces);
    free(corners);
    free(indices);
}

tarn_status tarn_vessel_build(tarn_context *context, const solid *source, vessel *out)
{
    vec3s low = source->points[0];
    vec3s high = low;
    for (int i = 1; i < source->point_count; i++) {
        low = glms_vec3_minv(low, source->points[i]);
        high = glms_vec3_maxv(high, source->points[i]);
    }
    *out = (vessel){.pool = tarn_gpu_pool(context),
                    .centre = glms_vec3_center(low, high),
                    .half_size = glms_vec3_scale(glms_vec3_sub(high, low), 0.5f)};
    if (tarn_volume_build(&out->tree, source, out->centre))
        build_for_drawing(out, source);
    else
        tarn_fail(&out->pool.error, TARN_ERROR_MEMORY, "no memory for a vessel");
    tarn_status status = tarn_gpu_pool_check(&out->pool);
    if (status)
        tarn_vessel_destroy(out);
    return status;
}

void tarn_vessel_destroy(vessel *it)
{
    tarn_gpu_pool_release(&it->pool);
    tarn_volume_free(&it->tree);
    *it = (vessel){0};
}
