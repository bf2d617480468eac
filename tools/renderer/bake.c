#include "renderer/bake.h"

#include "core/numeric.h"
#include "render/view.h"
#include "renderer/stage.h"

bool frame_is_baked(const render_frame *frame)
{
    return set_has_water(frame->set) &&
           (frame_has_environment(frame) || frame->stage->quality < QUALITY_HIGH);
}

baked_view baked_view_create(gpu_pool *pool, const gpu_field *like, int samples, bool occludes)
{
    baked_view baked = {.canvas = tarn_gpu_canvas(pool, "scenery", like->width, like->height,
                                                  GPU_RGBA16F, samples)};
    if (occludes) {
        baked.occluded = tarn_gpu_field(pool, "scenery", like->width, like->height, GPU_RGBA16F);
        baked.occlude = tarn_gpu_kernel(pool, "renderer/occlude.glsl", NULL, GPU_RGBA16F);
    }
    return baked;
}

static bool is_current(const baked_view *baked, const render_stage *stage, const tarn_view *view,
                       int layers)
{
    return baked->version == stage->scenery_version && baked->layers == layers &&
           same_bytes(baked->view, view->view, sizeof baked->view) &&
           same_bytes(baked->projection, view->projection, sizeof baked->projection);
}

static void bake(baked_view *baked, const render_stage *stage, const tarn_view *view, int layers,
                 const gpu_input *inputs)
{
    tarn_view own = *view;
    own.framebuffer = baked->canvas.surface.framebuffer;
    tarn_gpu_canvas_clear(stage->context, &baked->canvas);
    stage_draw_view(stage, &own, layers, STILL_PARTS);
    tarn_gpu_canvas_resolve(stage->context, &baked->canvas, true);
    if (baked->occlude)
        tarn_gpu_run(baked->occlude, &baked->occluded,
                     GPU_INPUTS(GPU_FIELD("scenery", baked->canvas.color), GPU_GROUP(inputs)));
    baked->version = stage->scenery_version;
    baked->layers = layers;
    memcpy(baked->view, view->view, sizeof baked->view);
    memcpy(baked->projection, view->projection, sizeof baked->projection);
}

void baked_view_draw(baked_view *baked, const render_stage *stage, const tarn_view *view,
                     int layers)
{
    if (!baked->canvas.color.texture) {
        stage_draw_view(stage, view, layers, ALL_PARTS);
        return;
    }
    mat4s to_world = glms_mat4_inv(matrix_load(view->view));
    mat4s from_clip = glms_mat4_mul(to_world, glms_mat4_inv(matrix_load(view->projection)));
    const gpu_input *inputs = GPU_INPUTS(
        GPU_FIELD("scenery_depth", baked->canvas.depth), GPU_ARRAY("from_clip", from_clip.raw, 16),
        GPU_ARRAY("eye_to_world", to_world.raw, 16),
        GPU_FLOATS("lens", view->projection[0], view->projection[5]),
        GPU_TEXTURE("crags", stage->materials.textures[TEXTURE_ROCK].texture,
                    stage->materials.sampler),
        GPU_GROUP(stage->inputs));
    if (!is_current(baked, stage, view, layers))
        bake(baked, stage, view, layers, inputs);

    gpu_surface surface = {.framebuffer = view->framebuffer};
    memcpy(surface.viewport, view->viewport, sizeof surface.viewport);
    tarn_gpu_draw(&(gpu_draw){
        .program = stage->relight,
        .surface = surface,
        .depth = GPU_DEPTH_LESS,
        .inputs =
            GPU_INPUTS(GPU_FIELD("scenery", baked->occlude ? baked->occluded : baked->canvas.color),
                       GPU_GROUP(inputs)),
    });
    stage_draw_view(stage, view, layers, MOVING_PARTS);
}
