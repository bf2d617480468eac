#include "geometry/mesh/normals.h"

#include <stdlib.h>

#define CREASE 0.77f /* the cosine of the widest angle between faces that is smoothed over */
#define MAX_NEIGHBORS 512
#define MIN_PASSES 3
#define MAX_PASSES 64

/* The corners at each point, as linked lists that end with -1. */
typedef struct corner_lists {
    int *first, *next;
    vec4s *faces; /* at each corner: its face's unit normal, and its weight */
} corner_lists;

static void list_corners(const indexed_mesh *source, const vec3s *face_normals,
                         const corner_lists *lists)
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
        lists->faces[i] =
            glms_vec4(face_normals ? face_normals[i / 3] : normalize_or(normal, GLMS_VEC3_ZERO),
                      angle * sqrtf(glms_vec3_norm(normal) * width));
        lists->next[i] = lists->first[indices[i % 3]];
        lists->first[indices[i % 3]] = i;
    }
}

static bool is_outside_faces(const corner_lists *lists, int point, vec3s offset)
{
    int left = MAX_NEIGHBORS;
    for (int other = lists->first[point]; other >= 0 && left-- > 0; other = lists->next[other]) {
        if (glms_vec3_dot(offset, glms_vec3(lists->faces[other])) < 0.1f)
            return false;
    }
    return true;
}

/* Each face pushes the shell out until it is a whole thickness away (Kaczmarz's method). At a sharp
 * corner it goes on until the offset points out of every face, since distance fields take their
 * sign from it. */
static vec3s shell_offset(const corner_lists *lists, int point)
{
    vec3s offset = GLMS_VEC3_ZERO_INIT;
    for (int pass = 0;
         pass < MIN_PASSES || (pass < MAX_PASSES && !is_outside_faces(lists, point, offset));
         pass++) {
        int left = MAX_NEIGHBORS;
        for (int other = lists->first[point]; other >= 0 && left-- > 0;
             other = lists->next[other]) {
            vec3s normal = glms_vec3(lists->faces[other]);
            offset = glms_vec3_muladds(normal, 0.5f * (1 - glms_vec3_dot(offset, normal)), offset);
        }
    }
    return glms_vec3_divs(offset, fmaxf(glms_vec3_norm(offset) / 2, 1));
}

static vec3s smooth_normal(const corner_lists *lists, int point, int corner)
{
    vec3s own = glms_vec3(lists->faces[corner]);
    vec3s sum = GLMS_VEC3_ZERO_INIT;
    int left = MAX_NEIGHBORS;
    for (int other = lists->first[point]; other >= 0 && left-- > 0; other = lists->next[other]) {
        vec3s normal = glms_vec3(lists->faces[other]);
        if (glms_vec3_dot(normal, own) > CREASE)
            sum = glms_vec3_muladds(normal, lists->faces[other].w, sum);
    }
    return normalize_or(sum, normalize_or(own, GLMS_YUP));
}

static void shade_point(const corner_lists *lists, int point, vec3s position, shaded_mesh *out)
{
    vec4s offset = glms_vec4(shell_offset(lists, point), 0);
    int first = lists->first[point];
    for (int corner = first; corner >= 0; corner = lists->next[corner]) {
        vec4s normal = glms_vec4(smooth_normal(lists, point, corner), 0);
        out->corners[corner] = (shaded_vertex){glms_vec4(position, 1), normal, offset};
        bool is_alike = glms_vec4_dot(out->corners[first].normal, normal) > 0.99999f;
        out->indices[corner] = (uint32_t)(is_alike ? first : corner);
        out->has_creases |= glms_vec4_dot(out->corners[first].normal, normal) < CREASE;
    }
}

bool tarn_shaded_mesh_build(const indexed_mesh *source, const vec3s *face_normals, vec3s centre,
                            shaded_mesh *out)
{
    int count = 3 * source->triangle_count;
    corner_lists lists = {calloc((size_t)source->point_count, sizeof(int)),
                          calloc((size_t)count, sizeof(int)), calloc((size_t)count, sizeof(vec4s))};
    *out = (shaded_mesh){calloc((size_t)count, sizeof *out->corners),
                         calloc((size_t)count, sizeof *out->indices), count, false};
    bool ok = lists.first && lists.next && lists.faces && out->corners && out->indices;
    if (ok) {
        list_corners(source, face_normals, &lists);
        for (int i = 0; i < source->point_count; i++)
            shade_point(&lists, i, glms_vec3_sub(source->points[i], centre), out);
    }
    free(lists.first);
    free(lists.next);
    free(lists.faces);
    return ok;
}

void tarn_shaded_mesh_free(shaded_mesh *mesh)
{
    free(mesh->corners);
    free(mesh->indices);
    *mesh = (shaded_mesh){0};
}
