/* Wavefront OBJ files, which every build reads. */
#ifndef TARN_IO_MESHES_OBJ_H
#define TARN_IO_MESHES_OBJ_H

#include "io/mesh.h"

/* It changes the file's bytes. Free `mesh` even after a failure. */
bool obj_parse(const char *path, file_bytes *file, bool with_materials, triangle_mesh *mesh,
               problem *why);

#endif
