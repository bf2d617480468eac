/* New drops landing on the glass. */
#ifndef TARN_EFFECTS_RAIN_RAINFALL_H
#define TARN_EFFECTS_RAIN_RAINFALL_H

#include <tarn/rain.h>

/* Lands the drops and droplets that fall in `dt`, and merges them with those that they hit. */
void tarn_rain_land_drops(tarn_rain *rain, float dt);

#endif
