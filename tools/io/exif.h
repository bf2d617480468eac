#ifndef TARN_IO_EXIF_H
#define TARN_IO_EXIF_H

#include <stddef.h>
#include <stdint.h>

/* A JPEG's orientation tag, from 1 to 8. It is 1, upright, for any file that has none. */
int exif_orientation(const uint8_t *file, size_t size);

#endif
