/* Ear clipping (Meisters 1975). Only a reflex corner can lie in an ear, so a convex polygon takes
 * linear time. */
#include "io/meshes/polygon.h"

#include "geometry/mesh/mesh.h"

typedef struct polygon {
    vec2s points[MAX_POLYGON_CORNERS]; /* in its plane, anticlockwise */
    int next[MAX_POLYGON_CORNERS];     /* -1 once a corner is clipped */
    int reflex[MAX_POLYGON_CORNERS];
    int reflex_count;
    int tests_left; /* bounds the search in a polygon that crosses itself, and may have no ear */
} polygon;

static float orientation(vec2s a, vec2s b, vec2s c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static void project(polygon *face, const float *positions, const uint32_t *corners, int count)
{
    vec3s origin = vector_load(positions + 3 * (size_t)corners[0]);
    vec3s normal = GLMS_VEC3_ZERO_INIT;
    for (int i = 2; i < count; i++)
        normal = glms_vec3_add(
            normal, triangle_normal(origin, vector_load(positions + 3 * (size_t)corners[i - 1]),
                                    vector_load(positions + 3 * (size_t)corners[i])));
    vec3s across = normalize_or(glms_vec3_ortho(normal), GLMS_XUP);
    vec3s along = glms_vec3_cross(normalize_or(normal, GLMS_ZUP), across);
    for (int i = 0; i < count; i++) {
        vec3s point = glms_vec3_sub(vector_load(positions + 3 * (size_t)corners[i]), origin);
        face->points[i] = (vec2s){{glms_vec3_dot(point, across), glms_vec3_dot(point, along)}};
        face->next[i] = (i + 1) % count;
    }
    face->reflex_count = 0;
    for (int i = 0; i < count; i++) {
        if (orientation(face->points[(i + count - 1) % count], face->points[i],
                        face->points[(i + 1) % count]) <= 0)
            face->reflex[face->reflex_count++] = i;
    }
    face->tests_left = 2 * count * count;
}

/* Whether the corner after `first` is convex, and its triangle has no other corner in it. */
static bool is_ear(polygon *face, int first)
{
    int tip = face->next[first];
    int last = face->next[tip];
    vec2s a = face->points[first];
    vec2s b = face->points[tip];
    vec2s c = face->points[last];
    bool is_clear = orientation(a, b, c) > 0;
    face->tests_left--;
    for (int i = 0; i < face->reflex_count && is_clear; i++, face->tests_left--) {
        int other = face->reflex[i];
        vec2s point = face->points[other];
        is_clear = face->next[other] < 0 || other == first || other == tip || other == last ||
                   orientation(c, a, point) < 0 || orientation(a, b, point) < 0 ||
                   orientation(b, c, point) < 0;
    }
    return is_clear;
}

void polygon_triangulate(const float *positions, const uint32_t *corners, int count,
                         uint32_t *indices)
{
    if (count == 3) {
        memcpy(indices, corners, 3 * sizeof *indices);
        return;
    }
    polygon face;
    project(&face, positions, corners, count);
    for (int left = count, first = 0; left >= 3; left--) {
        for (int tries = 0; tries < left && face.tests_left > 0 && !is_ear(&face, first); tries++)
            first = face.next[first];
        int tip = face.next[first];
        int last = face.next[tip];
        *indices++ = corners[first];
        *indices++ = corners[tip];
        *indices++ = corners[last];
        face.next[first] = last;
        face.next[tip] = -1;
        first = last;
    }
}
