/* A world's picture: its ink, its pool or its studio, and the rain in front of that. */
#include "geometry/matrix.h"
#include "renderer/city.h"
#include "runtime/world.h"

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
        masks[i] = &it->obstacle_sections[i]->texts[0].picture;
    const stage_plan plan = {
        .params = &it->stage_params,
        .water = &water,
        .tiles = &it->scene->single[SECTION_STAGE]->texts[0].picture,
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

static tarn_status draw_studio(world *it, const tarn_view *view)
{
    if (!it->studio)
        it->studio = studio_create(it->context, it->sph != NULL,
                                   &it->scene->single[SECTION_STAGE]->texts[0].picture);
    if (!it->studio)
        return tarn_context_error(it->context)->status;
    return studio_draw(it->studio, &it->bodies.shown, &it->camera, &it->stage_params, view);
}

static tarn_status draw_liquid(world *it, const tarn_view *view)
{
    if (scene_has_solids(it->scene))
        return draw_studio(it, view);
    return it->ink ? draw_ink(it, view) : draw_pool(it, view);
}

static tarn_status draw_behind_glass(world *it, const tarn_view *view)
{
    gpu_pool *pool = &it->behind_glass.pool;
    gpu_field *picture = &it->behind_glass.picture;
    if (picture->width != view->viewport[2] || picture->height != view->viewport[3]) {
        tarn_gpu_pool_release(pool);
        *pool = tarn_gpu_pool(it->context);
        *picture = tarn_gpu_field(pool, "behind the glass", view->viewport[2], view->viewport[3],
                                  GPU_RGBA16F);
    }
    tarn_status status = tarn_gpu_pool_check(pool);
    if (status) {
        *picture = (gpu_field){0};
        return status;
    }
    tarn_view behind = *view;
    behind.framebuffer = picture->framebuffer;
    behind.viewport[0] = behind.viewport[1] = 0;
    tarn_gpu_clear(it->context, picture);
    return draw_liquid(it, &behind);
}

static tarn_status draw_rain(world *it, const tarn_view *view)
{
    const section *rain = it->scene->single[SECTION_RAIN];
    tarn_rain_params params = tarn_rain_defaults();
    tarn_rain_inputs inputs = tarn_rain_inputs_defaults();
    tarn_view glass = *view;
    tarn_status status = tarn_rain_get_params(it->rain, &params);
    glass.tone_map = 0;
    if (scene_has_liquid(it->scene)) {
        status = params.transparent ? draw_liquid(it, view) : draw_behind_glass(it, view);
        inputs.background = params.transparent ? 0 : it->behind_glass.picture.texture;
        inputs.srgb_encoded = 1;
    } else if (rain->texts[0].text) {
        inputs.background = it->background;
    } else if (((const rain_view *)rain->parts[1])->street && !params.transparent) {
        if (!it->background)
            it->background = city_paint(&it->pictures, params.seed).texture;
        status = tarn_gpu_pool_check(&it->pictures);
        inputs.background = it->background;
        glass.tone_map = 1;
    }
    return status ? status : tarn_rain_draw(it->rain, &inputs, &glass);
}

bool world_draw(world *it, const tarn_view *view, problem *why)
{
    tarn_context_begin(it->context);
    tarn_status status = it->rain ? draw_rain(it, view) : draw_liquid(it, view);
    tarn_context_end(it->context);
    return succeeded(status, it->context, why);
}

void world_aim(const world *it, tarn_view *view)
{
    if (it->water)
        stage_aim(&it->camera, scene_params(it->scene, SECTION_WATER), view);
    else
        studio_aim(&it->camera, &it->bodies.shown, view);
}

bool world_pick(const world *it, const tarn_view *view, const float screen[2], float height,
                float position[2])
{
    if (it->ink)
        return tarn_ink_pick(it->ink, view, screen, position);
    if (!it->water)
        return false;
    tarn_view aimed = *view;
    world_aim(it, &aimed);
    matrix_store(glms_translate_y(matrix_load(aimed.view), height), aimed.view);
    return tarn_water_pick(it->water, &aimed, screen, position);
}
