/* An environment goes from a sky or a picture to a panorama with no sun, and from that to an atlas
 * of ever rougher reflections. The sun is kept apart, for shadows, glints and caustics. */
#include "render/environment.h"
#include "effects/effect.h"
#include "render/lighting.h"
#include "render/textures.h"

#define SKY_TABLE_TEXELS 128
#define CLOUD_TEXELS 512

/* clang-format off */
#define PARAMS tarn_environment_params
static const tarn_param ENVIRONMENT_ROWS[] = {
    SKY_ROWS,
    {PARAM(INT, resolution), {512}, {64, 2048}, {128, 1024}, "texels",
        "The texels along a side of the map that gives the sharpest reflections."},
};
DEFINE_TABLE(tarn_environment_table, "environment", ENVIRONMENT_ROWS)
/* clang-format on */

/* The atlas's tiles halve in size, so its side is a multiple of 16. */
static environment_maps create_maps(tarn_context *context, const tarn_environment_params *params)
{
    int side = 16 * divide_up(params->resolution, 16);
    environment_maps maps = {.pool = tarn_gpu_pool(context)};
    maps.sunless = tarn_gpu_mipmapped_field(&maps.pool, "panorama", 2 * side, side, GPU_RGBA16F);
    maps.atlas = tarn_gpu_field(&maps.pool, "environment", side + side / 4, side, GPU_RGBA16F);
    return maps;
}

static void create_sky(tarn_environment *environment)
{
    gpu_pool *pool = &environment->pool;
    *pool = tarn_gpu_pool(environment->context);
    environment->sky_table =
        tarn_gpu_field(pool, "air", SKY_TABLE_TEXELS, SKY_TABLE_TEXELS, GPU_RGBA16F);
    environment->ground_irradiance = tarn_gpu_field(pool, "skylight", 1, 1, GPU_RGBA32F);
    environment->cloud_noise =
        tarn_make_texture(pool, "clouds", "environment/make_clouds.glsl", NULL, CLOUD_TEXELS);
    environment->scatter = tarn_gpu_kernel(pool, "environment/scatter.glsl", NULL, GPU_RGBA16F);
    environment->paint_sky = tarn_gpu_kernel(pool, "environment/paint_sky.glsl", NULL, GPU_RGBA16F);
    environment->prefilter = tarn_gpu_kernel(pool, "environment/prefilter.glsl", NULL, GPU_RGBA16F);
    environment->measure = tarn_gpu_kernel(pool, "environment/measure.glsl", NULL, GPU_RGBA32F);
    environment->draw_sky =
        tarn_gpu_program(pool, "common/far_plane.vert", "environment/background.frag", "PICTURE=0");
}

static void allocate_dry(tarn_context *context, const void *params)
{
    create_sky(&(tarn_environment){.context = context});
    create_maps(context, params);
}

/* What the shaders of shaders/environment read. It points into itself, so do not copy it. */
typedef struct source_inputs {
    float rotation[2], cloud_shift[2];
    linear_color ground;
    gpu_input list[20];
} source_inputs;

static void gather_inputs(const tarn_environment *environment, source_inputs *source)
{
    const tarn_environment_params *params = &environment->params;
    const sky_light *sky = &environment->sky;
    const found_sun *sun = &environment->picture.sun;
    float angle = wrapped_radians(params->rotation_degrees);
    *source = (source_inputs){
        {cosf(angle), sinf(angle)},
        {wrap_phase(0.7548777 * params->cloud_seed), wrap_phase(0.5698403 * params->cloud_seed)},
        .ground = tarn_linear_color(params->ground_color, 1)};
    const gpu_input list[COUNT_OF(source->list)] = {
        GPU_ARRAY("rotation", source->rotation, 2),
        GPU_ARRAY("strength", &params->strength, 1),
        GPU_ARRAY("sun_direction", sky->sun_direction.raw, 3),
        GPU_ARRAY("sun_in_space", sky->in_space.raw, 3),
        GPU_ARRAY("sun_on_clouds", sky->on_clouds.raw, 3),
        GPU_ARRAY("sun_on_ground", sky->on_ground.raw, 3),
        GPU_ARRAY("aerosol", &sky->aerosol, 1),
        GPU_ARRAY("cloud_cover", &params->clouds, 1),
        GPU_ARRAY("cloud_shift", source->cloud_shift, 2),
        GPU_ARRAY("ground_color", source->ground.rgb, 3),
        GPU_TEXTURE("sky_table", environment->sky_table.texture, GPU_LINEAR),
        GPU_TEXTURE("cloud_noise", environment->cloud_noise.texture, GPU_REPEATED),
        GPU_TEXTURE("picture", environment->picture.texels.texture, GPU_REPEATED),
        GPU_ARRAY("found_sun", sun->direction.raw, 3),
        GPU_ARRAY("sun_threshold", &sun->threshold, 1),
        GPU_ARRAY("sun_cosine", &sun->cosine, 1),
        GPU_TEXTURE("sunless", environment->maps.sunless.texture, GPU_REPEATED),
        GPU_TEXTURE("environment_map", environment->maps.atlas.texture, GPU_LINEAR),
    };
    memcpy(source->list, list, sizeof list);
}

tarn_status tarn_environment_prefilter(tarn_environment *environment)
{
    const tarn_environment_params *params = &environment->params;
    const environment_picture *picture = &environment->picture;
    const environment_maps *maps = &environment->maps;
    environment->sky = tarn_sky_light(params);
    vec3s direction = environment->sky.sun_direction;
    vec3s sun = environment->sky.on_ground;
    source_inputs source;
    gather_inputs(environment, &source);
    if (picture->texels.texture) {
        direction = glms_vec3_rotate(picture->sun.direction,
                                     wrapped_radians(params->rotation_degrees), GLMS_YUP);
        sun = glms_vec3_scale(picture->sun.light, params->strength);
        tarn_gpu_run_sized(picture->remove_sun, &maps->sunless, source.list);
    } else {
        tarn_gpu_run_sized(environment->scatter, &environment->sky_table, source.list);
        tarn_gpu_run_sized(environment->paint_sky, &maps->sunless, source.list);
    }
    tarn_gpu_update_mipmaps(environment->context, &maps->sunless);
    tarn_gpu_run_sized(environment->prefilter, &maps->atlas, source.list);
    tarn_gpu_run(environment->measure, &environment->ground_irradiance, source.list);

    float *level = tarn_gpu_download(environment->context, &environment->ground_irradiance);
    if (!level)
        return TARN_ERROR_MEMORY;
    memcpy(environment->daylight.sun_direction, direction.raw, sizeof direction.raw);
    memcpy(environment->daylight.sun, sun.raw, sizeof sun.raw);
    memcpy(environment->daylight.sky, level, sizeof environment->daylight.sky);
    free(level);
    return TARN_OK;
}

tarn_status tarn_environment_precompile(tarn_context *context,
                                        const tarn_environment_params *params, tarn_error *error)
{
    return effect_precompile(context, tarn_environment_table(), params,
                             &(tarn_environment_params){0}, allocate_dry, error);
}

tarn_status tarn_environment_set_params(tarn_environment *environment,
                                        const tarn_environment_params *params)
{
    tarn_context *context = environment->context;
    tarn_environment_params ours;
    if (tarn_params_import(tarn_environment_table(), params, &ours, tarn_gpu_error(context)))
        return tarn_gpu_report(context, TARN_ERROR_INVALID);
    if (same_bytes(&ours, &environment->params, sizeof ours))
        return TARN_OK;

    tarn_gpu_enter(context, "tarn: environment");
    tarn_status status = TARN_OK;
    if (ours.resolution != environment->params.resolution) {
        environment_maps maps = create_maps(context, &ours);
        status = tarn_gpu_pool_check(&maps.pool);
        if (!status)
            SWAP(environment_maps, environment->maps, maps);
        tarn_gpu_pool_release(&maps.pool);
    }
    if (!status) {
        environment->params = ours;
        status = tarn_environment_prefilter(environment);
    }
    tarn_gpu_leave(context);
    return tarn_gpu_report(context, status);
}

tarn_status tarn_environment_get_params(const tarn_environment *environment,
                                        tarn_environment_params *params)
{
    return tarn_gpu_export(environment->context, tarn_environment_table(), &environment->params,
                           params);
}

tarn_environment *tarn_environment_create(tarn_context *context,
                                          const tarn_environment_params *params, tarn_error *error)
{
    tarn_environment *environment = effect_allocate(context, sizeof *environment, error);
    if (!environment)
        return NULL;
    environment->context = context;
    tarn_environment_precompile(context, params, NULL);
    tarn_context_begin(context);
    create_sky(environment);
    bool failed = tarn_gpu_report(context, tarn_gpu_pool_check(&environment->pool)) ||
                  tarn_environment_set_params(environment, params);
    tarn_context_end(context);
    if (!failed)
        return environment;
    tarn_environment_destroy(environment);
    return effect_fail(context, error);
}

void tarn_environment_destroy(tarn_environment *environment)
{
    if (!environment)
        return;
    shared_light *light = *tarn_gpu_shared_light(environment->context);
    if (light && light->environment == environment)
        light->environment = NULL;
    tarn_gpu_pool_release(&environment->pool);
    tarn_gpu_pool_release(&environment->maps.pool);
    tarn_gpu_pool_release(&environment->picture.pool);
    free(environment);
}

tarn_daylight tarn_environment_get_daylight(const tarn_environment *environment)
{
    return environment->daylight;
}

uint32_t tarn_environment_texture(const tarn_environment *environment)
{
    return environment->maps.atlas.texture;
}

const char *tarn_environment_glsl(void)
{
    return tarn_gpu_shader_text("host/environment.glsl");
}

tarn_status tarn_environment_draw(tarn_environment *environment, float blur, const tarn_view *view)
{
    tarn_context *context = environment->context;
    tarn_view ours;
    if (!(blur >= 0 && blur <= 1))
        return tarn_gpu_fail(context, TARN_ERROR_INVALID, "the blur is %g; allowed is 0 to 1",
                             blur);
    if (tarn_view_import_target(context, view, &ours))
        return tarn_gpu_report(context, TARN_ERROR_INVALID);

    tarn_view centred = ours;
    memset(&centred.view[12], 0, sizeof(float[3]));
    mat4s from_clip = tarn_view_from_gl_clip(&centred);
    source_inputs source;
    gather_inputs(environment, &source);
    tarn_gpu_enter(context, "tarn: environment");
    tarn_gpu_draw(&(gpu_draw){
        .program = environment->picture.draw ? environment->picture.draw : environment->draw_sky,
        .surface = tarn_view_surface(&ours),
        .depth = GPU_DEPTH_TEST,
        .inputs = GPU_INPUTS(GPU_GROUP(source.list), GPU_ARRAY("from_clip", from_clip.raw, 16),
                             GPU_FLOATS("far_clip", tarn_view_far_clip(context, &ours)),
                             GPU_FLOATS("blur", blur), TARGET_INPUTS(context, &ours)),
    });
    tarn_gpu_leave(context);
    return TARN_OK;
}
