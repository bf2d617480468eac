/* One frame: the light, the two views that the water looks into, the picture, and its tone map. */
#include "core/numeric.h"
#include "render/view.h"
#include "renderer/state.h"

#define SAMPLES 4
#define LOWEST_SUN 0.05f /* the sine of its height: lower, and shadows would have no end */

typedef struct frame_job {
    stage *it;
    const stage_frame *frame;
    tarn_water_params water;
    tarn_water_inputs inputs;
    const gpu_input *light;
} frame_job;

static tarn_status fit_canvases(stage *it, int width, int height)
{
    stage_canvases *all = &it->canvases;
    if (all->size[0] == width && all->size[1] == height)
        return TARN_OK;
    tarn_gpu_pool_release(&all->pool);
    *all = (stage_canvases){.pool = tarn_gpu_pool(it->context)};
    int samples = it->params.antialias ? SAMPLES : 1;
    all->main = tarn_gpu_canvas(&all->pool, "picture", width, height, GPU_RGBA16F, samples);
    all->refraction =
        tarn_gpu_canvas(&all->pool, "refraction", width, height, GPU_RGBA16F, samples);
    all->reflection = tarn_gpu_canvas(&all->pool, "reflection", divide_up(width, 2),
                                      divide_up(height, 2), GPU_RGBA16F, samples);
    tarn_status status = tarn_gpu_pool_check(&all->pool);
    if (!status)
        memcpy(all->size, (const int[]){width, height}, sizeof all->size);
    return status;
}

/* Slides each point along the sun's ray to the level of the water, so texels lie evenly on the
 * ground however low the sun is. Depth is height. */
static mat4s shadow_matrix(const stage_layout *layout, vec3s sun)
{
    vec4s area = lit_area(layout);
    float reach = layout->unit * fmaxf(1, 2 * layout->depth);
    float rise = fmaxf(sun.y, LOWEST_SUN);
    return (mat4s){{{1 / area.z, 0, 0, 0},
                    {-sun.x / rise / area.z, -sun.z / rise / area.w, -1 / reach, 0},
                    {0, 1 / area.w, 0, 0},
                    {-area.x / area.z, -area.y / area.w, 0, 1}}};
}

static void draw_shadows(const frame_job *job, mat4s to_shadow)
{
    const stage *it = job->it;
    tarn_gpu_canvas_clear(it->context, &it->shadow_map);
    const gpu_input *inputs =
        GPU_INPUTS(GPU_ARRAY("world_to_clip", to_shadow.raw, 16), GPU_GROUP(job->light));
    stage_draw_set(it, job->frame,
                   &(set_pass){it->shadow_map.surface, UNDER_WATER | OVER_WATER | AFLOAT, true,
                               false, inputs});
    tarn_gpu_run(
        it->find_sunlight, &it->sunlight,
        GPU_INPUTS(GPU_FLOATS("texels", (float)it->sunlight.width), GPU_GROUP(job->light)));
}

/* The set, and the sky behind it if it looks above the water. */
static void draw_view(const frame_job *job, const gpu_canvas *canvas, const float view[16],
                      const float projection[16], int parts)
{
    const stage *it = job->it;
    mat4s to_world = glms_mat4_inv(matrix_load(view));
    mat4s to_clip = glms_mat4_mul(matrix_load(projection), matrix_load(view));
    const gpu_input *inputs = GPU_INPUTS(
        GPU_ARRAY("world_to_clip", to_clip.raw, 16), GPU_ARRAY("eye_to_world", to_world.raw, 16),
        GPU_FLOATS("lens", projection[0], projection[5]), GPU_GROUP(job->light));
    stage_draw_set(it, job->frame,
                   &(set_pass){canvas->surface, parts, false, glms_mat4_det(to_world) < 0, inputs});
    if (parts & FAR_AWAY)
        tarn_gpu_draw(&(gpu_draw){.program = it->sky,
                                  .surface = canvas->surface,
                                  .depth = GPU_DEPTH_LESS,
                                  .inputs = inputs});
    tarn_gpu_canvas_resolve(it->context, canvas, canvas != &it->canvases.main);
}

static tarn_status draw_water_views(frame_job *job, const tarn_view *view)
{
    const stage_canvases *all = &job->it->canvases;
    tarn_water_inputs *inputs = &job->inputs;
    tarn_water_camera above;
    tarn_water_camera below;
    tarn_status status = tarn_water_get_cameras(job->frame->water, view, &above, &below);
    if (!status && job->water.mode == TARN_WATER_REFRACTIVE)
        status = tarn_water_draw_caustics(job->frame->water, inputs);
    if (!status && job->water.mode != TARN_WATER_SIMPLE) {
        tarn_gpu_canvas_clear(job->it->context, &all->reflection);
        draw_view(job, &all->reflection, above.view, above.projection, OVER_WATER | FAR_AWAY);
        inputs->reflection = all->reflection.color.texture;
        inputs->reflection_depth = all->reflection.depth.texture;
        memcpy(inputs->reflection_matrix, above.matrix, sizeof above.matrix);
    }
    if (!status && job->water.mode == TARN_WATER_REFRACTIVE) {
        tarn_gpu_canvas_clear(job->it->context, &all->refraction);
        draw_view(job, &all->refraction, below.view, below.projection, UNDER_WATER);
        inputs->refraction = all->refraction.color.texture;
        inputs->refraction_depth = all->refraction.depth.texture;
        memcpy(inputs->refraction_matrix, below.matrix, sizeof below.matrix);
    }
    return status;
}

void stage_present(const gpu_program *program, const gpu_field *picture, const stage_params *params,
                   const tarn_view *target)
{
    tarn_gpu_draw(&(gpu_draw){
        .program = program,
        .surface = tarn_view_surface(target),
        .inputs =
            GPU_INPUTS(GPU_FIELD("picture", *picture), GPU_FLOATS("exposure", params->exposure),
                       GPU_INTS("tone_map_enabled", params->tone_map)),
    });
}

static tarn_status draw_picture(frame_job *job, const tarn_view *target)
{
    const stage *it = job->it;
    const gpu_canvas *picture = &it->canvases.main;
    tarn_view view = tarn_view_defaults();
    view.framebuffer = picture->surface.framebuffer;
    memcpy(view.viewport, picture->surface.viewport, sizeof view.viewport);
    view.encoding = TARN_ENCODING_LINEAR;
    view.tone_map = 0;
    stage_aim(job->frame->camera, &job->water, &view);

    tarn_status status = draw_water_views(job, &view);
    tarn_gpu_canvas_clear(it->context, picture);
    if (!status)
        status = tarn_water_draw(job->frame->water, &job->inputs, &view);
    draw_view(job, picture, view.view, view.projection,
              UNDER_WATER | OVER_WATER | FAR_AWAY | AFLOAT);

    stage_present(it->present, &picture->color, &it->params, target);
    return status;
}

/* The direction toward the sun from under flat water, by Snell's law. */
static vec3s sunbeam_under_water(vec3s sun, float index)
{
    vec3s beam = glms_vec3_divs(sun, index);
    beam.y = sqrtf(fmaxf(1 - beam.x * beam.x - beam.z * beam.z, LOWEST_SUN * LOWEST_SUN));
    return beam;
}

static tarn_status light_and_draw(frame_job *job, const tarn_view *target)
{
    const stage *it = job->it;
    const tarn_water_params *water = &job->water;
    vec3s sun = glms_vec3_normalize(
        point3(water->sun_direction[0], water->sun_direction[1], water->sun_direction[2]));
    vec3s beam = sunbeam_under_water(sun, water->refractive_index);
    /* Moves a point under water, for each metre of depth, to where the straight ray would find it.
     */
    vec3s shear =
        glms_vec3_sub(glms_vec3_divs(beam, beam.y), glms_vec3_divs(sun, fmaxf(sun.y, LOWEST_SUN)));
    mat4s to_shadow = shadow_matrix(&it->layout, sun);
    vec4s area = lit_area(&it->layout);
    linear_color sun_light = tarn_linear_color(water->sun_color, water->sun_strength);
    linear_color sky_light = tarn_linear_color(water->sky_color, water->sky_strength);
    linear_color fog = tarn_linear_color(water->fog_color, 1);
    uint32_t caustics = water->mode == TARN_WATER_REFRACTIVE
                            ? tarn_water_texture(job->frame->water, TARN_WATER_CAUSTICS)
                            : 0;

    frame_job lit = *job;
    lit.inputs.sunlight = it->sunlight.texture;
    lit.light = GPU_INPUTS(
        GPU_ARRAY("sun_direction", sun.raw, 3), GPU_ARRAY("sunbeam", beam.raw, 3),
        GPU_FLOATS("beam_shear", shear.x, 0, shear.z), GPU_ARRAY("sun_light", sun_light.rgb, 3),
        GPU_ARRAY("sky_light", sky_light.rgb, 3), GPU_ARRAY("fog_color", fog.rgb, 3),
        GPU_FLOATS("fog_density", water->fog_density), GPU_FLOATS("unit", it->layout.unit),
        GPU_ARRAY("world_to_shadow", to_shadow.raw, 16), GPU_ARRAY("lit_area", area.raw, 4),
        GPU_TEXTURE("shadow_map", it->shadow_map.depth.texture, GPU_SHADOW),
        GPU_FIELD("shadow_depth", it->shadow_map.depth),
        GPU_TEXTURE("occlusion", it->occlusion.texture, GPU_LINEAR),
        GPU_TEXTURE("clouds", it->clouds.texture, GPU_TILED),
        GPU_ARRAY("water_size", water->size, 2), GPU_FLOATS("floor_depth", water->depth),
        GPU_ARRAY("absorption", water->absorption, 3),
        GPU_TEXTURE("ripples", tarn_water_texture(job->frame->water, TARN_WATER_HEIGHT),
                    GPU_LINEAR),
        GPU_TEXTURE("caustics", caustics, GPU_MIPMAP), GPU_INTS("has_caustics", caustics != 0));
    if (it->params.shadows)
        draw_shadows(&lit, to_shadow);
    return draw_picture(&lit, target);
}

tarn_status stage_draw(stage *it, const stage_frame *frame, const tarn_view *target)
{
    frame_job job = {
        .it = it, .frame = frame, .water = tarn_water_defaults(), .inputs = frame->inputs};
    tarn_status status = tarn_water_get_params(frame->water, &job.water);
    if (!status)
        status = fit_canvases(it, target->viewport[2], target->viewport[3]);
    return status ? status : light_and_draw(&job, target);
}
