/* The files that Assimp reads. */
#ifndef TARN_IO_MESHES_ASSIMP_FILES_H
#define TARN_IO_MESHES_ASSIMP_FILES_H

#include "io/meshes/builder.h"

#include <assimp/scene.h>

/* Lists in `builder` the other files that it reads. `unread` says why if it returns NULL; else it
 * has a status if Assimp went on without a file. */
const struct aiScene *assimp_import(const char *path, mesh_builder *builder, problem *unread);

#endif
