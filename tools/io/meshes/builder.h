/* Collects what a reader finds in a mesh file. Faces are triangulated last, so that a file with too
 * many is refused before any of that work. */
#ifndef TARN_IO_MESHES_BUILDER_H
#define TARN_IO_MESHES_BUILDER_H

#include "core/text.h"
#include "io/mesh.h"
#include "io/meshes/polygon.h"

#define NO_OBJECT (-1)

/* It starts as zeros. Its buffers hold arrays, and a failed allocation shows at the finish. */
typedef struct mesh_builder {
    text_buffer positions, objects, other_files;
    text_buffer attributes; /* empty, or one for each vertex */
    text_buffer faces;      /* each one's count of corners, and then the corners */
    int vertex_count, triangle_count;
    bool has_lost_name;
} mesh_builder;

bool mesh_builder_add_vertex(mesh_builder *builder, vec3s position, problem *why);

/* Refuses more than a mesh may have. */
bool mesh_check_triangle_count(double count, problem *why);

/* The corners are vertices that have been added. */
bool mesh_builder_add_face(mesh_builder *builder, const uint32_t *corners, uint32_t count,
                           problem *why);

/* An object has the faces that are added until it is closed. An empty name gives NO_OBJECT, which
 * may be closed too. */
int mesh_builder_open_object(mesh_builder *builder, const char *name);
void mesh_builder_close_object(mesh_builder *builder, int object);

void mesh_builder_add_other_file(mesh_builder *builder, const char *path);

/* Moves everything into `mesh`, which has no triangles yet. Call it even after a failure, with `ok`
 * false. */
bool mesh_builder_finish(mesh_builder *builder, bool ok, triangle_mesh *mesh, problem *why);

#endif
