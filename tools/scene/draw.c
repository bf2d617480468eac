/* A world's picture: its ink if it has any, and else its pool on the stage. */
#include "common/matrix.h"
#include "scene/world.h"

bool world_is_transparent(const world *it)
{
    const tarn_ink_params *ink = scene_params(it->scene, SECTION_INK);
    return ink && ink->transparent;
}

static tarn_status draw_ink(const world *it, const tarn_view *view)
{
    tarn_ink_inputs inputs = tarn_ink_inputs_defaults();
    inputs.dye = tarn_fluid_texture(it->fluid, TARN_FLUID_DYE);
    inputs.velocity = tarn_fluid_texture(it->fluid, TARN_FLUID_VELOCITY);
    inputs.pressure = tarn_fluid_texture(it->fluid, TARN_FLUID_PRESSURE);
    inputs.solid = tarn_fluid_texture(it->fluid, TARN_FLUID_SOLID);
    inputs.background = it->background;
    return tarn_ink_draw(it->ink, &inputs, view);
}

/* Builds the stage, or builds it again if a key has changed its shape. */
static tarn_status prepare_stage(world *it)
{
    tarn_water_params water = tarn_water_defaults();
    tarn_water_get_params(it->water, &water);
    if (it->stage && stage_adjust(it->stage, &it->stage_params, &water))
        return TARN_OK;
    stage_destroy(it->stage);

    const image *masks[TARN_MAX_OBSTACLES];
    for (int i = 0; i < it->obstacle_count; i++)
        masks[i] = &it->obstacle_sections[i]->picture;
    const stage_plan plan = {
        .params = &it->stage_params,
        .water = &water,
        .tiles = &it->scene->single[SECTION_STAGE]->picture,
        .obstacles = it->obstacles,
        .masks = masks,
        .obstacle_count = it->obstacle_count,
    };
    it->stage = stage_create(it->context, &plan);
    return it->stage ? TARN_OK : tarn_context_error(it->context)->status;
}

static tarn_status draw_pool(world *it, const tarn_view *view)
{
    tarn_status status = prepare_stage(it);
    stage_frame frame = {
        .water = it->water,
        .inputs = world_water_inputs(it),
        .camera = &it->camera,
        .obstacles = it->obstacles,
        .floats = it->floats.items,
        .float_count = it->floats.count,
    };
    return status ? status : stage_draw(it->stage, &frame, view);
}

bool world_draw(world *it, const tarn_view *view, problem *why)
{
    tarn_context_begin(it->context);
    tarn_status status = it->ink ? draw_ink(it, view) : draw_pool(it, view);
    tarn_context_end(it->context);
    return succeeded(status, it->context, why);
}

bool world_pick(const world *it, const tarn_view *view, const float screen[2], float height,
                float position[2])
{
    if (it->ink)
        return tarn_ink_pick(it->ink, view, screen, position);
    tarn_view aimed = *view;
    stage_aim(&it->camera, scene_params(it->scene, SECTION_WATER), &aimed);
    matrix_store(glms_translate_y(matrix_load(aimed.view), height), aimed.view);
    return tarn_water_pick(it->water, &aimed, screen, position);
}
