/* Bottles, as their two files and the tests see them. */
#ifndef TARN_RUNTIME_EFFECTS_BOTTLE_H
#define TARN_RUNTIME_EFFECTS_BOTTLE_H

#include "runtime/world.h"

#include <tarn/bottle.h>

typedef struct bottle_section {
    struct section base;
    tarn_bottle_params params;
    placement place;
    section_text mesh, foam_texture;
} bottle_section;

extern const section_kind BOTTLE_SECTION;

#endif
