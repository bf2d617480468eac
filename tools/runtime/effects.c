#include "runtime/effects.h"

/* To add an effect, add its line. One that reads another's results comes after it. */
#define EACH_EFFECT(X) \
    X(FLUID)           \
    X(INK)             \
    X(WATER)           \
    X(DRAWING)         \
    X(OBSTACLE)        \
    X(FLOATS)          \
    X(SPH)             \
    X(BOTTLE)          \
    X(PROP)            \
    X(RAIN)

#define DECLARE(name) extern const effect_type name##_EFFECT;
#define LIST(name) &name##_EFFECT,

EACH_EFFECT(DECLARE)
const effect_type *const EFFECT_TYPES[] = {EACH_EFFECT(LIST) NULL};

_Static_assert(sizeof EFFECT_TYPES <= sizeof(const effect_type *[MAX_EFFECTS]),
               "raise MAX_EFFECTS");

scene_schema effects_schema(void)
{
    const section_kind *kinds[MAX_SECTION_KINDS];
    int count = 0;
    for (const effect_type *const *type = EFFECT_TYPES; *type; type++) {
        for (const section_kind *const *kind = (*type)->sections; *kind; kind++)
            kinds[count++] = *kind;
    }
    return schema_with(kinds, count);
}

const effect_type *effect_of_kind(const section_kind *kind)
{
    const effect_type *const *type = EFFECT_TYPES;
    while (*type && (*type)->sections[0] != kind)
        type++;
    return *type;
}
