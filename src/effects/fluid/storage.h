/* The fields and solvers that a setup needs. */
#ifndef TARN_EFFECTS_FLUID_STORAGE_H
#define TARN_EFFECTS_FLUID_STORAGE_H

#include "effects/fluid/state.h"

fluid_layout tarn_fluid_layout(const fluid_setup *setup);

/* Creates what `storage->layout` asks for. A failure is the pool's error. */
void tarn_fluid_allocate(fluid_storage *storage);

/* Frees the struct too. It may be NULL. */
void tarn_fluid_free_storage(fluid_storage *storage);

#endif
