/* Drawing the fluid between two steps. A blend of both would show a fast thread twice, so the dye
 * is advected back from the later one. */
#include "effects/fluid/state.h"

static void move_solids_back(tarn_fluid *fluid)
{
    obstacle_list shown = fluid->obstacles;
    float cell_size = fluid->domain.cell_size;
    tarn_obstacles_drop_deleted_masks(fluid->context, &shown);
    for (int i = 0; i < shown.count; i++)
        tarn_obstacle_extrapolate(&shown.items[i], -fluid->shown.lag);
    tarn_solid_map_draw(&fluid->storage->shown_solid, &shown,
                        (const float[]){cell_size, cell_size});
}

tarn_status tarn_fluid_interpolate(tarn_fluid *fluid, double fraction)
{
    fluid_storage *storage = fluid->storage;
    bool solids_move = tarn_obstacles_have_motion(&fluid->obstacles);
    if (tarn_draw_time_set(&fluid->shown, fraction, tarn_gpu_error(fluid->context)))
        return tarn_gpu_report(fluid->context, TARN_ERROR_INVALID);
    if (storage->sleep.monitor.is_asleep ||
        !(fluid->has_dye || storage->layout.pictures > 0 || solids_move))
        fluid->shown.lag = 0;
    if (fluid->shown.lag == 0)
        return TARN_OK;

    tarn_gpu_enter(fluid->context, "tarn: fluid interpolate");
    tarn_gpu_run(fluid->kernels.interpolate, &storage->dye.next,
                 GPU_INPUTS(GPU_FLOATS("dt", -fluid->shown.lag), DOMAIN_INPUTS(fluid),
                            GPU_FIELD("dye", *visible_dye(storage))));
    if (solids_move)
        move_solids_back(fluid);
    tarn_gpu_leave(fluid->context);
    return TARN_OK;
}
