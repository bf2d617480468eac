/* The pool's water, as other effects and the tests see it. */
#ifndef TARN_RUNTIME_EFFECTS_WATER_H
#define TARN_RUNTIME_EFFECTS_WATER_H

#include "runtime/world.h"

#include <tarn/water.h>

extern const section_kind WATER_SECTION;

static inline tarn_water *world_water(struct world *world)
{
    return world_object(world, &WATER_SECTION);
}

#endif
