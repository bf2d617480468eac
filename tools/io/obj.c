#include "io/obj.h"

#include "core/numeric.h"
#include "core/text.h"
#include "geometry/matrix.h"

#include <stdlib.h>

#define MAX_OBJ_FILE ((size_t)256 << 20)
#define MOST_CORNERS 1024
#define BLANKS " \t\r"

typedef struct obj_reader {
    text_buffer positions, indices;
    int vertex_count;
} obj_reader;

typedef struct polygon {
    uint32_t corners[MOST_CORNERS];
    int count;
    const float *positions;
    vec3s normal;
} polygon;

static vec3s corner_at(const polygon *it, int index)
{
    return vector_load(it->positions + 3 * (size_t)it->corners[index % it->count]);
}

static float turn_of(const polygon *it, vec3s a, vec3s b, vec3s c)
{
    return glms_vec3_dot(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)), it->normal);
}

/* Whether the corner after `first` is convex, and its triangle has no other corner in it. */
static bool is_ear(const polygon *it, int first)
{
    vec3s a = corner_at(it, first);
    vec3s b = corner_at(it, first + 1);
    vec3s c = corner_at(it, first + 2);
    bool is_clear = turn_of(it, a, b, c) > 0;
    for (int i = 3; i < it->count && is_clear; i++) {
        vec3s other = corner_at(it, first + i);
        is_clear = turn_of(it, a, b, other) < 0 || turn_of(it, b, c, other) < 0 ||
                   turn_of(it, c, a, other) < 0;
    }
    return is_clear;
}

/* By clipping ears (Meisters 1975), since a face may be concave. */
static void triangulate(polygon *it, text_buffer *indices)
{
    for (int i = 2; i < it->count; i++)
        it->normal = glms_vec3_add(
            it->normal, glms_vec3_cross(glms_vec3_sub(corner_at(it, i - 1), corner_at(it, 0)),
                                        glms_vec3_sub(corner_at(it, i), corner_at(it, 0))));
    for (int first = 0; it->count >= 3; first++) {
        for (int tries = 0; tries < it->count && !is_ear(it, first); tries++)
            first++;
        first %= it->count;
        int ear = (first + 1) % it->count;
        const uint32_t triangle[] = {it->corners[first], it->corners[ear],
                                     it->corners[(ear + 1) % it->count]};
        tarn_text_append(indices, (const char *)triangle, sizeof triangle);
        memmove(it->corners + ear, it->corners + ear + 1,
                (size_t)(--it->count - ear) * sizeof *it->corners);
    }
}

static bool read_vertex(obj_reader *it, const char *text, problem *why)
{
    float position[3];
    for (int axis = 0; axis < 3; axis++) {
        char *end = NULL;
        position[axis] = strtof(text, &end);
        if (end == text || !is_finite(position[axis]) || !strchr(BLANKS, *end))
            return FAIL(why, EXIT_INPUT, "a vertex needs three finite numbers");
        text = end;
    }
    tarn_text_append(&it->positions, (const char *)position, sizeof position);
    it->vertex_count++;
    return !it->positions.failed || FAIL_MEMORY(why);
}

/* A corner is v, v/vt, v//vn or v/vt/vn. A negative v counts back from the latest vertex. */
static bool read_face(obj_reader *it, const char *text, problem *why)
{
    polygon face = {.positions = (const void *)it->positions.chars};
    while (*(text += strspn(text, BLANKS))) {
        char *end = NULL;
        long number = strtol(text, &end, 10);
        if (number == 0 || number > it->vertex_count || number < -it->vertex_count ||
            !strchr("/" BLANKS, *end))
            return FAIL(why, EXIT_INPUT, "a face uses vertex '%.*s', and there are %d so far",
                        min_int((int)strcspn(text, BLANKS), 40), text, it->vertex_count);
        if (face.count == MOST_CORNERS)
            return FAIL(why, EXIT_INPUT, "a face may have at most %d corners", MOST_CORNERS);
        face.corners[face.count++] =
            (uint32_t)(number > 0 ? number - 1 : it->vertex_count + number);
        text += strcspn(text, BLANKS);
    }
    if (face.count < 3)
        return FAIL(why, EXIT_INPUT, "a face needs three corners");
    triangulate(&face, &it->indices);
    return !it->indices.failed || FAIL_MEMORY(why);
}

static bool read_line(obj_reader *it, char *line, problem *why)
{
    line[strcspn(line, "#")] = '\0';
    line += strspn(line, BLANKS);
    if (strcspn(line, BLANKS) != 1)
        return true;
    return *line == 'v' ? read_vertex(it, line + 1, why)
                        : *line != 'f' || read_face(it, line + 1, why);
}

bool obj_parse(const char *name, file_bytes *file, triangle_mesh *mesh, problem *why)
{
    obj_reader it = {0};
    char *line = file->bytes + (strncmp(file->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    bool ok = true;
    for (int number = 1; ok && *line; number++) {
        char *end = line + strcspn(line, "\n");
        /* A backslash joins the next line on. */
        for (char *last;
             end > line && *end && *(last = end - 1 - (end - 1 > line && end[-1] == '\r')) == '\\';
             number++) {
            *last = *end = ' ';
            end += strcspn(end, "\n");
        }
        char *next = end + (*end != '\0');
        *end = '\0';
        ok = read_line(&it, line, why);
        if (!ok)
            problem_place(why, "%s:%d", name, number);
        line = next;
    }
    *mesh = (triangle_mesh){(void *)it.positions.chars, (void *)it.indices.chars, it.vertex_count,
                            (int)(it.indices.length / (3 * sizeof(uint32_t)))};
    ok = ok && (mesh->triangle_count > 0 ||
                FAIL(why, EXIT_INPUT, "%s has no faces; it must be an OBJ file", name));
    if (!ok)
        mesh_free(mesh);
    return ok;
}

bool obj_load(const char *path, triangle_mesh *mesh, problem *why)
{
    file_bytes file = {0};
    bool ok = file_read(path, MAX_OBJ_FILE, &file, why) && obj_parse(path, &file, mesh, why);
    free(file.bytes);
    return ok;
}

void mesh_free(triangle_mesh *mesh)
{
    free(mesh->positions);
    free(mesh->indices);
    *mesh = (triangle_mesh){0};
}
