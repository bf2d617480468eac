/* The list of effects. */
#ifndef TARN_RUNTIME_EFFECTS_H
#define TARN_RUNTIME_EFFECTS_H

#include "runtime/effect.h"
#include "scene/load.h"

#define MAX_EFFECTS 16

/* Ends with NULL. They are completed, stepped and drawn in this order. */
extern const effect_type *const EFFECT_TYPES[];

/* Every section of every effect, for scene_load. */
scene_schema effects_schema(void);

/* The effect whose first kind of section this is, or NULL. */
const effect_type *effect_of_kind(const section_kind *kind);

#endif
