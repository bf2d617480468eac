/* The liquid as a surface in screen space (van der Laan, Green and Sainz 2009) or as a traced
 * level set, with its whitewater, its tank's glass, and its shadow. */
#include "effects/sph/draw/draw.h"
#include "core/table.h"
#include "effects/sph/draw/level_set.h"
#include "effects/sph/draw/splats.h"
#include "effects/sph/inputs.h"
#include "effects/sph/tank.h"
#include "render/lighting.h"

#define RIPPLE_RATE 0.06       /* turns a second at a spacing of 1 m; short waves swing faster */
#define SHUTTER 0.05f          /* seconds at a spacing of 1 m; a larger scene moves more slowly */
#define TRACED_LEAST_LACE 0.4f /* of foam; among traced bubbles, less would be flat flecks */
#define LASTING_TIME 1.5f      /* of foam, at which the most bubbles stay in clear liquid */
#define THICKNESS_DIVISOR 3
#define SHADOW_TEXELS 320
#define LAMP_TEXELS 384
#define PHOTON_SCALE 2
#define OPEN_SPAN 16.0f /* of the tank's reach, to which liquid with no walls is drawn */

void tarn_sph_create_drawing(tarn_sph *sph)
{
    gpu_pool *pool = &sph->pool;
    sph_programs *programs = &sph->programs;
    tarn_splats_create(sph);
    programs->surface =
        tarn_gpu_kernel2(pool, "sph/draw/surface.glsl", NULL, GPU_RGBA16F, GPU_R32F);
    programs->spray_layer =
        tarn_gpu_kernel2(pool, "sph/draw/spray_layer.glsl", NULL, GPU_RGBA16F, GPU_R32F);
    programs->composite =
        tarn_gpu_program(pool, "common/screen.vert", "sph/draw/composite.frag", NULL);
    programs->shadow = tarn_gpu_program(pool, "common/screen.vert", "sph/draw/shadow.frag", NULL);
    sph->shadow_thickness = tarn_sums_create(sph, pool, SHADOW_TEXELS, SHADOW_TEXELS, true);
}

static tarn_status fit_screen(tarn_sph *sph, const tarn_view *view)
{
    int width = view->viewport[2];
    int height = view->viewport[3];
    bool is_traced = sph->params.style == TARN_SPH_TRACED;
    const sph_screen *old = &sph->screen;
    if (old->layer.width == width && old->layer.height == height &&
        (old->hits.now.texture != 0) == is_traced)
        return TARN_OK;
    int columns = divide_up(width, THICKNESS_DIVISOR);
    int rows = divide_up(height, THICKNESS_DIVISOR);
    sph_screen screen = {.pool = tarn_gpu_pool(sph->context)};
    if (is_traced) {
        screen.hits = tarn_gpu_pair(&screen.pool, "surface", width, height, GPU_R32F);
        screen.slopes = tarn_gpu_field(&screen.pool, "surface", width, height, GPU_RGBA16F);
        screen.drops = tarn_sums_create(sph, &screen.pool, width, height, false);
    } else {
        screen.surface = tarn_surface_create(sph, &screen.pool, width, height);
    }
    int coarser = is_traced ? 2 : 1; /* it then gives only the colour */
    screen.thickness = tarn_sums_create(sph, &screen.pool, divide_up(columns, coarser),
                                        divide_up(rows, coarser), true);
    screen.air = tarn_sums_create(sph, &screen.pool, columns, rows, false);
    screen.layer = tarn_gpu_field(&screen.pool, "shaded liquid", width, height, GPU_RGBA16F);
    screen.details = tarn_sums_create(sph, &screen.pool, width, height, false);
    tarn_status status = tarn_gpu_pool_check(&screen.pool);
    if (!status) {
        tarn_gpu_pool_release(&sph->screen.pool);
        sph->screen = screen;
    }
    return status;
}

static tarn_status create_lamp_view(tarn_sph *sph)
{
    if (sph->lamp_view.draw)
        return TARN_OK;
    sph_lamp_view lamp = {.pool = tarn_gpu_pool(sph->context)};
    gpu_pool *pool = &lamp.pool;
    int side = LAMP_TEXELS;
    lamp.surface = tarn_surface_create(sph, pool, side, side);
    lamp.thickness = tarn_sums_create(sph, pool, side, side, true);
    lamp.refractions = tarn_gpu_field(pool, "refractions", side, side, GPU_RGBA16F);
    lamp.photons =
        tarn_gpu_field(pool, "photons", PHOTON_SCALE * side, PHOTON_SCALE * side, GPU_RGBA16F);
    lamp.refract = tarn_gpu_kernel(pool, "sph/draw/refract_light.glsl", NULL, GPU_RGBA16F);
    lamp.draw_photons =
        tarn_gpu_program(pool, "sph/draw/photons.vert", "sph/draw/photons.frag", NULL);
    lamp.draw = tarn_gpu_program(pool, "common/screen.vert", "sph/draw/caustics.frag", NULL);
    tarn_status status = tarn_gpu_pool_check(pool);
    if (!status)
        sph->lamp_view = lamp;
    return status;
}

#define SUMS_INPUT(key, sums) GPU_TEXTURE(key, (sums).texels.now.texture, GPU_LINEAR)
#define SURFACE_INPUTS(surface)                \
    GPU_FIELD("depths", (surface).depths.now), \
        GPU_TEXTURE("agitations", (surface).agitations.texture, GPU_LINEAR)

static void draw_layer(const gpu_program *program, const tarn_view *view, gpu_depth depth,
                       const gpu_input *inputs)
{
    tarn_gpu_draw(&(gpu_draw){.program = program,
                              .surface = tarn_view_surface(view),
                              .blend = depth ? GPU_OVER : GPU_MULTIPLY,
                              .depth = depth,
                              .inputs = inputs});
}

/* A kernel shades it, since compute shaders may be much the faster. */
static void shade_layer(const tarn_sph *sph, const gpu_program *kernel, const tarn_view *view,
                        gpu_depth depth, const gpu_input *inputs)
{
    const sph_screen *screen = &sph->screen;
    const gpu_field *depths =
        screen->hits.next.texture ? &screen->hits.next : &screen->surface.depths.next;
    tarn_gpu_run2(kernel, &sph->screen.layer, depths, inputs);
    draw_layer(sph->programs.composite, view, depth,
               GPU_INPUTS(GPU_FIELD("layer", sph->screen.layer), GPU_FIELD("layer_depths", *depths),
                          GPU_GROUP(inputs)));
}

/* `with_surface` has the depths. */
static void draw_layers(tarn_sph *sph, const tarn_view *view, const gpu_input *with_surface)
{
    sph_screen *screen = &sph->screen;
    bool is_traced = sph->params.style == TARN_SPH_TRACED;
    bool is_surface = sph->params.style != TARN_SPH_PARTICLES;
    bool has_whitewater = is_surface && sph->params.foam > 0;
    float glass = sph_is_open(&sph->params) ? 0 : sph->params.glass_thickness;
    if (is_surface)
        tarn_splat_sums(sph, SPRITE_THICKNESS, &screen->thickness, with_surface);
    if (is_traced)
        tarn_splat_sums(sph, SPRITE_DROPS, &screen->drops, with_surface);
    if (has_whitewater) {
        tarn_splat_sums(sph, SPRITE_AIR, &screen->air, with_surface);
        tarn_splat_sums(sph, is_traced ? SPRITE_BUBBLES : SPRITE_DETAILS, &screen->details,
                        with_surface);
    }

    const gpu_input *inputs =
        GPU_INPUTS(GPU_GROUP(with_surface), SUMS_INPUT("thickness", screen->thickness),
                   SUMS_INPUT("air", screen->air), SUMS_INPUT("details", screen->details),
                   SUMS_INPUT("drops", screen->drops), GPU_INTS("has_specks", !is_traced),
                   GPU_INTS("has_whitewater", has_whitewater), GPU_FLOATS("glass", glass),
                   GPU_FLOATS("condensation", sph->params.condensation));
    shade_layer(sph, is_traced ? sph->level_set.shade : sph->programs.surface, view, GPU_DEPTH_LESS,
                inputs);
    if (has_whitewater || glass > 0)
        shade_layer(sph, sph->programs.spray_layer, view, GPU_DEPTH_TEST, inputs);
}

static tarn_status draw_traced(tarn_sph *sph, const tarn_view *view, const gpu_input *shared)
{
    const sph_screen *screen = &sph->screen;
    const sph_level_set *set = &sph->level_set;
    tarn_status status = tarn_level_set_fit(sph);
    if (status)
        return status;
    const gpu_input *with_voxels = GPU_INPUTS(VOXEL_INPUTS(*set), GPU_GROUP(shared));
    tarn_level_set_update(sph, with_voxels);
    const gpu_input *inputs = GPU_INPUTS(
        GPU_GROUP(with_voxels), GPU_TEXTURE("density", set->blurred.texture, GPU_LINEAR),
        GPU_FIELD("clearances", set->clearances.now), GPU_FIELD("depths", screen->hits.now),
        GPU_TEXTURE("bulk", set->blurred_bulk.texture, GPU_LINEAR),
        GPU_FIELD("slopes", screen->slopes),
        GPU_FLOATS("smoothing",
                   0.5f * sph->params.smoothing * sph->params.spacing / set->voxel_size));
    tarn_gpu_run2(set->first_hit, &screen->hits.now, &screen->slopes, inputs);
    draw_layers(sph, view, inputs);
    return TARN_OK;
}

static tarn_status draw_liquid(tarn_sph *sph, const tarn_view *view, const gpu_input *shared)
{
    sph_surface *surface = &sph->screen.surface;
    tarn_status status = fit_screen(sph, view);
    if (status)
        return status;
    if (sph->params.style == TARN_SPH_TRACED)
        return draw_traced(sph, view, shared);
    tarn_splat_surface(sph, surface, shared);
    tarn_surface_smooth(sph, surface, shared);
    draw_layers(sph, view, GPU_INPUTS(GPU_GROUP(shared), SURFACE_INPUTS(*surface)));
    return TARN_OK;
}

static tarn_status draw_shadow(tarn_sph *sph, const tarn_view *view, const gpu_input *shared)
{
    tarn_splat_sums(sph, SPRITE_THICKNESS, &sph->shadow_thickness, shared);
    draw_layer(sph->programs.shadow, view, GPU_NO_DEPTH,
               GPU_INPUTS(GPU_GROUP(shared), SUMS_INPUT("thickness", sph->shadow_thickness)));
    return TARN_OK;
}

static tarn_status draw_caustics(tarn_sph *sph, const tarn_view *view, const gpu_input *shared)
{
    sph_lamp_view *lamp = &sph->lamp_view;
    tarn_status status = create_lamp_view(sph);
    if (status)
        return status;
    tarn_splat_surface(sph, &lamp->surface, shared);
    tarn_surface_smooth(sph, &lamp->surface, shared);
    tarn_splat_sums(sph, SPRITE_THICKNESS, &lamp->thickness, shared);
    const gpu_input *inputs =
        GPU_INPUTS(GPU_INTS("pixels", LAMP_TEXELS, LAMP_TEXELS), GPU_GROUP(shared),
                   SURFACE_INPUTS(lamp->surface), SUMS_INPUT("thickness", lamp->thickness),
                   GPU_FLOATS("pixels_per_texel", PHOTON_SCALE),
                   GPU_TEXTURE("refractions", lamp->refractions.texture, GPU_LINEAR),
                   GPU_TEXTURE("photons", lamp->photons.texture, GPU_LINEAR));
    tarn_gpu_run(lamp->refract, &lamp->refractions, inputs);
    tarn_gpu_clear(sph->context, &lamp->photons);
    tarn_gpu_draw(&(gpu_draw){.program = lamp->draw_photons,
                              .surface = gpu_surface_of(&lamp->photons),
                              .quads = (LAMP_TEXELS - 1) * (LAMP_TEXELS - 1),
                              .blend = GPU_ADD,
                              .inputs = inputs});
    draw_layer(lamp->draw, view, GPU_NO_DEPTH, inputs);
    return TARN_OK;
}

typedef tarn_status (*draw_function)(tarn_sph *sph, const tarn_view *view, const gpu_input *shared);

static tarn_status draw_with_camera(tarn_sph *sph, const tarn_sph_inputs *inputs,
                                    const tarn_view *view, draw_function function)
{
    const tarn_sph_params *params = &sph->params;
    tarn_view projection_only = *view;
    matrix_store(glms_mat4_identity(), projection_only.view);
    mat4s projection = tarn_view_to_drawn_clip(sph->context, &projection_only);
    mat4s from_clip = glms_mat4_inv(projection);
    mat4s to_world = glms_mat4_inv(matrix_load(view->view));
    vec3s half_tank = glms_vec3_scale(vector_load(params->tank), 0.5f);
    float middle = -glms_mat4_mulv3(matrix_load(view->view), pose_point(sph->tank, half_tank), 1).z;
    float reach = glms_vec3_norm(half_tank) + 6 * params->spacing;
    reach = sph_is_open(params) ? OPEN_SPAN * reach + fabsf(middle) : reach;
    light_inputs light;
    tarn_light_gather(sph->context, DAYLIGHT_OF(params), &light);
    sph_inputs particles;
    tarn_sph_gather_inputs(sph, &particles);
    mat4s eye_to_tank = glms_mat4_mul(particles.to_tank, to_world);
    mat4s tank_since = tarn_tank_move_since_shown(sph);
    float foaminess = fminf(params->foam, 1) / (1 + 1000 * params->viscosity);

    return function(
        sph, view,
        GPU_INPUTS(
            GPU_GROUP(particles.list), GPU_ARRAY("to_eye", view->view, 16),
            GPU_ARRAY("to_world", to_world.raw, 16), GPU_ARRAY("eye_to_tank", eye_to_tank.raw, 16),
            GPU_ARRAY("projection", projection.raw, 16), GPU_ARRAY("from_clip", from_clip.raw, 16),
            GPU_FLOATS("depth_span", middle - reach, 2 * reach),
            GPU_ARRAY("pixels", &view->viewport[2], 2), SURROUNDINGS_INPUTS(inputs),
            TARGET_INPUTS(sph->context, view), GPU_GROUP(light.list),
            GPU_TEXTURE("scene_depth", inputs->background_depth, GPU_NEAREST),
            GPU_INTS("has_scene_depth", inputs->background_depth != 0),
            GPU_INTS("as_particles", params->style == TARN_SPH_PARTICLES),
            GPU_FLOATS("foaminess", foaminess),
            GPU_FLOATS("lasting", foaminess * fminf(square(params->foam_time / LASTING_TIME), 1)),
            GPU_ARRAY("tank", params->tank, 3), GPU_ARRAY("absorption", params->absorption, 3),
            GPU_FLOATS("color_depth", params->color_depth), GPU_FLOATS("lag", sph->shown.lag),
            GPU_ARRAY("tank_since", tank_since.raw, 16),
            GPU_FLOATS("least_lace", params->style == TARN_SPH_TRACED ? TRACED_LEAST_LACE : 0),
            GPU_FLOATS("motion_blur", params->motion_blur),
            GPU_FLOATS("shutter", params->motion_blur * SHUTTER * sqrtf(params->spacing)),
            GPU_FLOATS("ripples", params->ripple_strength / (1 + 1000 * params->viscosity)),
            GPU_FLOATS("ripple_phase", 2 * (float)PI *
                                           wrap_phase(RIPPLE_RATE * (sph->time - sph->shown.lag) /
                                                      sqrtf(params->spacing))),
            GPU_FLOATS("turbidity", params->turbidity), GPU_FLOATS("highlight", params->highlight),
            GPU_FLOATS("refractive_index", params->refractive_index)));
}

static tarn_status draw(tarn_sph *sph, const tarn_sph_inputs *their_inputs,
                        const tarn_view *their_view, draw_function function)
{
    tarn_context *context = sph->context;
    tarn_sph_inputs inputs;
    tarn_view view;
    if (tarn_gpu_import_inputs(context, tarn_sph_inputs_table(), their_inputs, &inputs) ||
        tarn_view_import_target(context, their_view, &view) || tarn_light_check(context))
        return tarn_gpu_report(context, TARN_ERROR_INVALID);
    matrix_store(glms_mat4_mul(matrix_load(view.view), tarn_tank_draw_offset(sph)), view.view);
    tarn_gpu_enter(context, "tarn: sph");
    tarn_status status = draw_with_camera(sph, &inputs, &view, function);
    tarn_gpu_leave(context);
    return tarn_gpu_report(context, status);
}

tarn_status tarn_sph_draw(tarn_sph *sph, const tarn_sph_inputs *inputs, const tarn_view *view)
{
    return draw(sph, inputs, view, draw_liquid);
}

tarn_status tarn_sph_draw_shadow(tarn_sph *sph, const tarn_view *view)
{
    return draw(sph, NULL, view, draw_shadow);
}

tarn_status tarn_sph_draw_caustics(tarn_sph *sph, const tarn_view *view)
{
    return draw(sph, NULL, view, draw_caustics);
}
