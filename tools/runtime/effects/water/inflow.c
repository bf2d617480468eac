#include "runtime/effects/water/inflow.h"

#include "runtime/effects/fluid/fluid.h"
#include "runtime/effects/water/water.h"

#define PLUME_CELLS 1.5f /* of the fluid's grid: the least radius that it can carry */

bool water_covers(struct world *world, const float position[3])
{
    const float *size = world->live.domain;
    return world_water(world) && position[0] >= 0 && position[0] <= size[0] && position[2] <= 0 &&
           position[2] >= -size[1];
}

/* Ripples have no dye of their own, so the fluid gets the parcel's colour, and the water the rest.
 */
static tarn_status pour_under_fluid(struct world *world, tarn_parcel parcel)
{
    const fluid_section *fluid = world_effect(world, &FLUID_SECTION)->section;
    float cell = world->live.domain[0] / (float)fluid->params.grid[0];
    tarn_splat splat = tarn_splat_defaults();
    tarn_status status =
        tarn_water_get_splat(world_water(world), &parcel, PLUME_CELLS * cell, &splat);
    parcel.color[0] = parcel.color[1] = parcel.color[2] = 1;
    parcel.turbidity = 0;
    status = status ? status : tarn_water_pour(world_water(world), &parcel, 1);
    return status ? status : tarn_fluid_splat(world_fluid(world), &splat);
}

tarn_status water_receive(struct world *world, const tarn_parcel *parcels, int count)
{
    if (!world_fluid(world) || water_has_bed_model(world_effect(world, &WATER_SECTION)->section))
        return tarn_water_pour(world_water(world), parcels, count);
    tarn_status status = TARN_OK;
    for (int i = 0; i < count && !status; i++)
        status = pour_under_fluid(world, parcels[i]);
    return status;
}
