/* No set: a shadow catcher, before the user's picture or on nothing. */
#include "renderer/picture.h"
#include "renderer/stage.h"

#define SHADOW_MARGIN 1.5f
#define SHADOW_BLUR 0.0035f

static void load(render_stage *stage)
{
    if (stage->plan.background)
        stage->background =
            picture_upload(&stage->pool, stage->frame->background, PICTURE_COLOR, 0);
    stage->ground = tarn_gpu_program(&stage->pool, "common/screen.vert", "sets/bare.frag",
                                     stage->materials.defines);
}

static shadow_fit begin_frame(render_stage *stage)
{
    return shadows_fit_level_ground(stage->frame->bounds, SHADOW_MARGIN, SHADOW_BLUR);
}

static void draw(const render_stage *stage, const render_pass *pass)
{
    if (pass->is_shadow_pass)
        return;
    tarn_gpu_draw(&(gpu_draw){
        .program = stage->ground,
        .surface = pass->surface,
        .depth = GPU_DEPTH_LESS,
        .inputs = GPU_INPUTS(GPU_TEXTURE("background", stage->background.texture, GPU_MIPMAP),
                             GPU_INTS("has_background", stage->background.texture != 0),
                             GPU_FLOATS("matte", stage->matte),
                             GPU_FLOATS("exposure", stage->frame->stage->exposure),
                             GPU_GROUP(pass->inputs)),
    });
}

const set_class BARE_SET = {
    .shadow_texels = 256,
    .pcf_taps = 6,
    .has_sky_occlusion = true,
    .frame_camera = frame_volumes,
    .load = load,
    .begin_frame = begin_frame,
    .draw = draw,
};
