/* Changing a running fluid's setup. */
#ifndef TARN_EFFECTS_FLUID_SETUP_H
#define TARN_EFFECTS_FLUID_SETUP_H

#include "effects/fluid/state.h"

/* Brings the fields and kernels in line with `setup`, or fails and changes nothing. A caller that
 * changes the number of pictures then fills in the list, and shows the dye. */
tarn_status tarn_fluid_apply_setup(tarn_fluid *fluid, const fluid_setup *setup);

#endif
