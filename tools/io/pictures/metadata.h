/* The orientation and the ICC profile of JPEG and PNG files, which stb_image skips. */
#ifndef TARN_IO_PICTURES_METADATA_H
#define TARN_IO_PICTURES_METADATA_H

#include "io/files.h"

/* Sets what the file has, and leaves the rest. A damaged profile has bytes and a size of 0. Returns
 * false if there is no memory. */
bool metadata_read(const file_bytes *file, int *orientation, file_bytes *profile);

/* The orientation tag of an EXIF block, from 1 to 8. It is 1, upright, if there is none. */
int exif_orientation(const uint8_t *exif, size_t size);

#endif
