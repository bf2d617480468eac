/* A wooden table in a dim room. */
#include "renderer/stage.h"

#define SHADOW_MARGIN 1.5f
#define SHADOW_BLUR 0.0035f
#define SHARP_SHADOW_BLUR 0.0017f /* under an environment, for the caustics */

static texture_kind wood_of(const stage_plan *plan)
{
    return plan->has_environment && !plan->tiles ? TEXTURE_WALNUT : TEXTURE_WOOD;
}

static void load(render_stage *stage)
{
    materials_add_texture(&stage->materials, &stage->pool, wood_of(&stage->plan), 1024);
    stage->ground = tarn_gpu_program(&stage->pool, "common/screen.vert", "sets/table.frag",
                                     stage->materials.defines);
}

static shadow_fit begin_frame(render_stage *stage)
{
    return shadows_fit_level_ground(volume_bounds(stage->frame), SHADOW_MARGIN,
                                    stage->plan.has_environment ? SHARP_SHADOW_BLUR : SHADOW_BLUR);
}

static void draw(const render_stage *stage, const render_pass *pass)
{
    stage_draw_ground(stage, pass, wood_of(&stage->plan));
}

const set_class TABLE_SET = {
    .replaced_texture = TEXTURE_WOOD,
    .shadow_texels = 256, /* a texel is about as wide as the penumbra */
    .pcf_taps = 6,
    .has_sky_occlusion = true,
    .frame_camera = frame_volumes,
    .load = load,
    .begin_frame = begin_frame,
    .draw = draw,
};
