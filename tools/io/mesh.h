/* Mesh files: their triangles and named objects, and on request their materials. */
#ifndef TARN_IO_MESH_H
#define TARN_IO_MESH_H

#include "geometry/mesh/mesh.h"
#include "io/files.h"
#include "io/image.h"

#include <tarn/bottle.h>

#define MAX_MESH_FILE ((size_t)256 << 20)
#define MAX_MESH_TRIANGLES TARN_BOTTLE_MAX_TRIANGLES

/* An object, group or node, as a range of triangles. Ranges may nest, and names may repeat. */
typedef struct mesh_object {
    char *name;
    int first, end;
} mesh_object;

/* All that a vertex has but its position. */
typedef struct mesh_attributes {
    float normal[3]; /* zeros if the file gives none */
    float uv[2], color[3];
    int material;
} mesh_attributes;

typedef enum material_map {
    MAP_COLOR,
    MAP_EMISSION,
    MAP_NORMAL,          /* this and the rest are not colours */
    MAP_METAL_ROUGHNESS, /* in blue and green */
    MAP_OCCLUSION,
    MAP_COUNT
} material_map;

#define NO_PICTURE (-1)

/* glTF's metallic-roughness model. Each factor multiplies its map, and colours are linear. */
typedef struct mesh_material {
    float color[3], emission[3];
    float roughness, metalness;
    float cutoff;        /* it has holes where the colour map's alpha is less */
    int maps[MAP_COUNT]; /* indices of the mesh's pictures, or NO_PICTURE */
} mesh_material;

#define PLAIN_MATERIAL                   \
    ((mesh_material){.color = {1, 1, 1}, \
                     .roughness = 0.6f,  \
                     .maps = {NO_PICTURE, NO_PICTURE, NO_PICTURE, NO_PICTURE, NO_PICTURE}})

/* The lobe of Phong's exponent n has a slope of sqrt(2 / (n + 2)). */
static inline float roughness_from_phong(float exponent)
{
    return powf(2 / (exponent + 2), 0.25f);
}

/* In the file's own frame and units, with its nodes' transforms applied. */
typedef struct triangle_mesh {
    float *positions;
    uint32_t *indices;
    int vertex_count, triangle_count;
    mesh_object *objects;
    int object_count;
    char **other_files; /* that were read for it, such as a glTF file's buffers */
    int other_file_count;

    /* These are zeros but from mesh_load_with_materials. */
    mesh_attributes *attributes;
    mesh_material *materials;
    image *pictures;
    int material_count, picture_count;
    problem material_problem; /* if it has a status, the materials are not whole */
} triangle_mesh;

/* The extension chooses among glTF, GLB, STL, FBX and PLY. Any other file is read as OBJ. Free
 * `mesh` even after a failure. */
bool mesh_load(const char *path, triangle_mesh *mesh, problem *why);

/* Likewise. A material that cannot be read is no failure: see `material_problem`. */
bool mesh_load_with_materials(const char *path, triangle_mesh *mesh, problem *why);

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
