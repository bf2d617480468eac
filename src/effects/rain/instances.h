/* Where the drops and the layers are drawn. */
#ifndef TARN_EFFECTS_RAIN_INSTANCES_H
#define TARN_EFFECTS_RAIN_INSTANCES_H

#include "effects/rain/state.h"

#define GOLDEN 0.618034 /* its multiples modulo 1 are a low-discrepancy sequence */

/* As rain/drop.vert reads it. */
typedef struct drop_instance {
    float position[2], squared_radius, id;
    float tail[2], stretch[2];
} drop_instance;

/* Its radius is 0 if the slot is free. */
drop_instance tarn_rain_drop_instance(const tarn_rain *rain, int slot);

/* Appends a drop to the list that is uploaded, unless it has dried or the list is full. */
void tarn_rain_stage_drop(const rain_drops *drops, drop_instance drop, int *count);

/* How far a layer has scrolled, in tiles. */
double tarn_rain_layer_scroll(const tarn_rain *rain, int layer);

/* Each layer's offset, and its tiles to a metre; a negative count mirrors it. */
void tarn_rain_place_layers(const tarn_rain *rain, float layers[TARN_RAIN_MAX_LAYERS][4]);

/* Returns their number. */
int tarn_rain_upload_drops(const tarn_rain *rain);

#endif
