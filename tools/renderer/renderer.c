/* One frame: the shadows, the reflections, the main pass, and post-processing. */
#include "renderer/renderer.h"

#include "renderer/sets/street.h"
#include "renderer/surroundings.h"
#include "renderer/volumes.h"
#include "renderer/water.h"

#include <stdlib.h>

struct renderer {
    render_stage stage;
    render_targets targets;
    surroundings lighting;
    tarn_context *context;
    gpu_pool street_pool;
    gpu_field street;
    street_plan painted;
};

renderer *renderer_create(tarn_context *context)
{
    renderer *created = calloc(1, sizeof *created);
    if (!created)
        return NULL;
    created->context = created->stage.context = context;
    created->stage.pool = created->targets.pool = created->street_pool = tarn_gpu_pool(context);
    tarn_gpu_add_shaders(context, renderer_shader_files);
    return created;
}

void renderer_destroy(renderer *self)
{
    if (!self)
        return;
    stage_release(&self->stage);
    surroundings_release(&self->lighting);
    tarn_gpu_pool_release(&self->targets.pool);
    tarn_gpu_pool_release(&self->street_pool);
    free(self);
}

void renderer_precompile(tarn_context *context, const render_frame *frame)
{
    const stage_params *stage = frame->stage;
    stage_plan plan = {.set = set_class_of(frame->set),
                       .has_volumes = frame->volume_count > 0,
                       .is_baked = frame_is_baked(frame),
                       .has_environment = frame_has_environment(frame),
                       .shadows = stage->shadows,
                       .quality = stage->quality};
    tarn_gpu_add_shaders(context, renderer_shader_files);
    if (plan.set)
        tarn_gpu_precompile(context, stage_dry_run, &plan);
}

/* Returns the distance that is in focus. */
static float aim_camera(const render_frame *frame, tarn_view *view)
{
    camera_lens lens = camera_lens_of(frame->camera, view);
    camera_framing framing = set_class_of(frame->set)->frame_camera(frame, lens);
    framing.target.y += frame->camera->height;
    camera_aim(&framing, lens, view);
    return frame->camera->focus * framing.distance;
}

void renderer_aim(const render_frame *frame, tarn_view *view)
{
    if (set_class_of(frame->set))
        aim_camera(frame, view);
}

vec3s renderer_sun_direction(const renderer *self)
{
    return self->stage.light.day.sun_direction;
}

static tarn_status draw_layer(const render_layer *layer, uint32_t background, tarn_view view,
                              bool tone_map)
{
    view.tone_map = tone_map;
    return layer->draw ? layer->draw(layer->object, background, &view) : TARN_OK;
}

static tarn_status draw_table_reflection(renderer *self, const tarn_view *view)
{
    const render_frame *frame = self->stage.frame;
    const gpu_canvas *canvas = &self->targets.reflection;
    self->stage.mirrored = frame->set == SET_TABLE ? canvas->color.texture : 0;
    self->stage.mirrored_depth = self->stage.mirrored ? canvas->depth.texture : 0;
    if (!self->stage.mirrored)
        return TARN_OK;
    tarn_view mirrored = linear_view(canvas->surface);
    mat4s flipped = glms_scale(glms_translate_y(matrix_load(view->view), 2 * frame->bounds.min.y),
                               point3(1, -1, 1));
    matrix_store(flipped, mirrored.view);
    memcpy(mirrored.projection, view->projection, sizeof mirrored.projection);
    tarn_gpu_canvas_clear(self->context, canvas);
    stage_draw_view(&self->stage, &mirrored, OVER_WATER, DYNAMIC_PARTS);
    return volumes_draw_reflected(self->context, frame, &mirrored);
}

/* Water that refracts a copy of the scene is drawn after that. Other water comes first, so that the
 * depth test rejects what it covers. */
static tarn_status draw_opaque_and_water(renderer *self, const tarn_view *view,
                                         tarn_water_inputs *inputs, bool refracts_scene)
{
    const render_stage *stage = &self->stage;
    tarn_water *water = frame_water(stage->frame);
    baked_view *baked = &self->targets.baked_scene;
    if (refracts_scene) {
        baked_view_draw(baked, stage, view, ALL_LAYERS, false);
        water_copy_scene(stage, &self->targets, inputs);
    }
    tarn_status status = water ? tarn_water_draw(water, inputs, view) : TARN_OK;
    if (!refracts_scene)
        baked_view_draw(baked, stage, view, ALL_LAYERS, water_covers_pool(stage, view));
    return status;
}

/* Into the linear HDR target. */
static tarn_status draw_main_pass(renderer *self, const tarn_view *view)
{
    const render_frame *frame = self->stage.frame;
    tarn_water *water = frame_water(frame);
    bool may_dive = self->stage.water.underwater;
    tarn_water_inputs inputs = frame->pool.inputs;
    tarn_status status =
        water ? water_draw_inputs(&self->stage, &self->targets, view, &inputs) : TARN_OK;
    bool refracts_scene = water && !inputs.refraction && (frame->set == SET_LAND || may_dive);

    tarn_gpu_canvas_clear(self->context, &self->targets.scene);
    if (!status)
        status = draw_layer(&frame->backdrop, 0, *view, false);
    if (!status)
        status = draw_opaque_and_water(self, view, &inputs, refracts_scene);
    if (!status && water)
        status = tarn_water_draw_spray(water, view);
    if (!status)
        status = volumes_draw(self->context, frame, &self->targets, view);
    if (!status && refracts_scene && may_dive)
        status = tarn_water_draw_underwater(water, &inputs, view);
    return status;
}

/* A transparent frame is also drawn over grey, for triangulation matting: see tone_map.frag. */
static tarn_status draw_matte_pass(renderer *self, const tarn_view *view)
{
    self->stage.matte = LENS_MATTE;
    tarn_status status = draw_main_pass(self, view);
    tarn_gpu_canvas_copy(self->context, &self->targets.scene, &self->targets.layer);
    self->stage.matte = 0;
    return status;
}

/* A refracting overlay makes a second HDR picture from the first. */
static tarn_status refract_through_overlay(const renderer *self, const gpu_field **picture)
{
    const render_frame *frame = self->stage.frame;
    const gpu_field *scene = *picture;
    if (!has_refracting_overlay(frame))
        return TARN_OK;
    *picture = &self->targets.layer;
    return draw_layer(&frame->overlay, scene->texture, linear_view(gpu_surface_of(*picture)),
                      false);
}

/* Depth of field, bloom and the tone map, after any overlay. */
static tarn_status post_process(const renderer *self, const tarn_view *view, float focus,
                                const tarn_view *target)
{
    const render_frame *frame = self->stage.frame;
    const render_targets *targets = &self->targets;
    const gpu_field *picture = &targets->scene.color;
    tarn_gpu_canvas_resolve(self->context, &targets->scene, lens_defocuses(frame));
    tarn_status status = refract_through_overlay(self, &picture);
    if (!status)
        lens_draw(&targets->lens, self->context, frame, picture, &targets->scene.depth,
                  &targets->layer, view, focus, target);
    return status;
}

static tarn_status draw_scene(renderer *self, const render_frame *frame, const tarn_view *target)
{
    tarn_status status = targets_fit(&self->targets, self->context, frame, target);
    if (status)
        return status;
    tarn_view view = linear_view(self->targets.scene.surface);
    float focus = aim_camera(frame, &view);

    status = surroundings_begin_frame(&self->lighting, self->context, frame);
    if (!status)
        status = stage_begin_frame(&self->stage, frame, self->lighting.environment);
    if (!status)
        status = shadows_draw(&self->stage);
    if (!status)
        status = draw_table_reflection(self, &view);
    if (!status && frame_is_transparent(frame))
        status = draw_matte_pass(self, &view);
    if (!status)
        status = draw_main_pass(self, &view);
    surroundings_end_frame(self->context);
    return status ? status : post_process(self, &view, focus, target);
}

static tarn_status paint_street(renderer *self, street_plan plan)
{
    if (self->street.texture && !memcmp(&self->painted, &plan, sizeof plan))
        return TARN_OK;
    tarn_gpu_pool_release(&self->street_pool);
    self->street_pool = tarn_gpu_pool(self->context);
    gpu_field street = street_paint(&self->street_pool, plan);
    tarn_status status = tarn_gpu_pool_check(&self->street_pool);
    self->street = status ? (gpu_field){0} : street;
    self->painted = plan;
    return status;
}

/* With no camera, the last layer applies the tone map itself and writes straight to the target. */
static tarn_status draw_flat(renderer *self, const render_frame *frame, const tarn_view *target)
{
    const render_layer *backdrop = &frame->backdrop;
    if (!has_refracting_overlay(frame))
        return draw_layer(backdrop, 0, *target, true);
    if (backdrop->draw) {
        const gpu_field *picture = &self->targets.layer;
        tarn_status status = targets_fit(&self->targets, self->context, frame, target);
        if (status)
            return status;
        tarn_gpu_clear(self->context, picture);
        status = draw_layer(backdrop, 0, linear_view(gpu_surface_of(picture)), !backdrop->is_hdr);
        return status ? status
                      : draw_layer(&frame->overlay, picture->texture, *target, backdrop->is_hdr);
    }
    if (frame->set != SET_STREET)
        return draw_layer(&frame->overlay, 0, *target, false);
    tarn_status status = paint_street(self, frame->street);
    return status ? status : draw_layer(&frame->overlay, self->street.texture, *target, true);
}

tarn_status renderer_draw(renderer *self, const render_frame *frame, const tarn_view *target)
{
    tarn_view screen = tarn_view_defaults();
    screen.framebuffer = target->framebuffer;
    screen.dither = target->dither;
    memcpy(screen.viewport, target->viewport, sizeof screen.viewport);

    tarn_context_begin(self->context);
    tarn_status status = set_class_of(frame->set) ? draw_scene(self, frame, &screen)
                                                  : draw_flat(self, frame, &screen);
    /* A transparent overlay is made to blend over a finished picture. */
    if (!status && frame->overlay.is_transparent)
        status = draw_layer(&frame->overlay, 0, screen, false);
    tarn_context_end(self->context);
    return status;
}
