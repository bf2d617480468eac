/* NumPy's array files. */
#ifndef TARN_IO_NPY_H
#define TARN_IO_NPY_H

#include "io/files.h"

#define MAX_NPY_FILE ((size_t)3 << 30)

/* In C order. Free `values`. */
typedef struct npy_array {
    int rank;
    size_t extent[3];
    float *values;
} npy_array;

/* One channel makes a rank of 2. It has no values yet. */
npy_array npy_of_shape(tarn_shape shape);
size_t npy_count(const npy_array *array);

/* Such as "(128, 257)". */
void npy_describe(const npy_array *array, char *text, size_t capacity);

/* Floats, integers or bools, in C or Fortran order and either byte order. `name` is for messages.
 */
bool npy_parse(const char *name, const file_bytes *file, npy_array *array, problem *why);
bool npy_load(const char *path, npy_array *array, problem *why);

/* float32, whole or not at all. */
bool npy_save(const char *path, const npy_array *array, problem *why);

#endif
