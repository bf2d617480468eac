#include "runtime/effects/water_inflow.h"

#include "runtime/effects/fluid.h"
#include "runtime/effects/water.h"

#define PLUME_CELLS 1.5f /* of the fluid's grid: the least radius that it can carry */

bool water_covers(struct world *world, const float position[3])
{
    const float *size = world->live.domain;
    return world_water(world) && position[0] >= 0 && position[0] <= size[0] && position[2] <= 0 &&
           position[2] >= -size[1];
}

/* A Gaussian of radius r and height 1 holds pi r². */
static tarn_splat splat_of(struct world *world, const tarn_inflow *inflow)
{
    const fluid_section *fluid = world_effect(world, &FLUID_SECTION)->section;
    const water_section *water = world_effect(world, &WATER_SECTION)->section;
    tarn_splat splat = tarn_splat_defaults();
    splat.position[0] = inflow->position[0];
    splat.position[1] = -inflow->position[2];
    splat.radius =
        fmaxf(inflow->radius, PLUME_CELLS * world->live.domain[0] / (float)fluid->params.grid[0]);
    float rise = inflow->volume / ((float)PI * square(splat.radius));
    float share = rise / (rise + water->params.depth);
    splat.velocity[0] = share * inflow->velocity[0];
    splat.velocity[1] = -share * inflow->velocity[2];
    splat.amount = fminf(rise * inflow->dye, 100);
    memcpy(splat.color, inflow->color, sizeof splat.color);
    return splat;
}

tarn_status water_receive(struct world *world, const tarn_inflow *inflows, int count)
{
    tarn_fluid *fluid = world_fluid(world);
    if (!fluid)
        return tarn_water_pour(world_water(world), inflows, count);
    tarn_status status = TARN_OK;
    for (int i = 0; i < count && !status; i++) {
        tarn_inflow clear = inflows[i];
        clear.dye = 0;
        tarn_splat splat = splat_of(world, &inflows[i]);
        status = tarn_water_pour(world_water(world), &clear, 1);
        status = status ? status : tarn_fluid_splat(fluid, &splat);
    }
    return status;
}
