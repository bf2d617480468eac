#include "io/meshes/builder.h"

#include "core/numeric.h"

#include <stdlib.h>

#define MAX_VERTICES (12 * MAX_MESH_TRIANGLES)
#define MAX_OBJECTS MAX_MESH_TRIANGLES /* any more go unnamed */

bool mesh_builder_add_vertex(mesh_builder *builder, vec3s position, problem *why)
{
    if (first_out_of_range(position.raw, 3, FLT_MAX) < 3)
        return FAIL(why, EXIT_INPUT, "a vertex needs three finite numbers");
    if (builder->vertex_count == MAX_VERTICES)
        return FAIL(why, EXIT_INPUT, "a mesh may have at most %d vertices", MAX_VERTICES);
    tarn_text_append(&builder->positions, (const char *)position.raw, sizeof position.raw);
    builder->vertex_count++;
    return true;
}

bool mesh_check_triangle_count(double count, problem *why)
{
    return count <= MAX_MESH_TRIANGLES ||
           FAIL(why, EXIT_INPUT, "a mesh may have at most %d triangles; decimate it",
                MAX_MESH_TRIANGLES);
}

bool mesh_builder_add_face(mesh_builder *builder, const uint32_t *corners, uint32_t count,
                           problem *why)
{
    if (count < 3 || count > MAX_POLYGON_CORNERS)
        return FAIL(why, EXIT_INPUT, "a face needs three corners, and may have at most %d",
                    MAX_POLYGON_CORNERS);
    builder->triangle_count += (int)count - 2;
    if (!mesh_check_triangle_count(builder->triangle_count, why))
        return false;
    tarn_text_append(&builder->faces, (const char *)&count, sizeof count);
    tarn_text_append(&builder->faces, (const char *)corners, count * sizeof *corners);
    return true;
}

/* Appends a struct whose first member is a copy of `text`. Returns its index, or NO_OBJECT. */
static int append_named(mesh_builder *builder, text_buffer *list, const char *text, void *item,
                        size_t size)
{
    char *copy = strdup(text);
    memcpy(item, &copy, sizeof copy);
    if (copy)
        tarn_text_append(list, item, size);
    if (copy && !list->failed)
        return (int)(list->length / size) - 1;
    free(copy);
    builder->has_lost_name = true;
    return NO_OBJECT;
}

int mesh_builder_open_object(mesh_builder *builder, const char *name)
{
    mesh_object object = {NULL, builder->triangle_count, builder->triangle_count};
    if (!*name || builder->objects.length / sizeof object == MAX_OBJECTS)
        return NO_OBJECT;
    return append_named(builder, &builder->objects, name, &object, sizeof object);
}

void mesh_builder_close_object(mesh_builder *builder, int object)
{
    if (object != NO_OBJECT)
        ((mesh_object *)(void *)builder->objects.chars)[object].end = builder->triangle_count;
}

void mesh_builder_add_other_file(mesh_builder *builder, const char *path)
{
    char *copy = NULL;
    append_named(builder, &builder->other_files, path, &copy, sizeof copy);
}

static bool triangulate_faces(const mesh_builder *builder, triangle_mesh *mesh)
{
    mesh->indices = calloc((size_t)builder->triangle_count + 1, sizeof(uint32_t[3]));
    const uint32_t *face = (const void *)builder->faces.chars;
    for (; mesh->indices && mesh->triangle_count < builder->triangle_count; face += 1 + *face) {
        polygon_triangulate(mesh->positions, face + 1, (int)*face,
                            mesh->indices + 3 * (size_t)mesh->triangle_count);
        mesh->triangle_count += (int)*face - 2;
    }
    return mesh->indices;
}

bool mesh_builder_finish(mesh_builder *builder, bool ok, triangle_mesh *mesh, problem *why)
{
    mesh->positions = (void *)builder->positions.chars;
    mesh->attributes = (void *)builder->attributes.chars;
    mesh->vertex_count = builder->vertex_count;
    mesh->objects = (void *)builder->objects.chars;
    mesh->object_count = (int)(builder->objects.length / sizeof(mesh_object));
    mesh->other_files = (void *)builder->other_files.chars;
    mesh->other_file_count = (int)(builder->other_files.length / sizeof(char *));
    bool is_whole = !builder->positions.failed && !builder->faces.failed &&
                    !builder->attributes.failed && !builder->has_lost_name;
    ok = ok && ((is_whole && triangulate_faces(builder, mesh)) || FAIL_MEMORY(why));
    free(builder->faces.chars);
    return ok;
}
