/* Downsampled copies of the background: sharp, defocused, and scattered by the mist. They have the
 * viewport's aspect ratio and a fixed area, so the blur looks and costs the same at every size. */
#ifndef TARN_EFFECTS_RAIN_BACKDROP_H
#define TARN_EFFECTS_RAIN_BACKDROP_H

#include "gpu/gpu.h"

#include <tarn/rain.h>

typedef struct rain_backdrop {
    gpu_pool pool;
    gpu_field sharp, blurred, haze;
} rain_backdrop;

/* Reallocates the copies if a viewport of `size` has another aspect ratio. */
tarn_status tarn_backdrop_fit(tarn_rain *rain, const int size[2]);

/* Fits the copies and fills them. `background` holds the inputs of rain/background.glsl. */
tarn_status tarn_backdrop_update(tarn_rain *rain, const gpu_input *background, const int size[2]);

#endif
