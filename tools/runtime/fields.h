/* A world's fields by name, and the figures that sum them up. */
#ifndef TARN_RUNTIME_FIELDS_H
#define TARN_RUNTIME_FIELDS_H

#include "io/npy.h"
#include "runtime/world.h"

#include <stdio.h>

typedef struct field_kind field_kind;

typedef struct named_field {
    const field_kind *kind;
    const section *owner;
} named_field;

/* Fails unless the scene has a field of that name. */
bool field_find(const scene *source, const char *name, named_field *field, problem *why);

bool field_read(world *it, named_field field, npy_array *array, problem *why);
bool field_load(world *it, named_field field, const char *path, problem *why);

/* stats.c: one JSON object, on one line. */
bool stats_write(world *it, FILE *stream, problem *why);

#endif
