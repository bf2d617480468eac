/* Mesh files: their triangles and named objects, and nothing else. */
#ifndef TARN_IO_MESH_H
#define TARN_IO_MESH_H

#include "geometry/mesh.h"
#include "io/files.h"

#include <tarn/bottle.h>

#define MAX_MESH_FILE ((size_t)256 << 20)
#define MAX_MESH_TRIANGLES TARN_BOTTLE_MAX_TRIANGLES

/* An object, group or node, as a range of triangles. Ranges may nest, and names may repeat. */
typedef struct mesh_object {
    char *name;
    int first, end;
} mesh_object;

/* In the file's own frame and units, with its nodes' transforms applied. */
typedef struct triangle_mesh {
    float *positions;
    uint32_t *indices;
    int vertex_count, triangle_count;
    mesh_object *objects;
    int object_count;
    char **other_files; /* that were read for it, such as a glTF file's buffers */
    int other_file_count;
} triangle_mesh;

/* The extension chooses among glTF, GLB, STL, FBX and PLY. Any other file is read as OBJ. Free
 * `mesh` even after a failure. */
bool mesh_load(const char *path, triangle_mesh *mesh, problem *why);
void mesh_free(triangle_mesh *mesh);

bool mesh_has_extension(const char *path);

/* Copies the triangles of the objects with that name, in any letter case, or all for NULL. Free
 * `out` even after a failure. */
bool mesh_extract(const triangle_mesh *mesh, const char *object, mat4s transform,
                  triangle_mesh *out, problem *why);

/* Of the vertices that its triangles use. */
aabb mesh_bounds(const triangle_mesh *mesh);

static inline mesh_arrays mesh_as_arrays(const triangle_mesh *mesh)
{
    return (mesh_arrays){mesh->positions, mesh->indices, mesh->vertex_count, mesh->triangle_count};
}

#endif
