/* Checks on the water's parameters that one row cannot make. */
#ifndef TARN_EFFECTS_WATER_PARAMS_H
#define TARN_EFFECTS_WATER_PARAMS_H

#include "effects/water/state.h"

tarn_status tarn_water_import(const tarn_water_params *theirs, tarn_water_params *ours,
                              tarn_error *error);

/* Fails, naming `what`, unless the model has a bed. */
tarn_status tarn_water_require_bed(const tarn_water *water, const char *what);

#endif
