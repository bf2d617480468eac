#include "io/meshes/obj.h"

#include "core/numeric.h"
#include "io/meshes/builder.h"
#include "io/utf8.h"

#include <stdlib.h>

#define BLANKS " \t"
#define LINE_ENDS "\r\n"

typedef struct obj_reader {
    mesh_builder builder;
    int object, group; /* the open ones */
} obj_reader;

static bool read_vertex(mesh_builder *builder, const char *text, problem *why)
{
    vec3s position;
    for (int axis = 0; axis < 3; axis++) {
        char *end = NULL;
        position.raw[axis] = strtof(text, &end);
        if (end == text || !strchr(BLANKS, *end))
            return FAIL(why, EXIT_INPUT, "a vertex needs three finite numbers%s",
                        *end == ',' ? ", with decimal points and no commas" : "");
        text = end;
    }
    return mesh_builder_add_vertex(builder, position, why);
}

/* A corner is v, v/vt, v//vn or v/vt/vn. A negative v counts back from the latest vertex. */
static bool read_face(mesh_builder *builder, const char *text, problem *why)
{
    uint32_t corners[MAX_POLYGON_CORNERS + 1];
    uint32_t count = 0;
    int vertices = builder->vertex_count;
    while (count < COUNT_OF(corners) && *(text += strspn(text, BLANKS))) {
        char *end = NULL;
        long number = strtol(text, &end, 10);
        if (number == 0 || number > vertices || number < -vertices || !strchr("/" BLANKS, *end))
            return FAIL(why, EXIT_INPUT, "a face uses vertex '%.*s', and there are %d so far",
                        min_int((int)strcspn(text, BLANKS), 40), text, vertices);
        corners[count++] = (uint32_t)(number > 0 ? number - 1 : vertices + number);
        text += strcspn(text, BLANKS);
    }
    return mesh_builder_add_face(builder, corners, count, why);
}

/* The name is the rest of the line. */
static void start_object(mesh_builder *builder, int *open, char *name)
{
    name += strspn(name, BLANKS);
    for (size_t length = strlen(name); length > 0 && strchr(BLANKS, name[length - 1]);)
        name[--length] = '\0';
    mesh_builder_close_object(builder, *open);
    *open = mesh_builder_open_object(builder, name);
}

static bool read_line(obj_reader *reader, char *line, problem *why)
{
    line += strspn(line, BLANKS);
    if (strcspn(line, BLANKS "#") != 1)
        return true;
    if (*line == 'o')
        start_object(&reader->builder, &reader->group, line + strlen(line));
    /* 3ds Max puts a # in its names. */
    if (*line == 'o' || *line == 'g')
        start_object(&reader->builder, *line == 'o' ? &reader->object : &reader->group, line + 1);
    line[strcspn(line, "#")] = '\0';
    return *line == 'v' ? read_vertex(&reader->builder, line + 1, why)
                        : *line != 'f' || read_face(&reader->builder, line + 1, why);
}

/* Ends the line with a zero, and returns the next. A backslash joins the next line on. */
static char *cut_line(char *line, int *number)
{
    for (char *end = line;; ++*number) {
        end += strcspn(end, LINE_ENDS);
        size_t length = end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0';
        if (length == 0 || end == line || end[-1] != '\\') {
            *end = '\0';
            return end + length;
        }
        memset(end - 1, ' ', length + 1);
    }
}

bool obj_parse(const char *name, file_bytes *file, triangle_mesh *mesh, problem *why)
{
    *mesh = (triangle_mesh){0};
    if (!utf8_decode(name, file, why))
        return false;
    obj_reader reader = {.object = NO_OBJECT, .group = NO_OBJECT};
    char *line = file->bytes;
    bool ok = true;
    for (int number = 1; ok && *line; number++) {
        char *next = cut_line(line, &number);
        ok = read_line(&reader, line + (strncmp(line, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0), why);
        if (!ok)
            problem_place(why, "%s:%d", name, number);
        line = next;
    }
    mesh_builder_close_object(&reader.builder, reader.object);
    mesh_builder_close_object(&reader.builder, reader.group);
    ok = ok &&
         (reader.builder.triangle_count > 0 ||
          FAIL(why, EXIT_INPUT,
               "%s has no faces; a mesh is an OBJ file, or ends in .gltf, .glb, .stl, .fbx or .ply",
               name));
    ok = ok && (line == file->bytes + file->size ||
                FAIL(why, EXIT_INPUT, "%s is not a text file: it has a zero byte", name));
    return mesh_builder_finish(&reader.builder, ok, mesh, why);
}
