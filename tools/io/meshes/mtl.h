/* The materials of an OBJ file, from its MTL files. */
#ifndef TARN_IO_MESHES_MTL_H
#define TARN_IO_MESHES_MTL_H

#include "io/meshes/builder.h"

/* `libraries` and `used` are arrays of strings: what follows each `mtllib` and each `usemtl`. A
 * vertex's material is a place in `used`, counted from 1, or 0 for none. It becomes an index of the
 * mesh's materials. This fails only if there is no memory. */
bool mtl_read_materials(const char *obj_path, const text_buffer *libraries, const text_buffer *used,
                        mesh_builder *builder, triangle_mesh *mesh, problem *why);

#endif
