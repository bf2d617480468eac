/* The surface is a blend of the last two steps'. All else that moves has a clock or a velocity. */
#include "effects/water/interpolate.h"

#include "geometry/pose.h"

water_history tarn_history_create(gpu_pool *pool, const tarn_water_params *params)
{
    water_history history = {.mix = tarn_gpu_kernel(pool, "water/between.glsl", NULL, GPU_RGBA16F)};
    for (int i = 0; i < 1 + water_has_bed(params); i++) {
        gpu_pair pair =
            tarn_gpu_pair(pool, "earlier surface", params->grid[0], params->grid[1], GPU_RGBA16F);
        history.earlier[i] = pair.now;
        history.between[i] = pair.next;
    }
    return history;
}

/* For a host that never interpolates, the textures keep their names. */
void tarn_history_save(tarn_water *water)
{
    water_grid *grid = &water->grid;
    water_history *history = &grid->history;
    if (!water->is_interpolated)
        return;
    SWAP(gpu_field, grid->surface, history->earlier[0]);
    SWAP(gpu_field, grid->shallow.flow, history->earlier[1]);
    history->has_earlier = true;
    history->shift[0] = history->shift[1] = 0;
}

tarn_status tarn_water_interpolate(tarn_water *water, double fraction)
{
    water_history *history = &water->grid.history;
    float old_lag = water->shown.lag;
    if (tarn_draw_time_set(&water->shown, fraction, tarn_gpu_error(water->context)))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);
    water->is_interpolated = true;
    water->wind_maps.is_current &= water->shown.lag == old_lag;
    history->is_between = history->has_earlier && water->shown.lag > 0;
    if (!history->is_between)
        return TARN_OK;

    const gpu_field latest[] = {water->grid.surface, water->grid.shallow.flow};
    tarn_gpu_enter(water->context, "tarn: water interpolate");
    for (int i = 0; i < COUNT_OF(latest) && latest[i].texture; i++)
        tarn_gpu_run(history->mix, &history->between[i],
                     GPU_INPUTS(GPU_FIELD("earlier", history->earlier[i]),
                                GPU_FIELD("latest", latest[i]),
                                GPU_ARRAY("shift", history->shift, 2),
                                GPU_FLOATS("fraction", (float)fraction)));
    tarn_gpu_leave(water->context);
    return TARN_OK;
}

void tarn_body_extrapolate(tarn_body *body, double seconds)
{
    mat4s matrix = matrix_load(body->transform);
    pose moved =
        tarn_pose_rotated((pose){glms_vec3(matrix.col[3]), glms_mat4_pick3(matrix)},
                          glms_vec3_scale(vector_load(body->angular_velocity), (float)seconds));
    moved.position = glms_vec3_muladds(vector_load(body->velocity), (float)seconds, moved.position);
    matrix_store(tarn_pose_matrix(moved), body->transform);
}
