#include "render/lighting.h"
#include "core/error.h"
#include "core/table.h"
#include "render/environment.h"

#include <stdlib.h>

/* clang-format off */
#define PARAMS tarn_point_light
static const tarn_param POINT_ROWS[] = {
    {PARAM(FLOAT, position), {0, 1, 0}, {-MAX_POSITION, MAX_POSITION}, {-3, 3}, "m",
        "Where it is in the world."},
    {PARAM_COLOR(color, 1, 1, 1, "The colour of its light.")},
    {PARAM(FLOAT, strength), {1}, {0, 1e9}, {0, 4}, "",
        "How bright it makes a white surface that faces it from a metre away."},
    {PARAM(FLOAT, radius), {0.02}, {1e-4, 1e4}, {0.005, 0.3}, "m",
        "The size of the bulb. A larger one has wider highlights."},
};
DEFINE_TABLE(tarn_point_light_table, "point_light", POINT_ROWS)
#undef PARAMS

#define PARAMS tarn_shadow_map
static const tarn_param SHADOW_ROWS[] = {
    {PARAM_OBJECT(texture, "The shadow map's depth texture.")},
    {PARAM_MATRIX(matrix, "The matrix from the world to the light's clip space.")},
    {PARAM_BOOL(zero_to_one, 0, "Says that clip depth runs from 0 to 1.")},
    {PARAM_BOOL(reversed_depth, 0, "Says that nearer depths are greater.")},
    {PARAM(FLOAT, bias), {0.01}, {0, 1e4}, {0, 0.1}, "m", "How far toward the sun a point is looked up."},
};
DEFINE_TABLE(tarn_shadow_map_table, "shadow_map", SHADOW_ROWS)
#undef PARAMS

#define PARAMS tarn_daylight
static const tarn_param DAYLIGHT_ROWS[] = {
    {PARAM(FLOAT, sun_direction), {0, 1, 0}, {-1e6, 1e6}, {-1, 1}, "", "The direction toward the sun, at any length."},
    {PARAM(FLOAT, sun), {1, 1, 1}, {0, 10000}, {0, 4}, "", "The colour of white, facing the sun."},
    {PARAM(FLOAT, sky), {1, 1, 1}, {0, 10000}, {0, 2}, "", "The colour of white, in shade."},
};
/* clang-format on */

/* NULL if there is no memory, with that as the context's error. */
static shared_light *writable_light(tarn_context *context)
{
    shared_light **light = tarn_gpu_shared_light(context);
    if (!*light && !(*light = calloc(1, sizeof **light)))
        tarn_gpu_fail(context, TARN_ERROR_MEMORY, "no memory for the light");
    return *light;
}

tarn_status tarn_context_set_environment(tarn_context *context, const tarn_environment *environment)
{
    if (environment && environment->context != context)
        return tarn_gpu_fail(context, TARN_ERROR_INVALID,
                             "the environment belongs to another context");
    shared_light *light = writable_light(context);
    if (light)
        light->environment = environment;
    return light ? TARN_OK : TARN_ERROR_MEMORY;
}

static daylight import_daylight(const tarn_daylight *given)
{
    daylight day = {.sun_direction = vector_load(given->sun_direction)};
    memcpy(day.sun.rgb, given->sun, sizeof day.sun.rgb);
    memcpy(day.sky.rgb, given->sky, sizeof day.sky.rgb);
    return day;
}

tarn_status tarn_context_set_daylight(tarn_context *context, const tarn_daylight *light)
{
    static const tarn_param_table TABLE = {.name = "daylight"};
    for (int i = 0; light && i < COUNT_OF(DAYLIGHT_ROWS); i++) {
        if (tarn_param_check(&TABLE, &DAYLIGHT_ROWS[i], light, tarn_gpu_error(context)))
            return tarn_gpu_report(context, TARN_ERROR_INVALID);
    }
    shared_light *shared = writable_light(context);
    if (!shared)
        return TARN_ERROR_MEMORY;
    shared->has_daylight = light != NULL;
    if (light) {
        shared->day = import_daylight(light);
        shared->day.sun_direction = normalize_or(shared->day.sun_direction, GLMS_YUP);
    }
    return TARN_OK;
}

tarn_status tarn_context_set_point_lights(tarn_context *context, const tarn_point_light *lights,
                                          int count)
{
    tarn_point_light ours[TARN_MAX_POINT_LIGHTS];
    if (tarn_params_import_array(tarn_point_light_table(), lights, count, TARN_MAX_POINT_LIGHTS,
                                 ours, tarn_gpu_error(context)))
        return tarn_gpu_report(context, TARN_ERROR_INVALID);
    shared_light *light = writable_light(context);
    if (!light)
        return TARN_ERROR_MEMORY;
    for (int i = 0; i < count; i++) {
        memcpy(light->points[i][0], glms_vec4(vector_load(ours[i].position), ours[i].radius).raw,
               sizeof(float[4]));
        memcpy(light->points[i][1], tarn_linear_color(ours[i].color, ours[i].strength).rgb,
               sizeof(float[3]));
    }
    light->point_count = count;
    return TARN_OK;
}

tarn_status tarn_context_set_shadow_map(tarn_context *context, const tarn_shadow_map *map)
{
    tarn_shadow_map ours;
    if (tarn_gpu_import_inputs(context, tarn_shadow_map_table(), map, &ours))
        return tarn_gpu_report(context, TARN_ERROR_INVALID);
    shared_light *light = writable_light(context);
    if (!light)
        return TARN_ERROR_MEMORY;
    mat4s to_stored = ours.zero_to_one ? glms_mat4_identity() : matrix_of_depth(0.5f, 0.5f);
    matrix_store(glms_mat4_mul(to_stored, matrix_load(ours.matrix)), light->to_shadow);
    light->shadow_map = ours.texture;
    light->shadow_test[0] = ours.bias;
    light->shadow_test[1] = ours.reversed_depth ? -1 : 1;
    return TARN_OK;
}

static const shared_light *readable_light(tarn_context *context)
{
    static const shared_light NONE = {0};
    return *tarn_gpu_shared_light(context) ? *tarn_gpu_shared_light(context) : &NONE;
}

tarn_status tarn_light_check(tarn_context *context)
{
    return tarn_gpu_check_texture(context, "shadow map", readable_light(context)->shadow_map, NULL,
                                  tarn_gpu_error(context));
}

void tarn_light_gather(tarn_context *context, daylight own, light_inputs *inputs)
{
    const shared_light *light = readable_light(context);
    const tarn_environment *environment = light->environment;
    inputs->day = light->has_daylight ? light->day
                  : environment       ? import_daylight(&environment->daylight)
                                      : own;
    inputs->has_environment = environment != NULL;
    inputs->has_shadow_map = light->shadow_map != 0;
    const gpu_input list[COUNT_OF(inputs->list)] = {
        GPU_ARRAY("sun_direction", inputs->day.sun_direction.raw, 3),
        GPU_ARRAY("sun_light", inputs->day.sun.rgb, 3),
        GPU_ARRAY("sky_light", inputs->day.sky.rgb, 3),
        GPU_TEXTURE("environment_map", environment ? environment->maps.atlas.texture : 0,
                    GPU_LINEAR),
        GPU_ARRAY("has_environment_map", &inputs->has_environment, 1),
        GPU_ARRAY("point_lights", light->points, 8 * light->point_count),
        GPU_ARRAY("point_light_count", &light->point_count, 1),
        GPU_TEXTURE("sun_shadow", light->shadow_map, GPU_NEAREST),
        GPU_ARRAY("has_sun_shadow", &inputs->has_shadow_map, 1),
        GPU_ARRAY("to_sun_shadow", light->to_shadow, 16),
        GPU_ARRAY("sun_shadow_test", light->shadow_test, 2),
    };
    memcpy(inputs->list, list, sizeof list);
}
