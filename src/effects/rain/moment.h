/* Where the drops and the layers are drawn. */
#ifndef TARN_EFFECTS_RAIN_MOMENT_H
#define TARN_EFFECTS_RAIN_MOMENT_H

#include "effects/rain/state.h"

/* Each layer's offset, and its tiles to a metre; a negative count mirrors it. */
void tarn_rain_place_layers(const tarn_rain *rain, float layers[TARN_RAIN_MAX_LAYERS][4]);

/* Returns their number. */
int tarn_rain_upload_drops(const tarn_rain *rain);

#endif
