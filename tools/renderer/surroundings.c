#include "renderer/surroundings.h"

#include "core/numeric.h"
#include "renderer/picture.h"

#define PAINTED_WIDTH 2048

static tarn_environment_params library_params(const environment_params *given)
{
    tarn_environment_params params = tarn_environment_defaults();
    params.rotation_degrees = given->rotation_degrees;
    params.strength = given->strength;
    params.time_of_day = given->time_of_day;
    params.latitude_degrees = given->latitude_degrees;
    params.clouds = given->clouds;
    params.haze = given->haze;
    params.cloud_seed = given->cloud_seed;
    memcpy(params.ground_color, given->ground_color, sizeof params.ground_color);
    return params;
}

static gpu_field paint_panorama(gpu_pool *pool, sky_kind kind, daylight outside)
{
    static const char *const SHADERS[] = {[SKY_ROOM] = "sets/room.glsl",
                                          [SKY_GARDEN] = "sets/garden.glsl",
                                          [SKY_STUDIO] = "sets/studio.glsl"};
    gpu_field panorama =
        tarn_gpu_field(pool, "panorama", PAINTED_WIDTH, PAINTED_WIDTH / 2, GPU_RGBA32F);
    gpu_program *paint = tarn_gpu_kernel(pool, SHADERS[kind], NULL, GPU_RGBA32F);
    if (!tarn_gpu_pool_check(pool))
        tarn_gpu_run_sized(paint, &panorama,
                           GPU_INPUTS(GPU_ARRAY("sun_direction", outside.sun_direction.raw, 3),
                                      GPU_ARRAY("sun_light", outside.sun.rgb, 3),
                                      GPU_ARRAY("sky_light", outside.sky.rgb, 3)));
    return panorama;
}

static tarn_status set_panorama(surroundings *self, tarn_context *context,
                                const render_frame *frame, const panorama_source *source)
{
    gpu_pool pool = tarn_gpu_pool(context);
    gpu_field texels = {0};
    if (source->pixels)
        texels = picture_upload(&pool, frame->panorama, PICTURE_LIGHT, 0);
    else if (source->painted)
        texels = paint_panorama(&pool, source->painted, source->outside);
    tarn_panorama panorama = tarn_panorama_defaults();
    panorama.texture = texels.texture;
    panorama.texture_size[0] = texels.width;
    panorama.texture_size[1] = texels.height;
    tarn_status status = tarn_gpu_pool_check(&pool);
    status = status ? status : tarn_environment_set_panorama(self->environment, &panorama);
    tarn_gpu_pool_release(&pool);
    if (!status)
        self->source = *source;
    return status;
}

static tarn_status update(surroundings *self, tarn_context *context, const render_frame *frame)
{
    panorama_source source = {.pixels = frame->panorama ? frame->panorama->pixels : NULL};
    if (!frame_has_environment(frame)) {
        surroundings_release(self);
        return TARN_OK;
    }
    if (!source.pixels && frame->environment->sky >= SKY_ROOM) {
        source.painted = (sky_kind)frame->environment->sky;
        source.outside = DAYLIGHT_OF(frame->environment);
    }

    tarn_environment_params params = library_params(frame->environment);
    tarn_error error;
    if (!self->environment &&
        !(self->environment = tarn_environment_create(context, &params, &error)))
        return error.status;
    tarn_status status = tarn_environment_set_params(self->environment, &params);
    bool is_same = source.pixels == self->source.pixels && source.painted == self->source.painted &&
                   same_bytes(&source.outside, &self->source.outside, sizeof source.outside);
    return status || is_same ? status : set_panorama(self, context, frame, &source);
}

tarn_status surroundings_begin_frame(surroundings *self, tarn_context *context,
                                     const render_frame *frame)
{
    tarn_status status = update(self, context, frame);
    status = status ? status : tarn_context_set_environment(context, self->environment);
    return status ? status
                  : tarn_context_set_point_lights(context, frame->lamps, frame->lamp_count);
}

void surroundings_end_frame(tarn_context *context)
{
    tarn_context_set_environment(context, NULL);
    tarn_context_set_point_lights(context, NULL, 0);
    tarn_context_set_shadow_map(context, NULL);
}

void surroundings_release(surroundings *self)
{
    tarn_environment_destroy(self->environment);
    *self = (surroundings){0};
}
