#include "renderer/water.h"

#include "render/view.h"
#include "renderer/volumes.h"

static tarn_status draw_view(const render_stage *stage, const gpu_canvas *canvas, baked_view *baked,
                             const tarn_water_camera *camera, int layers)
{
    tarn_view view = linear_view(canvas->surface);
    memcpy(view.view, camera->view, sizeof view.view);
    memcpy(view.projection, camera->projection, sizeof view.projection);
    tarn_gpu_canvas_clear(stage->context, canvas);
    baked_view_draw(baked, stage, &view, layers, false);
    tarn_status status =
        layers & OVER_WATER ? volumes_draw_reflected(stage->context, stage->frame, &view) : TARN_OK;
    tarn_gpu_canvas_resolve(stage->context, canvas, true);
    return status;
}

tarn_status water_draw_inputs(const render_stage *stage, render_targets *targets,
                              const tarn_view *view, tarn_water_inputs *inputs)
{
    tarn_water *water = stage->frame->pool.water;
    const gpu_program *compute_sunlight = stage->waterside.compute_sunlight;
    if (compute_sunlight) {
        tarn_gpu_run_sized(compute_sunlight, &targets->sunlight, stage->inputs);
        inputs->sunlight = targets->sunlight.texture;
    }

    tarn_water_camera above;
    tarn_water_camera below;
    bool refracts = stage->water.mode == TARN_WATER_REFRACTIVE;
    tarn_status status = tarn_water_get_cameras(water, view, &above, &below);
    if (!status && refracts)
        status = tarn_water_draw_caustics(water, inputs);
    if (!status && stage->water.mode != TARN_WATER_SIMPLE) {
        status = draw_view(stage, &targets->reflection, &targets->baked_reflection, &above,
                           above.plane[1] < 0 ? UNDER_WATER : OVER_WATER | FAR_AWAY);
        inputs->reflection = targets->reflection.color.texture;
        inputs->reflection_depth = targets->reflection.depth.texture;
        memcpy(inputs->reflection_matrix, above.matrix, sizeof above.matrix);
    }
    if (!status && refracts && stage->frame->set == SET_POOL && below.plane[1] != 0) {
        status =
            draw_view(stage, &targets->refraction, &targets->baked_refraction, &below, UNDER_WATER);
        inputs->refraction = targets->refraction.color.texture;
        inputs->refraction_depth = targets->refraction.depth.texture;
        memcpy(inputs->refraction_matrix, below.matrix, sizeof below.matrix);
    }
    return status;
}

void water_copy_scene(const render_stage *stage, const render_targets *targets,
                      tarn_water_inputs *inputs)
{
    tarn_gpu_canvas_copy(stage->context, &targets->scene, &targets->background);
    tarn_gpu_canvas_copy(stage->context, &targets->scene, &targets->background_depth);
    inputs->refraction = targets->background.texture;
    inputs->refraction_depth = targets->background_depth.texture;
}

/* Wind waves are not among the ripples, and their troughs would bare the walls. */
bool water_covers_pool(const render_stage *stage, const tarn_view *view)
{
    const render_pool *pool = &stage->frame->pool;
    return stage->frame->set == SET_POOL && stage->water.ripples && stage->water.wind_speed == 0 &&
           !pool->inputs.mask && tarn_view_eye(view).y > 0;
}
