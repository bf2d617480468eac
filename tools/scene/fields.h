/* A world's fields by name, and the figures that sum them up. */
#ifndef TARN_SCENE_FIELDS_H
#define TARN_SCENE_FIELDS_H

#include "platform/npy.h"
#include "scene/world.h"

#include <stdio.h>

typedef struct named_field named_field;

/* Returns NULL unless the scene has a field of that name. */
const named_field *field_find(const scene *source, const char *name, problem *why);

bool field_read(world *it, const named_field *field, npy_array *array, problem *why);
bool field_load(world *it, const named_field *field, const char *path, problem *why);

/* stats.c: one JSON object, on one line. */
bool stats_write(world *it, FILE *stream, problem *why);

#endif
