/* Obstacles: the solid map, and the face weights that it gives the solvers. */
#include "effects/fluid/solver/solids.h"

static void update_weights(tarn_fluid *fluid, fluid_system system)
{
    elliptic_solver *solver = &fluid->storage->solvers[system];
    const elliptic_level *finest = &solver->levels[0];
    const gpu_input *inputs =
        GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_ARRAY("unknowns", solver->shape.cells, 2));
    tarn_gpu_run2(fluid->kernels.openness[system], &finest->west_openness, &finest->south_openness,
                  inputs);
    if (solver->shape.anchored)
        tarn_gpu_run(fluid->kernels.anchors[system], &finest->anchors, inputs);
    tarn_elliptic_coarsen(solver);
}

void tarn_fluid_update_solids(tarn_fluid *fluid)
{
    fluid_storage *storage = fluid->storage;
    if (!storage->layout.obstacles)
        return;
    float cell_size = fluid->domain.cell_size;
    tarn_solid_map_draw(&storage->solid, &fluid->obstacles, (const float[]){cell_size, cell_size});
    tarn_fluid_update_solver_weights(fluid);
}

void tarn_fluid_update_solver_weights(tarn_fluid *fluid)
{
    fluid_storage *storage = fluid->storage;
    for (int axis = -1; axis < 2; axis++)
        tarn_gpu_advance(fluid->kernels.clearance, &storage->clearance,
                         GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_INTS("axis", axis)));
    for (int system = 0; system < SYSTEM_COUNT; system++) {
        if (storage->layout.solves[system])
            update_weights(fluid, (fluid_system)system);
    }
}
