#include "renderer/stage.h"

#include "core/numeric.h"
#include "renderer/bake.h"
#include "renderer/lens.h"
#include "renderer/picture.h"

#include <stdio.h>

#define CLOUD_TEXELS 256
#define FINE_SHADOW_TEXELS 1024

const set_class *set_class_of(set_kind kind)
{
    static const set_class *const CLASSES[] = {[SET_TABLE] = &TABLE_SET,
                                               [SET_YARD] = &YARD_SET,
                                               [SET_BARE] = &BARE_SET,
                                               [SET_POOL] = &POOL_SET,
                                               [SET_LAND] = &LAND_SET};
    return CLASSES[kind];
}

static stage_plan plan_for(const render_frame *frame, const tarn_water_params *water)
{
    bool is_land = frame->set == SET_LAND;
    return (stage_plan){
        .set = set_class_of(frame->set),
        .tiles = frame->tiles ? frame->tiles->pixels : NULL,
        .background = frame->background ? frame->background->pixels : NULL,
        .has_models = frame->has_models,
        .is_baked = frame_is_baked(frame),
        .has_environment = frame_has_environment(frame),
        .has_volumes = frame->volume_count > 0,
        .shadows = frame->stage->shadows,
        .plants = frame->stage->plants,
        .quality = frame->stage->quality,
        .tile_scale = frame->set == SET_POOL ? frame->stage->tile_scale : 1,
        .water_size = {water->size[0], water->size[1]},
        .water_depth = is_land ? 0 : water->depth,
        .land = is_land ? frame->pool.land : (landscape){0},
        .water_grid = {is_land * water->grid[0], is_land * water->grid[1]},
    };
}

static bool is_same_plan(const stage_plan *a, const stage_plan *b)
{
    return a->set == b->set && a->tiles == b->tiles && a->background == b->background &&
           a->has_volumes == b->has_volumes && a->has_models == b->has_models &&
           a->is_baked == b->is_baked && a->has_environment == b->has_environment &&
           a->shadows == b->shadows && a->plants == b->plants && a->quality == b->quality &&
           a->tile_scale == b->tile_scale && a->water_size[0] == b->water_size[0] &&
           a->water_size[1] == b->water_size[1] && a->water_depth == b->water_depth &&
           same_bytes(&a->land, &b->land, sizeof a->land) &&
           same_bytes(a->water_grid, b->water_grid, sizeof a->water_grid);
}

void stage_release(render_stage *stage)
{
    if (stage->plan.set && stage->plan.set->release)
        stage->plan.set->release(stage);
    tarn_gpu_pool_release(&stage->waterside.obstacles.pool);
    tarn_gpu_pool_release(&stage->pool);
    *stage = (render_stage){.context = stage->context,
                            .pool = tarn_gpu_pool(stage->context),
                            .scenery_version = stage->scenery_version + 1};
}

static void load(render_stage *stage)
{
    const stage_plan *plan = &stage->plan;
    gpu_pool *pool = &stage->pool;
    material_library *materials = &stage->materials;
    snprintf(materials->defines, sizeof materials->defines,
             "POOL=%d LAND=%d SHADOWS=%d VOLUMES=%d PCSS=%d PCF_TAPS=%d BAKED=%d",
             plan->set == &POOL_SET || plan->set == &LAND_SET, plan->set == &LAND_SET,
             plan->shadows, plan->has_volumes, plan->set->has_pcss && plan->quality > QUALITY_LOW,
             plan->quality == QUALITY_LOW ? 1 : plan->set->pcf_taps, plan->is_baked);
    materials->caster =
        tarn_gpu_program(pool, "renderer/caster.vert", "renderer/caster.frag", materials->defines);
    if (plan->has_volumes)
        materials_add_shading(materials, pool, SHADING_GLOSSY);
    if (plan->is_baked)
        stage->relight = tarn_gpu_program(pool, "common/screen.vert", "renderer/relight.frag",
                                          materials->defines);
    if (plan->has_models) {
        materials_add_texture(materials, pool, TEXTURE_PLAIN, 2);
        materials_add_shading(materials, pool, SHADING_MODEL);
        materials->cutout_caster = tarn_gpu_program(pool, "renderer/caster.vert",
                                                    "renderer/cutout.frag", materials->defines);
    }
    if (plan->tiles)
        materials->textures[plan->set->replaced_texture] =
            picture_upload(pool, stage->frame->tiles, PICTURE_COLOR, 0);
    if (plan->shadows)
        stage->shadows = shadows_create(
            pool,
            max_int(plan->set->shadow_texels,
                    plan->has_models || plan->has_environment ? FINE_SHADOW_TEXELS : 0),
            plan->has_volumes, plan->set->has_sky_occlusion, plan->is_baked);
    plan->set->load(stage);
}

void stage_dry_run(tarn_context *context, const void *plan)
{
    render_stage stage = {
        .context = context, .pool = tarn_gpu_pool(context), .plan = *(const stage_plan *)plan};
    load(&stage);
    lens_create(&stage.pool, 1, 1, false, false);
}

static tarn_status build(render_stage *stage)
{
    gpu_pool *pool = &stage->pool;
    /* llvmpipe's anisotropic filter is slow, and smears a texture along its diagonal. The plain
     * sets keep it, so that their stored pictures stay valid. */
    bool is_plain = !stage->plan.has_environment && stage->plan.set != &LAND_SET;
    stage->materials.sampler =
        is_plain || !tarn_gpu_is_software(stage->context) ? GPU_TILED : GPU_REPEATED;
    load(stage);
    stage->props = props_create(pool);
    if (stage->plan.set->build)
        stage->plan.set->build(stage);

    tarn_status status = tarn_gpu_pool_check(pool);
    if (status)
        stage_release(stage);
    return status;
}

static void update_scenery_version(render_stage *stage)
{
    const render_frame *frame = stage->frame;
    scenery_state now;
    memset(&now, 0, sizeof now);
    now.panorama = frame->panorama ? frame->panorama->pixels : NULL;
    now.bed_version = frame->pool.bed_version;
    now.environment = *frame->environment;
    memcpy(now.lamps, frame->lamps, sizeof now.lamps);
    now.water = stage->water;
    matrix_store(stage->shadows.world_to_depth, now.world_to_shadow);
    stage->scenery_version += !same_bytes(&now, &stage->baked_for, sizeof now);
    memcpy(&stage->baked_for, &now, sizeof now);
}

tarn_status stage_begin_frame(render_stage *stage, const render_frame *frame,
                              tarn_environment *environment)
{
    tarn_water_params water = frame_water_params(frame);
    stage_plan plan = plan_for(frame, &water);
    bool is_built = is_same_plan(&plan, &stage->plan);
    if (!is_built)
        stage_release(stage);
    stage->plan = plan;
    stage->frame = frame;
    stage->water = water;
    stage->environment = environment;
    tarn_light_gather(stage->context, DAYLIGHT_OF(frame->environment), &stage->light);
    tarn_status status = is_built ? TARN_OK : build(stage);
    if (status)
        return status;

    shadows_fit(stage, plan.set->begin_frame(stage));
    update_scenery_version(stage);
    KEEP_INPUTS(stage->inputs, GPU_GROUP(stage->light.list), GPU_GROUP(stage->shadows.inputs),
                GPU_GROUP(stage->set_inputs), GPU_ARRAY("low", frame->bounds.min.raw, 3),
                GPU_ARRAY("high", frame->bounds.max.raw, 3),
                GPU_ARRAY("tile_scale", &frame->stage->tile_scale, 1),
                GPU_TEXTURE("clouds", stage->materials.textures[TEXTURE_CLOUDS].texture,
                            stage->materials.sampler));
    return TARN_OK;
}

void stage_add_sky(render_stage *stage)
{
    materials_add_texture(&stage->materials, &stage->pool, TEXTURE_CLOUDS, CLOUD_TEXELS);
    stage->sky = tarn_gpu_program(&stage->pool, "common/screen.vert", "renderer/sky.frag",
                                  stage->materials.defines);
}

void stage_draw_ground(const render_stage *stage, const render_pass *pass, texture_kind texture)
{
    const render_frame *frame = stage->frame;
    if (pass->is_shadow_pass)
        return;
    tarn_gpu_draw(&(gpu_draw){
        .program = stage->ground,
        .surface = pass->surface,
        .blend = frame->backdrop.draw || stage->environment ? GPU_OVER : GPU_REPLACE,
        .depth = GPU_DEPTH_LESS,
        .inputs = GPU_INPUTS(GPU_TEXTURE("material", stage->materials.textures[texture].texture,
                                         stage->materials.sampler),
                             GPU_TEXTURE("mirrored", stage->mirrored, GPU_LINEAR),
                             GPU_TEXTURE("mirrored_depth", stage->mirrored_depth, GPU_NEAREST),
                             GPU_INTS("has_mirrored", stage->mirrored != 0),
                             GPU_INTS("has_backdrop", frame->backdrop.draw != NULL),
                             GPU_GROUP(pass->inputs)),
    });
}

void stage_draw_opaque(const render_stage *stage, const render_pass *pass)
{
    const render_frame *frame = stage->frame;
    if (pass->parts != STATIC_PARTS) {
        props_draw(&stage->props, &stage->materials, pass, frame->props, frame->prop_count);
        if (set_has_water(frame->set))
            waterside_draw_obstacles(stage, pass);
    }
    if (pass->parts != DYNAMIC_PARTS)
        stage->plan.set->draw(stage, pass);
}

/* A reflection's projection is oblique, and its depths would not give the rays. */
static void draw_environment(const render_stage *stage, const tarn_view *view)
{
    tarn_view plain = *view;
    mat4s projection = glms_perspective(1, 1, 1, 10);
    projection.raw[0][0] = view->projection[0];
    projection.raw[1][1] = view->projection[5];
    matrix_store(projection, plain.projection);
    tarn_environment_draw(stage->environment, stage->frame->environment->blur, &plain);
}

void stage_draw_sky(const render_stage *stage, const tarn_view *view, const gpu_input *inputs)
{
    gpu_surface surface = linear_surface(view);
    if (stage->frame->backdrop.draw || stage->frame->set == SET_BARE)
        return;
    if (stage->environment)
        draw_environment(stage, view);
    else if (stage->sky)
        tarn_gpu_draw(&(gpu_draw){
            .program = stage->sky, .surface = surface, .depth = GPU_DEPTH_LESS, .inputs = inputs});
}

void stage_draw_view(const render_stage *stage, const tarn_view *view, int layers,
                     scene_parts parts)
{
    mat4s to_world = glms_mat4_inv(matrix_load(view->view));
    mat4s to_clip = tarn_view_to_clip(view);
    gpu_surface surface = linear_surface(view);
    const gpu_input *inputs = GPU_INPUTS(
        GPU_ARRAY("world_to_clip", to_clip.raw, 16), GPU_ARRAY("eye_to_world", to_world.raw, 16),
        GPU_FLOATS("lens", view->projection[0], view->projection[5]), GPU_GROUP(stage->inputs));
    bool shows_sky = layers & FAR_AWAY && parts != DYNAMIC_PARTS;
    render_pass pass = {.surface = surface,
                        .layers = layers,
                        .parts = parts,
                        .mirrored = glms_mat4_det(to_world) < 0,
                        .inputs = inputs};
    /* Level ground fades into what is behind it, so the sky comes between the props and that. */
    bool is_sky_first = stage->environment && stage->ground;
    if (shows_sky && is_sky_first) {
        pass.parts = DYNAMIC_PARTS;
        if (parts != STATIC_PARTS)
            stage_draw_opaque(stage, &pass);
        stage_draw_sky(stage, view, inputs);
        pass.parts = STATIC_PARTS;
    }
    stage_draw_opaque(stage, &pass);
    if (shows_sky && !is_sky_first)
        stage_draw_sky(stage, view, inputs);
}
