#include "runtime/view.h"

#include "scene/complete.h"
#include "scene/environment.h"
#include "scene/keyframes.h"

static const render_frame *build_frame(struct world *world)
{
    render_frame *frame = &world->builder.frame;
    frame_begin(&world->builder);
    frame->bounds = world->bodies.bounds;
    EACH_PRESENT_EFFECT (effect, world) {
        if (effect->type->draw)
            effect->type->draw(effect, &world->builder);
    }
    if (frame->set > SET_STREET) {
        const stage_section *stage = scene_first(&world->live, &STAGE_SECTION);
        frame->stage = &stage->params;
        frame->tiles = text_picture(&stage->tiles);
        frame->background = text_picture(&stage->background);
        if (stage_is_bare(stage))
            frame_request_set(&world->builder, SET_BARE);
        frame->camera = section_params(scene_first(&world->live, &CAMERA_SECTION));
        const environment_section *environment = scene_first(&world->live, &ENVIRONMENT_SECTION);
        frame->environment = &environment->params;
        frame->panorama = text_picture(&environment->file);
        for (const point_light_section *lamp = scene_first(&world->live, &POINT_LIGHT_SECTION);
             lamp; lamp = lamp->base.next)
            frame->lamps[frame->lamp_count++] = lamp->params;
    }
    return frame;
}

/* Only the renderer reads these sections, so they can be set to any time and restored. */
static void apply_renderer_keyframes(struct world *world, double lag)
{
    static const section_kind *const KINDS[] = {&CAMERA_SECTION, &STAGE_SECTION,
                                                &POINT_LIGHT_SECTION, &ENVIRONMENT_SECTION};
    struct scene *live = &world->live;
    for (int i = 0; i < live->schema.count && world->lag > 0; i++) {
        for (int kind = 0; kind < COUNT_OF(KINDS); kind++) {
            for (struct section *section = live->lists[i].first;
                 section && section->kind == KINDS[kind]; section = section->next) {
                if (keyframes_apply(live, section, world_time(world) - world->script_delay - lag))
                    scene_derive(live, section);
            }
        }
    }
}

bool world_draw(struct world *world, const tarn_view *view, problem *why)
{
    apply_renderer_keyframes(world, world->lag);
    const render_frame *frame = build_frame(world);
    tarn_context_begin(world->context);
    tarn_status status =
        world->builder.is_out_of_memory
            ? tarn_fail(tarn_gpu_error(world->context), TARN_ERROR_MEMORY, "out of memory")
            : renderer_draw(world->renderer, frame, view);
    tarn_context_end(world->context);
    apply_renderer_keyframes(world, 0);
    return succeeded(status, world->context, why);
}

bool world_aim(struct world *world, tarn_view *view)
{
    const render_frame *frame = build_frame(world);
    if (frame->camera)
        renderer_aim(frame, view);
    return frame->camera != NULL;
}

bool world_pick(struct world *world, const tarn_view *view, const float screen[2], float height,
                float position[2])
{
    tarn_view aimed = *view;
    world_aim(world, &aimed);
    const frame_builder *builder = &world->builder;
    return builder->pick && builder->pick(builder->picked_object, &aimed, screen, height, position);
}
