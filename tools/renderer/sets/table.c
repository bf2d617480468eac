/* A wooden table in a dim room. */
#include "renderer/stage.h"

#define MAX_FOOTPRINTS 12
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
    return shadows_fit_level_ground(stage->frame->bounds, SHADOW_MARGIN,
                                    stage->plan.has_environment ? SHARP_SHADOW_BLUR : SHADOW_BLUR);
}

/* The occlusion map has no heights, so this says how far each liquid is lifted. */
static int list_footprints(const render_frame *frame, vec4s footprints[MAX_FOOTPRINTS])
{
    int count = 0;
    for (const render_volume *volume = frame->volumes;
         volume < frame->volumes + frame->volume_count; volume++) {
        if (count == MAX_FOOTPRINTS || frame->has_models)
            return 0;
        aabb own = volume->bounds;
        aabb box = aabb_transformed(own, volume->model);
        vec3s half = aabb_half_size(box);
        float gap =
            (box.min.y - frame->bounds.min.y) / (glms_vec3_min(aabb_half_size(own)) + 1e-9f);
        footprints[count] = (vec4s){{aabb_centre(box).x, aabb_centre(box).z,
                                     fmaxf(half.x, half.z) + 1e-6f, 1 / (1 + 0.5f * gap * gap)}};
        count += volume->layer == 0;
    }
    return count;
}

static void draw(const render_stage *stage, const render_pass *pass)
{
    vec4s footprints[MAX_FOOTPRINTS] = {0};
    render_pass own = *pass;
    own.inputs = GPU_INPUTS(GPU_GROUP(pass->inputs),
                            GPU_INTS("footprint_count", list_footprints(stage->frame, footprints)),
                            GPU_ARRAY("footprints", footprints, 4 * MAX_FOOTPRINTS));
    stage_draw_ground(stage, &own, wood_of(&stage->plan));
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
