/* Validation of the fluid's parameters, and its edges by axis and side. */
#ifndef TARN_EFFECTS_FLUID_PARAMS_H
#define TARN_EFFECTS_FLUID_PARAMS_H

#include <tarn/fluid.h>

#include <stdbool.h>

typedef struct fluid_edge {
    int32_t kind;
    const float *velocity;
} fluid_edge;

/* Like tarn_params_import, and also checks that the edges fit together. */
tarn_status tarn_fluid_import(const tarn_fluid_params *theirs, tarn_fluid_params *ours,
                              tarn_error *error);
fluid_edge tarn_fluid_edge(const tarn_fluid_params *params, int axis, int side);
bool tarn_fluid_has_edge(const tarn_fluid_params *params, int32_t kind);

/* Whether an edge is an inflow or an outflow. */
bool tarn_fluid_is_open(const tarn_fluid_params *params);

#endif
