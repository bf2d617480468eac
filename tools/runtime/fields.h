/* A world's fields by name, and the figures that sum them up. */
#ifndef TARN_RUNTIME_FIELDS_H
#define TARN_RUNTIME_FIELDS_H

#include "runtime/world.h"

typedef struct named_field {
    const field_kind *kind;
    const struct section *owner;
} named_field;

/* Fails unless the scene has a field of that name. */
bool field_find(const struct scene *scene, const char *name, named_field *field, problem *why);

/* Free the array's values, even after a failure. */
bool field_read(struct world *world, named_field field, npy_array *array, problem *why);
bool field_load(struct world *world, named_field field, const char *path, problem *why);

/* Likewise, by the library's number for a field of the effect's first object. */
bool effect_read(struct effect *effect, int field, npy_array *array, problem *why);
bool effect_summarize(struct effect *effect, int field, array_summary *summary, problem *why);

/* One JSON object, on one line. */
bool stats_write(struct world *world, FILE *stream, problem *why);

#endif
