/* The particle liquid, as its two files and the tests see it. */
#ifndef TARN_RUNTIME_EFFECTS_SPH_H
#define TARN_RUNTIME_EFFECTS_SPH_H

#include "runtime/world.h"

#include <tarn/sph.h>

typedef struct sph_section {
    struct section base;
    tarn_sph_params params;
} sph_section;

typedef struct collider_section {
    struct section base;
    tarn_collider params;
} collider_section;

typedef struct block_section {
    event_section event;
    tarn_block params;
} block_section;

typedef struct spout_section {
    event_section event;
    tarn_spout params;
} spout_section;

typedef struct drain_section {
    event_section event;
    tarn_drain params;
} drain_section;

typedef struct push_section {
    event_section event;
    tarn_push params;
} push_section;

extern const section_kind SPH_SECTION, COLLIDER_SECTION, BLOCK_SECTION, SPOUT_SECTION,
    DRAIN_SECTION, PUSH_SECTION;

/* Sets the spacing at which the scene's blocks have about that many particles. */
void sph_set_resolution(struct scene *live, double particles);

#endif
