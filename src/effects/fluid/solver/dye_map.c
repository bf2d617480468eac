/* Flow maps for the dye: the characteristic mapping method (Tessendorf and Pelfrey 2011).
 *
 * The flow advects a smooth map, and the dye is looked up through it as it was when the cycle
 * began. So the dye is blurred once in a cycle, and not in every step. What the map cannot hold is
 * `unmapped`, and is advected as usual until the next cycle: new splats, dye near a solid, and dye
 * that is stretched finer than the grid. */
#include "effects/fluid/solver/dye_map.h"

#define CYCLE_STEPS 16

void tarn_fluid_allocate_dye_map(fluid_storage *storage)
{
    gpu_pool *pool = &storage->pool;
    int width = storage->layout.dye_grid[0];
    int height = storage->layout.dye_grid[1];
    gpu_format format = dye_format(&storage->layout);
    storage->dye_map = (dye_map){
        .map = tarn_gpu_pair(pool, "dye's map", width, height, GPU_RGBA32F),
        .unmapped = tarn_gpu_pair(pool, "loose dye", width, height, format),
        .first_dye = tarn_gpu_field(pool, "dye", width, height, format),
    };
}

gpu_field tarn_fluid_extend_dye_map(tarn_fluid *fluid)
{
    fluid_storage *storage = fluid->storage;
    dye_map *state = &storage->dye_map;
    gpu_field before = storage->dye.now;
    bool restarts = state->age == 0;
    if (restarts) {
        storage->dye.now = state->first_dye;
        state->first_dye = before;
        state->first_fade = state->unmapped_fade = 1;
    }
    gpu_field unmapped = restarts ? before : state->unmapped.now;
    tarn_gpu_run2(fluid->kernels.map_dye, &state->map.next, &state->unmapped.next,
                  GPU_INPUTS(GPU_FIELD("unmapped", unmapped), GPU_FIELD("dye", before),
                             DOMAIN_INPUTS(fluid), DYE_MAP_INPUTS(state), DITHER_INPUT(fluid),
                             GPU_FLOATS("unmapped_fade", state->unmapped_fade),
                             GPU_INTS("restarts", restarts),
                             GPU_INTS("solids_moved", storage->solid.moved)));
    gpu_swap(&state->map);
    gpu_swap(&state->unmapped);
    return before;
}

/* Diffusion changes all the dye, so it ends the cycle. */
void tarn_fluid_age_dye_map(tarn_fluid *fluid)
{
    const tarn_fluid_params *params = &fluid->setup.params;
    dye_map *state = &fluid->storage->dye_map;
    state->unmapped_fade = fluid_decay(fluid, params->dye_fade);
    state->first_fade *= state->unmapped_fade;
    state->age = params->dye_diffusion > 0 ? 0 : (state->age + 1) % CYCLE_STEPS;
}
