/* One frame of a studio: its shadows, what is opaque, and then the liquids from the back to the
 * front. */
#include "renderer/studio.h"

#include "core/numeric.h"
#include "effects/fields.h"
#include "render/lighting.h"
#include "renderer/picture.h"
#include "renderer/set.h"
#include "renderer/studio_props.h"

#include <stdlib.h>

#define SAMPLES 4
#define SUN_TEXELS 1024
#define SKY_TEXELS 256
#define LAMP_REACH 1.5f /* of the bounds' radius, so that what the hand lifts keeps its shadow */

typedef struct studio_canvas {
    gpu_pool pool;
    gpu_canvas picture;
    gpu_field behind, behind_depth;
    int samples;
} studio_canvas;

struct studio {
    tarn_context *context;
    gpu_pool pool;
    gpu_field floor, paving, sunlight, skylight;
    studio_props props;
    gpu_program *room, *prop, *prop_shadow, *present;
    studio_canvas canvas;
};

studio *studio_create(tarn_context *context, bool is_outdoors, const image *floor)
{
    studio *it = calloc(1, sizeof *it);
    if (!it) {
        tarn_fail(tarn_gpu_error(context), TARN_ERROR_MEMORY, "no memory for the studio");
        return NULL;
    }
    it->context = context;
    it->pool = tarn_gpu_pool(context);
    gpu_pool *pool = &it->pool;
    tarn_gpu_add_shaders(context, stage_shader_files);
    it->room = tarn_gpu_program(pool, "common/screen.vert",
                                is_outdoors ? "studio/yard.frag" : "studio/room.frag", NULL);
    it->prop = tarn_gpu_program(pool, "studio/prop.vert", "studio/prop.frag", "SHADOW=0");
    it->prop_shadow = tarn_gpu_program(pool, "studio/prop.vert", "studio/prop.frag", "SHADOW=1");
    it->present = tarn_gpu_program(pool, "common/screen.vert", "stage/present.frag", NULL);
    it->floor = floor->pixels
                    ? picture_upload(pool, floor, PICTURE_COLOR, 0)
                    : set_make_material(pool, is_outdoors ? MATERIAL_TILE : MATERIAL_WOOD, 1024);
    if (is_outdoors)
        it->paving = set_make_material(pool, MATERIAL_STONE, 512);
    it->sunlight = tarn_gpu_mipmapped_field(pool, "sunlight", SUN_TEXELS, SUN_TEXELS, GPU_RGBA16F);
    it->skylight = tarn_gpu_mipmapped_field(pool, "skylight", SKY_TEXELS, SKY_TEXELS, GPU_RGBA16F);
    it->props = studio_props_create(pool);
    if (!tarn_gpu_pool_check(pool))
        return it;
    studio_destroy(it);
    return NULL;
}

void studio_destroy(studio *it)
{
    if (!it)
        return;
    tarn_gpu_pool_release(&it->canvas.pool);
    tarn_gpu_pool_release(&it->pool);
    free(it);
}

static tarn_status fit_canvas(studio *it, int width, int height, int samples)
{
    studio_canvas *canvas = &it->canvas;
    if (canvas->behind.width == width && canvas->behind.height == height &&
        canvas->samples == samples)
        return TARN_OK;
    tarn_gpu_pool_release(&canvas->pool);
    *canvas = (studio_canvas){.pool = tarn_gpu_pool(it->context)};
    canvas->picture =
        tarn_gpu_canvas(&canvas->pool, "picture", width, height, GPU_RGBA16F, samples);
    canvas->behind = tarn_gpu_field(&canvas->pool, "picture", width, height, GPU_RGBA16F);
    if (it->paving.texture)
        canvas->behind_depth = tarn_gpu_field(&canvas->pool, "picture", width, height, GPU_DEPTH);
    tarn_status status = tarn_gpu_pool_check(&canvas->pool);
    canvas->samples = status ? 0 : samples;
    return status;
}

static daylight light_of(const studio_contents *contents)
{
    tarn_sph_params sph = tarn_sph_defaults();
    tarn_bottle_params bottle = tarn_bottle_defaults();
    if (contents->sph) {
        tarn_sph_get_params(contents->sph, &sph);
        return DAYLIGHT_OF(&sph);
    }
    tarn_bottle_get_params(contents->bottles[0].liquid, &bottle);
    return DAYLIGHT_OF(&bottle);
}

static tarn_view linear_view(gpu_surface surface)
{
    tarn_view view = tarn_view_defaults();
    view.framebuffer = surface.framebuffer;
    memcpy(view.viewport, surface.viewport, sizeof view.viewport);
    view.encoding = TARN_ENCODING_LINEAR;
    view.tone_map = 0;
    return view;
}

/* What gets through to the floor from one direction. Returns the matrix from the world to that
 * picture. */
static mat4s draw_shadows(const studio *it, const studio_contents *contents,
                          const gpu_field *target, vec3s toward, bool casts)
{
    vec3s middle = glms_vec3_center(contents->low, contents->high);
    float reach = (contents->sph ? 1.05f : LAMP_REACH) * glms_vec3_distance(contents->high, middle);
    tarn_view view = linear_view(gpu_surface_of(target));
    matrix_store(glms_lookat(glms_vec3_muladds(toward, 3 * reach, middle), middle,
                             fabsf(toward.z) < 0.9f ? GLMS_ZUP : GLMS_YUP),
                 view.view);
    matrix_store(glms_ortho(-reach, reach, -reach, reach, 0, 6 * reach), view.projection);
    mat4s to_clip = tarn_view_to_clip(&view);

    tarn_gpu_fill(it->context, target, (const float[]){1, 1, 1, 1});
    for (int i = 0; i < contents->bottle_count && casts; i++)
        tarn_bottle_draw_shadow(contents->bottles[i].liquid, &view);
    if (contents->sph && casts)
        tarn_sph_draw_shadow(contents->sph, &view);
    if (casts)
        studio_props_draw(&it->props, contents,
                          &(gpu_draw){.program = it->prop_shadow,
                                      .surface = gpu_surface_of(target),
                                      .inputs = GPU_INPUTS(GPU_ARRAY("to_clip", to_clip.raw, 16))});
    tarn_gpu_update_mipmaps(it->context, target);
    return to_clip;
}

static void draw_opaque(const studio *it, const studio_contents *contents,
                        const stage_params *params, const tarn_view *view)
{
    daylight light = light_of(contents);
    mat4s to_sun = draw_shadows(it, contents, &it->sunlight, light.sun_direction, params->shadows);
    mat4s to_sky = contents->sph
                       ? to_sun
                       : draw_shadows(it, contents, &it->skylight, GLMS_YUP, params->shadows);
    mat4s to_clip = tarn_view_to_clip(view);
    mat4s to_world = glms_mat4_inv(matrix_load(view->view));
    mat4s to_tank =
        contents->sph ? tarn_pose_inverse_matrix(*contents->tank) : glms_mat4_identity();
    tarn_sph_params sph = tarn_sph_defaults();
    if (contents->sph)
        tarn_sph_get_params(contents->sph, &sph);
    gpu_draw draw = {
        .program = it->prop,
        .surface = it->canvas.picture.surface,
        .depth = GPU_DEPTH_LESS,
        .inputs = GPU_INPUTS(
            DAYLIGHT_INPUTS(light), SURROUNDINGS_INPUTS(&(tarn_bottle_inputs){0}),
            GPU_ARRAY("to_clip", to_clip.raw, 16), GPU_ARRAY("eye_to_world", to_world.raw, 16),
            GPU_FLOATS("lens", view->projection[0], view->projection[5]),
            GPU_ARRAY("low", contents->low.raw, 3), GPU_ARRAY("high", contents->high.raw, 3),
            GPU_ARRAY("to_tank", to_tank.raw, 16), GPU_ARRAY("tank", sph.tank, 3),
            GPU_FLOATS("tile_scale", params->tile_scale),
            GPU_TEXTURE("floor_texture", it->floor.texture, GPU_TILED),
            GPU_TEXTURE("paving", it->paving.texture, GPU_TILED),
            GPU_ARRAY("to_sun", to_sun.raw, 16), GPU_ARRAY("to_sky", to_sky.raw, 16),
            GPU_TEXTURE("sunlight", it->sunlight.texture, GPU_MIPMAP),
            GPU_TEXTURE("skylight", it->skylight.texture, GPU_MIPMAP)),
    };
    tarn_gpu_canvas_clear(it->context, &it->canvas.picture);
    studio_props_draw(&it->props, contents, &draw);
    draw.program = it->room;
    tarn_gpu_draw(&draw);
}

/* A bottle as the eye has it: how far away, and the cone that it fills. */
typedef struct sighting {
    tarn_bottle *liquid;
    vec3s direction;
    float distance, angle;
} sighting;

static int compare_sightings(const void *first, const void *second)
{
    float difference = ((const sighting *)second)->distance - ((const sighting *)first)->distance;
    return (difference > 0) - (difference < 0);
}

static sighting sight_bottle(const studio_bottle *bottle, vec3s eye)
{
    tarn_bottle_stats stats = tarn_bottle_get_stats(bottle->liquid);
    vec3s centre = glms_vec3_center(vector_load(stats.min), vector_load(stats.max));
    vec3s offset = glms_vec3_sub(pose_point(*bottle->place, centre), eye);
    vec3s half = glms_vec3_sub(vector_load(stats.max), centre);
    float reach =
        bottle->place->turn.col[1].y > 0.99f ? 1.2f * fmaxf(half.x, half.z) : glms_vec3_norm(half);
    return (sighting){bottle->liquid, glms_vec3_normalize(point3(offset.x, 0, offset.z)),
                      glms_vec3_norm(offset), atan2f(reach, hypotf(offset.x, offset.z))};
}

/* The picture so far is copied again only for a bottle that stands before one which the copy lacks.
 */
static tarn_status draw_bottles(const studio *it, const studio_contents *contents,
                                const tarn_view *view)
{
    sighting *all = calloc((size_t)contents->bottle_count + 1, sizeof *all);
    if (!all)
        return tarn_fail(tarn_gpu_error(it->context), TARN_ERROR_MEMORY,
                         "no memory for the bottles");
    for (int i = 0; i < contents->bottle_count; i++)
        all[i] = sight_bottle(&contents->bottles[i], glms_vec3(tarn_view_eye(view)));
    qsort(all, (size_t)contents->bottle_count, sizeof *all, compare_sightings);

    tarn_bottle_inputs inputs = tarn_bottle_inputs_defaults();
    inputs.background = it->canvas.behind.texture;
    tarn_status status = TARN_OK;
    for (int i = 0, copied = 0; i < contents->bottle_count && !status; i++) {
        bool needs_copy = i == 0;
        for (int k = copied; k < i; k++)
            needs_copy = needs_copy || glms_vec3_distance(all[i].direction, all[k].direction) <
                                           all[i].angle + all[k].angle;
        if (needs_copy) {
            tarn_gpu_canvas_copy(it->context, &it->canvas.picture, &it->canvas.behind);
            copied = i;
        }
        status = tarn_bottle_draw(all[i].liquid, &inputs, view);
    }
    free(all);
    return status;
}

static tarn_status draw_tank(const studio *it, tarn_sph *sph, const tarn_view *view)
{
    tarn_sph_inputs inputs = tarn_sph_inputs_defaults();
    inputs.background = it->canvas.behind.texture;
    inputs.background_depth = it->canvas.behind_depth.texture;
    tarn_gpu_canvas_copy(it->context, &it->canvas.picture, &it->canvas.behind);
    tarn_gpu_canvas_copy(it->context, &it->canvas.picture, &it->canvas.behind_depth);
    return tarn_sph_draw(sph, &inputs, view);
}

tarn_status studio_draw(studio *it, const studio_contents *contents, const stage_camera *camera,
                        const stage_params *params, const tarn_view *target)
{
    tarn_status status =
        fit_canvas(it, target->viewport[2], target->viewport[3], params->antialias ? SAMPLES : 1);
    if (status)
        return status;
    tarn_view view = linear_view(it->canvas.picture.surface);
    studio_aim(camera, contents, &view);
    draw_opaque(it, contents, params, &view);
    status = draw_bottles(it, contents, &view);
    if (!status && contents->sph)
        status = draw_tank(it, contents->sph, &view);
    tarn_gpu_canvas_resolve(it->context, &it->canvas.picture, false);
    stage_present(it->present, &it->canvas.picture.color, params, target);
    return status;
}
