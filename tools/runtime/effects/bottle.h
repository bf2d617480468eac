/* Bottles, as their two files and the tests see them. */
#ifndef TARN_RUNTIME_EFFECTS_BOTTLE_H
#define TARN_RUNTIME_EFFECTS_BOTTLE_H

#include "runtime/world.h"
#include "scene/mesh_keys.h"

#include <tarn/bottle.h>

typedef struct bottle_section {
    struct section base;
    tarn_bottle_params params;
    placement place;
    mesh_frame frame;
    section_text mesh, mesh_object, foam_texture;
    float left, right; /* how far it reaches along x, from its origin */
} bottle_section;

extern const section_kind BOTTLE_SECTION;

#endif
