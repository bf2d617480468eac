#include "io/meshes/obj.h"

#include "core/numeric.h"
#include "io/meshes/mtl.h"
#include "io/meshes/wavefront.h"

#include <stdlib.h>

typedef struct obj_vertex {
    vec3s position;
    float color[3];
} obj_vertex;

/* With materials, each corner of a face is a vertex of the mesh, and the file's are kept here. */
typedef struct obj_reader {
    mesh_builder builder;
    int object, group; /* the open ones */
    int vertex_count;
    bool with_materials;
    text_buffer vertices, uvs, normals;
    text_buffer libraries, materials; /* as mtl_read_materials takes them */
} obj_reader;

static bool append(text_buffer *list, const void *item, size_t size, problem *why)
{
    tarn_text_append(list, item, size);
    return !list->failed || FAIL_MEMORY(why);
}

/* An OBJ file counts from 1, or back from the latest. Returns -1 if there is no such item. */
static long resolve_index(long number, long count)
{
    return number == 0 || number > count || number < -count ? -1
           : number > 0                                     ? number - 1
                                                            : count + number;
}

/* Three more numbers are a colour. One more is a weight, which only curves use. */
static bool read_vertex(obj_reader *reader, char *text, problem *why)
{
    obj_vertex vertex = {.color = {1, 1, 1}};
    if (wavefront_numbers(&text, vertex.position.raw, 3) < 3)
        return FAIL(why, EXIT_INPUT, "a vertex needs three finite numbers%s",
                    wavefront_number_hint(text));
    reader->vertex_count++;
    if (!reader->with_materials)
        return mesh_builder_add_vertex(&reader->builder, vertex.position, why);
    float color[3];
    if (wavefront_numbers(&text, color, 3) == 3)
        memcpy(vertex.color, color, sizeof color);
    return append(&reader->vertices, &vertex, sizeof vertex, why);
}

/* Exporters write NaN for a degenerate face, so what is not a number counts as not given. */
static bool read_vector(text_buffer *list, char *text, problem *why)
{
    vec3s vector = GLMS_VEC3_ZERO_INIT;
    if (wavefront_numbers(&text, vector.raw, 3) < 3 && *text && *text != '#')
        vector = GLMS_VEC3_ZERO;
    return append(list, &vector, sizeof vector, why);
}

/* The item that the number after a slash at `*text` means, or zeros. Moves `text` past it. */
static vec3s read_reference(const text_buffer *list, char **text)
{
    if (**text != '/' || strchr(BLANKS, *++*text))
        return GLMS_VEC3_ZERO;
    long index = resolve_index(strtol(*text, text, 10), (long)(list->length / sizeof(vec3s)));
    return index < 0 ? GLMS_VEC3_ZERO : ((const vec3s *)(const void *)list->chars)[index];
}

/* `text` is what follows the number of the file's vertex. */
static bool add_corner(obj_reader *reader, long index, char *text, problem *why)
{
    const obj_vertex *vertex = (const obj_vertex *)(const void *)reader->vertices.chars + index;
    mesh_attributes corner = {.material = (int)(reader->materials.length / sizeof(char *))};
    memcpy(corner.color, vertex->color, sizeof corner.color);
    memcpy(corner.uv, read_reference(&reader->uvs, &text).raw, sizeof corner.uv);
    vec3s normal = normalize_or(read_reference(&reader->normals, &text), GLMS_VEC3_ZERO);
    memcpy(corner.normal, normal.raw, sizeof corner.normal);
    return mesh_builder_add_vertex(&reader->builder, vertex->position, why) &&
           append(&reader->builder.attributes, &corner, sizeof corner, why);
}

/* A corner is v, v/vt, v//vn or v/vt/vn. */
static bool read_face(obj_reader *reader, char *text, problem *why)
{
    uint32_t corners[MAX_POLYGON_CORNERS + 1];
    uint32_t count = 0;
    text[strcspn(text, "#")] = '\0';
    while (count < COUNT_OF(corners) && *(text += strspn(text, BLANKS))) {
        char *end = NULL;
        long index = resolve_index(strtol(text, &end, 10), reader->vertex_count);
        if (index < 0 || !strchr("/" BLANKS, *end))
            return FAIL(why, EXIT_INPUT, "a face uses vertex '%.*s', and there are %d so far",
                        min_int((int)strcspn(text, BLANKS), 40), text, reader->vertex_count);
        corners[count++] =
            (uint32_t)(reader->with_materials ? reader->builder.vertex_count : index);
        if (reader->with_materials && !add_corner(reader, index, end, why))
            return false;
        text += strcspn(text, BLANKS);
    }
    return mesh_builder_add_face(&reader->builder, corners, count, why);
}

static void start_object(mesh_builder *builder, int *open, const char *name)
{
    mesh_builder_close_object(builder, *open);
    *open = mesh_builder_open_object(builder, name);
}

static bool read_line(void *user, const char *keyword, char *rest, problem *why)
{
    obj_reader *reader = user;
    if (strcmp(keyword, "v") == 0)
        return read_vertex(reader, rest, why);
    if (strcmp(keyword, "f") == 0)
        return read_face(reader, rest, why);
    if (strcmp(keyword, "g") == 0)
        start_object(&reader->builder, &reader->group, rest);
    if (strcmp(keyword, "o") == 0) {
        start_object(&reader->builder, &reader->group, "");
        start_object(&reader->builder, &reader->object, rest);
    }
    if (!reader->with_materials)
        return true;
    if (strcmp(keyword, "vt") == 0)
        return read_vector(&reader->uvs, rest, why);
    if (strcmp(keyword, "vn") == 0)
        return read_vector(&reader->normals, rest, why);
    if (strcmp(keyword, "mtllib") == 0)
        return append(&reader->libraries, (const void *)&rest, sizeof rest, why);
    if (strcmp(keyword, "usemtl") == 0)
        return append(&reader->materials, (const void *)&rest, sizeof rest, why);
    return true;
}

bool obj_parse(const char *path, file_bytes *file, bool with_materials, triangle_mesh *mesh,
               problem *why)
{
    *mesh = (triangle_mesh){0};
    obj_reader reader = {.object = NO_OBJECT, .group = NO_OBJECT, .with_materials = with_materials};
    bool ok = wavefront_parse(path, file, read_line, &reader, why);
    mesh_builder_close_object(&reader.builder, reader.object);
    mesh_builder_close_object(&reader.builder, reader.group);
    /* That is also the message for a file that is not text. */
    if (reader.builder.triangle_count == 0 &&
        (ok || (why->status == EXIT_INPUT && !why->place_length)))
        ok = FAIL(why, EXIT_INPUT,
                  "%s has no faces; a mesh is an OBJ file, or ends in .gltf, .glb, .stl, .fbx or "
                  ".ply",
                  path);
    ok = ok && (!with_materials || mtl_read_materials(path, &reader.libraries, &reader.materials,
                                                      &reader.builder, mesh, why));
    free(reader.vertices.chars);
    free(reader.uvs.chars);
    free(reader.normals.chars);
    free(reader.libraries.chars);
    free(reader.materials.chars);
    return mesh_builder_finish(&reader.builder, ok, mesh, why);
}
