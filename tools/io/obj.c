#include "io/obj.h"

#include "core/numeric.h"
#include "core/text.h"
#include "geometry/matrix.h"

#include <stdlib.h>

#define MAX_OBJ_FILE ((size_t)256 << 20)
#define MAX_CORNERS 1024
#define BLANKS " \t\r"

typedef struct obj_reader {
    text_buffer positions, indices;
    int vertex_count;
} obj_reader;

typedef struct polygon {
    uint32_t corners[MAX_CORNERS];
    int count;
    const float *positions;
    vec3s normal;
} polygon;

static vec3s corner_at(const polygon *face, int index)
{
    return vector_load(face->positions + 3 * (size_t)face->corners[index % face->count]);
}

static float turn_of(const polygon *face, vec3s a, vec3s b, vec3s c)
{
    return glms_vec3_dot(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)), face->normal);
}

/* Whether the corner after `first` is convex, and its triangle has no other corner in it. */
static bool is_ear(const polygon *face, int first)
{
    vec3s a = corner_at(face, first);
    vec3s b = corner_at(face, first + 1);
    vec3s c = corner_at(face, first + 2);
    bool is_clear = turn_of(face, a, b, c) > 0;
    for (int i = 3; i < face->count && is_clear; i++) {
        vec3s other = corner_at(face, first + i);
        is_clear = turn_of(face, a, b, other) < 0 || turn_of(face, b, c, other) < 0 ||
                   turn_of(face, c, a, other) < 0;
    }
    return is_clear;
}

/* By clipping ears (Meisters 1975), since a face may be concave. */
static void triangulate(polygon *face, text_buffer *indices)
{
    for (int i = 2; i < face->count; i++)
        face->normal = glms_vec3_add(
            face->normal, glms_vec3_cross(glms_vec3_sub(corner_at(face, i - 1), corner_at(face, 0)),
                                          glms_vec3_sub(corner_at(face, i), corner_at(face, 0))));
    for (int first = 0; face->count >= 3; first++) {
        for (int tries = 0; tries < face->count && !is_ear(face, first); tries++)
            first++;
        first %= face->count;
        int ear = (first + 1) % face->count;
        const uint32_t triangle[] = {face->corners[first], face->corners[ear],
                                     face->corners[(ear + 1) % face->count]};
        tarn_text_append(indices, (const char *)triangle, sizeof triangle);
        memmove(face->corners + ear, face->corners + ear + 1,
                (size_t)(--face->count - ear) * sizeof *face->corners);
    }
}

static bool read_vertex(obj_reader *reader, const char *text, problem *why)
{
    float position[3];
    for (int axis = 0; axis < 3; axis++) {
        char *end = NULL;
        position[axis] = strtof(text, &end);
        if (end == text || !is_finite(position[axis]) || !strchr(BLANKS, *end))
            return FAIL(why, EXIT_INPUT, "a vertex needs three finite numbers");
        text = end;
    }
    tarn_text_append(&reader->positions, (const char *)position, sizeof position);
    reader->vertex_count++;
    return !reader->positions.failed || FAIL_MEMORY(why);
}

/* A corner is v, v/vt, v//vn or v/vt/vn. A negative v counts back from the latest vertex. */
static bool read_face(obj_reader *reader, const char *text, problem *why)
{
    polygon face = {.positions = (const void *)reader->positions.chars};
    while (*(text += strspn(text, BLANKS))) {
        char *end = NULL;
        long number = strtol(text, &end, 10);
        if (number == 0 || number > reader->vertex_count || number < -reader->vertex_count ||
            !strchr("/" BLANKS, *end))
            return FAIL(why, EXIT_INPUT, "a face uses vertex '%.*s', and there are %d so far",
                        min_int((int)strcspn(text, BLANKS), 40), text, reader->vertex_count);
        if (face.count == MAX_CORNERS)
            return FAIL(why, EXIT_INPUT, "a face may have at most %d corners", MAX_CORNERS);
        face.corners[face.count++] =
            (uint32_t)(number > 0 ? number - 1 : reader->vertex_count + number);
        text += strcspn(text, BLANKS);
    }
    if (face.count < 3)
        return FAIL(why, EXIT_INPUT, "a face needs three corners");
    triangulate(&face, &reader->indices);
    return !reader->indices.failed || FAIL_MEMORY(why);
}

static bool read_line(obj_reader *reader, char *line, problem *why)
{
    line[strcspn(line, "#")] = '\0';
    line += strspn(line, BLANKS);
    if (strcspn(line, BLANKS) != 1)
        return true;
    return *line == 'v' ? read_vertex(reader, line + 1, why)
                        : *line != 'f' || read_face(reader, line + 1, why);
}

bool obj_parse(const char *name, file_bytes *file, triangle_mesh *mesh, problem *why)
{
    obj_reader reader = {0};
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
        ok = read_line(&reader, line, why);
        if (!ok)
            problem_place(why, "%s:%d", name, number);
        line = next;
    }
    *mesh =
        (triangle_mesh){(void *)reader.positions.chars, (void *)reader.indices.chars,
                        reader.vertex_count, (int)(reader.indices.length / (3 * sizeof(uint32_t)))};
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
