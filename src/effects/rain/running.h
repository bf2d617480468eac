/* Drops running down the glass. */
#ifndef TARN_EFFECTS_RAIN_RUNNING_H
#define TARN_EFFECTS_RAIN_RUNNING_H

#include <tarn/rain.h>

/* The force of gravity and wind along the pane, in units of the drop's weight. */
void tarn_drop_force(const tarn_rain_params *params, float radius, float force[2]);

/* Moves the drops that are heavy enough. They merge, shed beads and leave trails. */
void tarn_rain_run_drops(tarn_rain *rain, float dt);

#endif
