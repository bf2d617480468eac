#ifndef TARN_IO_MESHES_POLYGON_H
#define TARN_IO_MESHES_POLYGON_H

#include <stdint.h>

#define MAX_POLYGON_CORNERS 1024

/* Writes the indices of `count` - 2 triangles. The polygon may be concave. */
void polygon_triangulate(const float *positions, const uint32_t *corners, int count,
                         uint32_t *indices);

#endif
