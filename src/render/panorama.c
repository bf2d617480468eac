/* Imports a host's picture of its surroundings into an environment. */
#include "core/error.h"
#include "core/table.h"
#include "render/environment.h"

#include <stdlib.h>

#define SUN_SEARCH_WIDTH 512   /* of the copy in which the sun is sought */
#define MAX_PICTURE_WIDTH 8192 /* that is kept */
#define CUBE_WIDTH 2048

/* clang-format off */
#define PARAMS tarn_panorama
static const tarn_param PANORAMA_ROWS[] = {
    {PARAM_OBJECT(texture, "An equirectangular picture of all directions.")},
    {PARAM(INT, texture_size), {0, 0}, {0, 32768}, {0, 4096}, "texels", "The texture's width and height."},
    {PARAM_BOOL(flip_y, 0, "Says that the texture's first row is the top.")},
    {PARAM_CUBE_MAP(cube_map, "A cube map, in place of the texture.")},
    {PARAM_BOOL(srgb_encoded, 0, "Says that the picture holds sRGB that sampling does not decode.")},
};
DEFINE_TABLE(tarn_panorama_table, "panorama", PANORAMA_ROWS)
/* clang-format on */

static void import(const gpu_program *kernel, const gpu_field *target,
                   const tarn_panorama *panorama, float max_value)
{
    tarn_gpu_run_sized(kernel, target,
                       GPU_INPUTS(GPU_TEXTURE("source", panorama->texture, GPU_NEAREST),
                                  GPU_TEXTURE("cube_map", panorama->cube_map, GPU_LINEAR_32F),
                                  GPU_INTS("flip_y", panorama->flip_y),
                                  GPU_INTS("srgb_encoded", panorama->srgb_encoded),
                                  GPU_FLOATS("max_value", max_value)));
}

/* The sun is sought in a copy of full floats, since it can be too bright for halves. */
static tarn_status copy_picture(tarn_context *context, const tarn_panorama *panorama,
                                environment_picture *created)
{
    const char *defines = panorama->cube_map ? "CUBE=1" : "CUBE=0";
    int width = panorama->cube_map
                    ? CUBE_WIDTH
                    : clamp_int(panorama->texture_size[0], SUN_SEARCH_WIDTH, MAX_PICTURE_WIDTH);
    gpu_pool *pool = &created->pool;
    gpu_pool scratch = tarn_gpu_pool(context);
    gpu_field search_copy =
        tarn_gpu_field(&scratch, "panorama", SUN_SEARCH_WIDTH, SUN_SEARCH_WIDTH / 2, GPU_RGBA32F);
    created->texels = tarn_gpu_mipmapped_field(pool, "panorama", width, width / 2, GPU_RGBA16F);
    created->remove_sun = tarn_gpu_kernel(pool, "environment/remove_sun.glsl", NULL, GPU_RGBA16F);
    created->draw =
        tarn_gpu_program(pool, "common/far_plane.vert", "environment/background.frag", "PICTURE=1");
    gpu_program *to_halves = tarn_gpu_kernel(pool, "environment/import.glsl", defines, GPU_RGBA16F);
    gpu_program *to_floats = tarn_gpu_kernel(pool, "environment/import.glsl", defines, GPU_RGBA32F);
    tarn_status status = tarn_gpu_pools_check(context, (gpu_pool *const[]){pool, &scratch}, 2);
    float *texels = NULL;
    if (!status) {
        import(to_halves, &created->texels, panorama, 6e4f);
        tarn_gpu_update_mipmaps(context, &created->texels);
        import(to_floats, &search_copy, panorama, 1e9f);
        texels = tarn_gpu_download(context, &search_copy);
        status = texels ? TARN_OK : TARN_ERROR_MEMORY;
    }
    if (texels)
        created->sun =
            tarn_find_sun((const float(*)[4])texels, search_copy.width, search_copy.height);
    free(texels);
    tarn_gpu_pool_release(&scratch);
    return status;
}

static tarn_status check_panorama(tarn_context *context, const tarn_panorama *panorama)
{
    tarn_error *error = tarn_gpu_error(context);
    if (panorama->texture && panorama->cube_map)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "the panorama has a texture and a cube map; give one");
    if (panorama->texture && (panorama->texture_size[0] < 1 || panorama->texture_size[1] < 1))
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "panorama.texture_size is %dx%d; it must be the texture's",
                         panorama->texture_size[0], panorama->texture_size[1]);
    return tarn_gpu_check_texture(context, "panorama", panorama->texture, panorama->texture_size,
                                  error);
}

tarn_status tarn_environment_set_panorama(tarn_environment *environment,
                                          const tarn_panorama *panorama)
{
    tarn_context *context = environment->context;
    tarn_panorama ours;
    if (tarn_gpu_import_inputs(context, tarn_panorama_table(), panorama, &ours) ||
        check_panorama(context, &ours))
        return tarn_gpu_report(context, TARN_ERROR_INVALID);

    tarn_gpu_enter(context, "tarn: environment");
    environment_picture created = {.pool = tarn_gpu_pool(context)};
    tarn_status status =
        ours.texture || ours.cube_map ? copy_picture(context, &ours, &created) : TARN_OK;
    if (!status) {
        SWAP(environment_picture, environment->picture, created);
        status = tarn_environment_prefilter(environment);
    }
    tarn_gpu_pool_release(&created.pool);
    tarn_gpu_leave(context);
    return tarn_gpu_report(context, status);
}
