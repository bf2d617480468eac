/* Stone ground under the open sky. */
#include "renderer/stage.h"

#define SHADOW_MARGIN 1.05f
#define SHADOW_BLUR 0.00097f /* under a texel, so that the map needs no mipmaps */

static texture_kind ground_of(const stage_plan *plan)
{
    return plan->has_environment ? TEXTURE_PAVING : TEXTURE_STONE;
}

static void load(render_stage *stage)
{
    materials_add_texture(&stage->materials, &stage->pool, TEXTURE_TILE, 1024);
    materials_add_texture(&stage->materials, &stage->pool, ground_of(&stage->plan),
                          stage->plan.has_environment ? 1024 : 512);
    materials_add_shading(&stage->materials, &stage->pool, SHADING_TILED);
    stage_add_sky(stage);
    stage->ground = tarn_gpu_program(&stage->pool, "common/screen.vert", "sets/yard.frag",
                                     stage->materials.defines);
}

static shadow_fit begin_frame(render_stage *stage)
{
    return shadows_fit_level_ground(volume_bounds(stage->frame), SHADOW_MARGIN, SHADOW_BLUR);
}

static void draw(const render_stage *stage, const render_pass *pass)
{
    render_pass with_edge = *pass;
    with_edge.inputs =
        GPU_INPUTS(GPU_INTS("is_terrace", stage->frame->environment->sky == SKY_GARDEN),
                   GPU_GROUP(pass->inputs));
    stage_draw_ground(stage, &with_edge, ground_of(&stage->plan));
}

const set_class YARD_SET = {
    .replaced_texture = TEXTURE_TILE,
    .shadow_texels = 1024,
    .pcf_taps = 4,
    .frame_camera = frame_volumes,
    .load = load,
    .begin_frame = begin_frame,
    .draw = draw,
};
