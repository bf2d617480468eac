/* The water's parts on the GPU. Each is recreated only when something that it depends on changes.
 */
#ifndef TARN_EFFECTS_WATER_PARTS_H
#define TARN_EFFECTS_WATER_PARTS_H

#include "effects/water/state.h"

/* Makes the parts that `params` and `uses` change, and takes them and those two only if all could
 * be made. It guards the GL state. */
tarn_status tarn_water_recreate_parts(tarn_water *water, const tarn_water_params *params,
                                      water_uses uses);

static inline tarn_status tarn_water_use(tarn_water *water, water_uses uses)
{
    const tarn_water_params params = water->params;
    return tarn_water_recreate_parts(water, &params, uses);
}

/* For a dry run. */
void tarn_water_allocate_parts(tarn_context *context, const tarn_water_params *params);

void tarn_water_release_parts(tarn_water *water);

#endif
