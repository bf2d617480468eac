/* Wavefront OBJ files: their vertices and faces, and nothing else. */
#ifndef TARN_IO_OBJ_H
#define TARN_IO_OBJ_H

#include "io/files.h"

typedef struct triangle_mesh {
    float *positions;
    uint32_t *indices;
    int vertex_count, triangle_count;
} triangle_mesh;

bool obj_load(const char *path, triangle_mesh *mesh, problem *why);

/* It overwrites the file's bytes. */
bool obj_parse(const char *name, file_bytes *file, triangle_mesh *mesh, problem *why);

void mesh_free(triangle_mesh *mesh);

#endif
