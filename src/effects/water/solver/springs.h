/* Springs, drains, and inflows of falling liquid. */
#ifndef TARN_EFFECTS_WATER_SOLVER_SPRINGS_H
#define TARN_EFFECTS_WATER_SOLVER_SPRINGS_H

#include "effects/water/state.h"

/* As water/shallow/sources.glsl reads them. */
typedef struct spring_list {
    struct {
        float position[2], inverse_radius, rise;
        float dye[4];
    } items[TARN_WATER_MAX_SPRINGS];
    float speed; /* of the water round the strongest */
    bool has_dye;
} spring_list;

spring_list tarn_list_springs(const tarn_water *water);

/* Adds the queued inflows to water that has a bed. */
void tarn_add_inflows(tarn_water *water);

/* Of the Gaussian over which a parcel spreads as it lands. */
float tarn_plume_radius(const tarn_parcel *parcel);

#endif
