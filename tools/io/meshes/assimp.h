/* Mesh files, through Assimp. A build has this if TARN_ASSIMP is 1. */
#ifndef TARN_IO_MESHES_ASSIMP_H
#define TARN_IO_MESHES_ASSIMP_H

#include "io/mesh.h"

/* Free `mesh` even after a failure. */
bool assimp_load(const char *path, bool with_materials, triangle_mesh *mesh, problem *why);

#endif
