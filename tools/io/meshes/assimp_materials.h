/* Assimp's materials, and the pictures that they name. */
#ifndef TARN_IO_MESHES_ASSIMP_MATERIALS_H
#define TARN_IO_MESHES_ASSIMP_MATERIALS_H

#include "io/meshes/builder.h"

#include <assimp/scene.h>

/* Gives `mesh` at least one material, and lists the pictures' files in `builder`. It fails only if
 * there is no memory. */
bool assimp_read_materials(const struct aiScene *scene, const char *path, mesh_builder *builder,
                           triangle_mesh *mesh, problem *why);

#endif
