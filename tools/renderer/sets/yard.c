/* Stone ground under the open sky. */
#include "core/color.h"
#include "renderer/stage.h"

#define SHADOW_MARGIN 1.05f
#define SHADOW_BLUR 0.00097f /* under a texel, so that the map needs no mipmaps */
#define SECTORS 64           /* sets/paving.vert has this too */

/* In widths of the liquids' bounds: where a garden's terrace ends, and other ground has faded. */
#define TERRACE_REACH 0.85f
#define FAR_REACH 4.5f
#define FAR_HAZE 0.02f
#define NEAR_HAZE 3.0f
#define PAPER_HAZE 12.0f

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
    bool is_paved = stage->plan.has_environment;
    stage->ground = tarn_gpu_program(
        &stage->pool, is_paved ? "sets/paving.vert" : "common/screen.vert",
        is_paved ? "sets/paving.frag" : "sets/yard.frag", stage->materials.defines);
}

static shadow_fit begin_frame(render_stage *stage)
{
    return shadows_fit_level_ground(stage->frame->bounds, SHADOW_MARGIN, SHADOW_BLUR);
}

/* It is a disc, and not a ray for each pixel, so that what hides it saves its shading. */
static void draw_paving(const render_stage *stage, const render_pass *pass)
{
    const render_frame *frame = stage->frame;
    bool is_paper = frame->environment->sky == SKY_STUDIO;
    linear_color paper = tarn_linear_color(frame->environment->ground_color, 1);
    tarn_gpu_draw(&(gpu_draw){
        .program = stage->ground,
        .surface = pass->surface,
        .quads = SECTORS,
        .blend = GPU_OVER,
        .depth = GPU_DEPTH_LESS,
        .inputs = GPU_INPUTS(
            GPU_TEXTURE("material", stage->materials.textures[TEXTURE_PAVING].texture,
                        stage->materials.sampler),
            GPU_FLOATS("ground_reach",
                       frame->environment->sky == SKY_GARDEN ? TERRACE_REACH : FAR_REACH),
            GPU_FLOATS("haze", frame->backdrop.draw ? NEAR_HAZE
                               : is_paper           ? PAPER_HAZE
                                                    : FAR_HAZE),
            GPU_INTS("is_paper", is_paper), GPU_ARRAY("paper_color", paper.rgb, 3),
            GPU_GROUP(pass->inputs)),
    });
}

static void draw(const render_stage *stage, const render_pass *pass)
{
    if (!stage->plan.has_environment)
        stage_draw_ground(stage, pass, TEXTURE_STONE);
    else if (!pass->is_shadow_pass)
        draw_paving(stage, pass);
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
