/* Drawing a bottle, from the back to the front. The shaders work along the vessel's axes, in metres
 * from its centre. */
#include "core/error.h"
#include "core/table.h"
#include "effects/bottle/interpolate.h"
#include "effects/bottle/pouring/inputs.h"
#include "effects/bottle/sleep.h"
#include "render/lighting.h"

#define TURBULENCE_HEIGHT 0.95f /* standard deviations of the section */
#define PLUNGE_TURBULENCE 0.13f
#define FOAM_AFLOAT 0.45f   /* the fraction of its thickness that stands above the plane */
#define FACET_BULGE 0.3f    /* of the way from a flat face's normal to a smooth one */
#define COARSE_PIXELS 75.0f /* of radius, up to which traced glass has its coarse mesh */
#define TURBULENCE_WAVES 4

typedef struct bottle_job {
    tarn_bottle *bottle;
    const tarn_view *view;
    bool is_shadow;
    const float *floor_height; /* of a shadow with caustics; else NULL */
    mat4s to_clip;
    bool is_mirrored;
    const gpu_input *inputs;
} bottle_job;

typedef struct layer {
    const gpu_program *program;
    const gpu_mesh *mesh;
    bool is_back;  /* it draws the back faces, and not the front ones */
    bool is_outer; /* the glass's outside; a single wall is moved out by its thickness */
    bool filters;  /* it multiplies the target */
    bool writes_depth;
} layer;

static void draw_layer(const bottle_job *job, layer pass)
{
    bool is_moved = pass.is_outer && job->bottle->vessel->is_single_wall;
    gpu_depth depth = pass.writes_depth ? GPU_DEPTH_LESS : GPU_DEPTH_TEST;
    tarn_gpu_draw(&(gpu_draw){
        .program = pass.program,
        .surface = tarn_view_surface(job->view),
        .mesh = pass.mesh,
        .blend = pass.filters ? GPU_MULTIPLY : GPU_OVER,
        .depth = job->is_shadow ? GPU_NO_DEPTH : depth,
        .cull = pass.is_back == job->is_mirrored ? GPU_ANTICLOCKWISE : GPU_CLOCKWISE,
        .inputs = GPU_INPUTS(
            GPU_FLOATS("shell", is_moved ? job->bottle->params.glass_thickness : 0),
            GPU_FLOATS("facet_bulge", pass.is_outer && job->bottle->mesh ? FACET_BULGE : 0),
            GPU_ARRAY("to_clip", job->to_clip.raw, 16), GPU_INTS("is_back", pass.is_back),
            GPU_INTS("is_shadow", job->is_shadow), GPU_GROUP(job->inputs)),
    });
}

static void draw_liquid(const bottle_job *job)
{
    const bottle_programs *programs = &job->bottle->programs;
    const vessel *shape = job->bottle->vessel;
    draw_layer(job, (layer){programs->film, &shape->walls, .is_back = true});
    if (job->bottle->params.fill > 0) {
        draw_layer(job,
                   (layer){programs->top, &shape->surface, .is_back = true, .writes_depth = true});
        draw_layer(job, (layer){programs->side, &shape->surface, .writes_depth = true});
    }
    draw_layer(job, (layer){programs->film, &shape->walls, .is_back = false});
}

/* The middle and half the extent of the glass, in clip space. */
static vec4s clip_bounds(const bottle_job *job)
{
    const tarn_bottle *bottle = job->bottle;
    vec3s half = glms_vec3_scale(bottle->glass->half_size, bottle->motion.scale);
    aabb box = AABB_EMPTY;
    for (int i = 0; i < 8; i++) {
        vec3s corner = glms_vec3_mul(half, point3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
        vec4s clip = glms_mat4_mulv(job->to_clip, glms_vec4(corner, 1));
        box = aabb_grow(box, glms_vec3_divs(glms_vec3(clip), fmaxf(clip.w, 1e-6f)));
    }
    return (vec4s){
        {aabb_centre(box).x, aabb_centre(box).y, aabb_size(box).x / 2, aabb_size(box).y / 2}};
}

/* Those of a sleeping bottle are kept while the light stays as it is. */
static void trace_photons(const bottle_job *job, vec4s crop)
{
    bottle_tracer *tracer = &job->bottle->tracer;
    const gpu_mesh *glass = &job->bottle->glass->outsides[0];
    uint64_t key = tarn_gpu_hash(tarn_gpu_hash(0, &job->to_clip, sizeof job->to_clip),
                                 job->floor_height, sizeof *job->floor_height);
    if (key == tracer->photon_key)
        return;
    tracer->photon_key = tarn_bottle_is_asleep(job->bottle) ? key : 0;
    mat4s cropped = glms_mat4_mul((mat4s){{{1 / crop.z, 0, 0, 0},
                                           {0, 1 / crop.w, 0, 0},
                                           {0},
                                           {-crop.x / crop.z, -crop.y / crop.w, 0, 1}}},
                                  job->to_clip);
    mat4s world_to_light = tarn_view_to_clip(job->view);
    tarn_gpu_clear(job->bottle->context, &tracer->photons);
    tarn_gpu_draw(&(gpu_draw){
        .program = tracer->trace_photons,
        .surface = gpu_surface_of(&tracer->photons),
        .mesh = glass,
        .cull = job->is_mirrored ? GPU_CLOCKWISE : GPU_ANTICLOCKWISE,
        .inputs = GPU_INPUTS(GPU_GROUP(job->inputs), GPU_ARRAY("to_clip", cropped.raw, 16),
                             GPU_ARRAY("world_to_light", world_to_light.raw, 16),
                             GPU_ARRAY("floor_height", job->floor_height, 1),
                             GPU_FLOATS("shell", 0), GPU_FLOATS("facet_bulge", 0)),
    });
}

/* Photon splatting: the glass blocks all the light, and what gets through is added where it lands.
 */
static void draw_caustics(const bottle_job *job)
{
    const bottle_tracer *tracer = &job->bottle->tracer;
    vec4s crop = clip_bounds(job);
    trace_photons(job, crop);
    draw_layer(job, (layer){tracer->silhouette, &job->bottle->glass->outsides[0], .filters = true});
    tarn_gpu_draw(&(gpu_draw){
        .program = tracer->splat_photons,
        .surface = tarn_view_surface(job->view),
        .quads = tracer->photons.width * tracer->photons.height,
        .blend = GPU_ADD,
        .inputs = GPU_INPUTS(GPU_FIELD("photons", tracer->photons), GPU_ARRAY("crop", crop.raw, 4),
                             GPU_GROUP(job->inputs)),
    });
}

static void draw_traced(bottle_job job)
{
    const glassware *glass = job.bottle->glass;
    float scale = job.bottle->motion.scale;
    vec3s sides = glms_vec3_scale(glass->square, scale);
    const bottle_froth *froth = &job.bottle->froth;
    bool has_film = job.bottle->film.is_draining ||
                    (froth->foam + froth->bubbles) * (1 - froth->poured) > 0.01f;
    bool has_froth = has_film || froth->foam + froth->bubbles + job.bottle->params.fizz +
                                         job.bottle->plunge.strength + job.bottle->outflow.glug >
                                     0;
    float pixels = 0.5f * scale * glass->half_size.x * fabsf(job.view->projection[5]) *
                   (float)job.view->viewport[3] / fmaxf(job.to_clip.m33, 1e-6f);
    job.inputs =
        GPU_INPUTS(GPU_GROUP(job.inputs), GPU_INTS("has_film", has_film),
                   GPU_TEXTURE("glass_faces", glass->faces.texture, GPU_LINEAR),
                   GPU_FLOATS("glass_grid", scale * glass->bottom, scale * glass->cell_size),
                   GPU_ARRAY("glass_sides", sides.raw, 3),
                   GPU_FLOATS("crown", scale * glass->crown.x, scale * glass->crown.y));
    if (job.is_shadow)
        draw_caustics(&job);
    else
        draw_layer(&job, (layer){job.bottle->tracer.views[has_froth],
                                 &glass->outsides[pixels > COARSE_PIXELS], .writes_depth = true});
}

static void draw_layers(const bottle_job *job)
{
    const bottle_programs *programs = &job->bottle->programs;
    const vessel *shape = job->bottle->vessel;
    bool has_glass = job->bottle->params.glass_thickness > 0;
    const gpu_mesh *glass = shape->has_model ? &shape->model : &shape->surface;
    if (!job->is_shadow)
        draw_liquid(job);
    else if (shape->has_model || !has_glass)
        draw_layer(job, (layer){programs->tint, &shape->surface, .filters = true});
    if (has_glass)
        draw_layer(job, (layer){shape->has_model ? shape->model_tint : programs->tint, glass,
                                .is_outer = true, .filters = true});
    if (has_glass && !job->is_shadow)
        draw_layer(job, (layer){shape->has_model ? shape->model_glass : programs->glass, glass,
                                .is_outer = true});
}

static void draw_with_look(bottle_job job)
{
    const tarn_bottle_params *params = &job.bottle->params;
    linear_color body = tarn_linear_color(params->body_color, 1);
    linear_color top = tarn_linear_color(params->top_color, 1);
    linear_color foam = tarn_linear_color(params->foam_color, 1);
    linear_color rim = tarn_linear_color(params->rim_color, params->rim_strength);
    linear_color glass = tarn_linear_color(params->glass_color, 1);
    light_inputs light;
    tarn_light_gather(job.bottle->context, DAYLIGHT_OF(params), &light);
    float absorption[3];
    for (int i = 0; i < 3; i++)
        absorption[i] = -logf(fmaxf(body.rgb[i], 1e-3f)) / params->color_depth;
    job.inputs = GPU_INPUTS(
        GPU_GROUP(job.inputs), GPU_GROUP(light.list), GPU_ARRAY("body_color", body.rgb, 3),
        GPU_ARRAY("top_color", top.rgb, 3), GPU_ARRAY("foam_color", foam.rgb, 3),
        GPU_ARRAY("rim_light", rim.rgb, 3), GPU_ARRAY("glass_color", glass.rgb, 3),
        GPU_ARRAY("absorption", absorption, 3), GPU_FLOATS("turbidity", params->turbidity),
        GPU_FLOATS("glow", params->glow), GPU_FLOATS("rim_power", params->rim_power),
        GPU_FLOATS("refractive_index", params->refractive_index),
        GPU_FLOATS("refraction_distance", params->refraction_distance),
        GPU_FLOATS("glass_thickness", params->glass_thickness),
        GPU_FLOATS("cork_depth", params->open ? 0 : params->cork_depth),
        GPU_FLOATS("highlight", params->highlight), GPU_FLOATS("wear", params->wear),
        GPU_FLOATS("condensation", params->condensation),
        GPU_INTS("is_flat", params->style == TARN_BOTTLE_FLAT));
    if (is_traced(job.bottle) && (!job.is_shadow || job.floor_height))
        draw_traced(job);
    else
        draw_layers(&job);
}

/* Returns the height of the highest crest or the deepest trough. */
static float upload_waves(const tarn_bottle *bottle)
{
    float texels[WAVE_SIDE * WAVE_SIDE][4];
    float highest = 0;
    tarn_waves_height_map(&bottle->waves, &bottle->slosh, bottle->params.waves, texels);
    for (int i = 0; i < COUNT_OF(texels); i++)
        highest = fmaxf(highest, fabsf(texels[i][0]));
    tarn_gpu_upload_rows(bottle->context, &bottle->wave_texels, texels[0], WAVE_SIDE);
    return highest;
}

static void draw_with_liquid(bottle_job job)
{
    static const double PHASE_RATES[TURBULENCE_WAVES] = {0.61, -0.83, 1.07, -1.31};
    const tarn_bottle *bottle = job.bottle;
    const tarn_bottle_params *params = &bottle->params;
    const bottle_slosh *slosh = &bottle->slosh;
    const bottle_froth *froth = &bottle->froth;
    float fluidity = slosh_fluidity(slosh);
    float turbulence =
        fminf(params->waves * (froth->turbulence + PLUNGE_TURBULENCE * bottle->plunge.strength) *
                  (0.3f + 0.7f * fluidity) * TURBULENCE_HEIGHT * slosh->deviation[1],
              slosh->max_height);
    float foam_height = fminf(params->foam_thickness * froth->foam, 1.5f * slosh->max_height);
    float stirred = fminf(glms_vec3_norm(slosh->up_velocity) / slosh->omega + froth->agitation, 1);
    float phases[TURBULENCE_WAVES];
    for (int i = 0; i < TURBULENCE_WAVES; i++)
        phases[i] = 2 * (float)PI * wrap_phase(PHASE_RATES[i] * froth->noise_phase);
    mat4s to_liquid = tarn_pose_inverse_matrix((pose){GLMS_VEC3_ZERO_INIT, slosh->frame});
    vec3s centre = glms_mat4_mulv3(to_liquid, slosh->centroid, 1);
    pouring_inputs pouring;
    tarn_pouring_gather(bottle, &pouring);

    job.inputs = GPU_INPUTS(
        GPU_GROUP(job.inputs), GPU_GROUP(pouring.list), GPU_ARRAY("to_liquid", to_liquid.raw, 16),
        GPU_FLOATS("surface_centre", centre.x, slosh->level + FOAM_AFLOAT * foam_height, centre.z),
        GPU_TEXTURE("waves", bottle->wave_texels.texture, GPU_LINEAR),
        GPU_FLOATS("wave_span", 2 * WAVE_SPAN * slosh->deviation[0]),
        GPU_FLOATS("surface_deviation", slosh->deviation[1]),
        GPU_FLOATS("wave_amplitude", upload_waves(bottle) + turbulence + pouring.ring_height),
        GPU_FLOATS("turbulence", turbulence), GPU_ARRAY("phases", phases, TURBULENCE_WAVES),
        GPU_FLOATS("ripples",
                   params->ripple_strength * fluidity *
                       (sqrtf(stirred) + 2 * bottle->plunge.strength + 0.3f * params->fizz)),
        GPU_FLOATS("meniscus", fminf(params->meniscus, slosh->max_height)),
        GPU_FLOATS("foam_height", foam_height),
        GPU_FLOATS("foam", params->foam_thickness > 0 ? froth->foam : 0),
        GPU_TEXTURE("foam_texture", bottle->foam->field.texture, GPU_REPEATED),
        GPU_FLOATS("bubbles", froth->bubbles, params->fizz),
        GPU_FLOATS("spatter", fmaxf(params->foam_thickness > 0 ? froth->foam : 0, froth->bubbles) *
                                  (1 - froth->poured)),
        GPU_FLOATS("bubble_cell", BUBBLE_CELL * params->bubble_size),
        GPU_FLOATS("bubble_rise", BUBBLE_PERIOD * wrap_phase(froth->rise_phase[0]),
                   BUBBLE_PERIOD * wrap_phase(froth->rise_phase[1])),
        GPU_INTS("seed", params->seed), GPU_ARRAY("film", bottle->film.height, FILM_NODES),
        GPU_FLOATS("film_thickness",
                   params->fill > 0 ? 0.02f * powf(params->viscosity + 1e-7f, 0.3f) : 0));
    draw_with_look(job);
}

static tarn_status draw(tarn_bottle *bottle, const tarn_bottle_inputs *host_inputs,
                        const tarn_view *host_view, bool is_shadow, const float *floor_height)
{
    tarn_context *context = bottle->context;
    tarn_bottle_inputs inputs;
    tarn_view view;
    if (tarn_gpu_import_inputs(context, tarn_bottle_inputs_table(), host_inputs, &inputs) ||
        tarn_view_import_target(context, host_view, &view) || tarn_light_check(context))
        return tarn_gpu_report(context, TARN_ERROR_INVALID);
    if (is_traced(bottle) &&
        !tarn_glassware_fit(&bottle->glass, context, &bottle->params, bottle->motion.scale))
        return tarn_gpu_report(context, tarn_context_error(context)->status);

    tarn_bottle shown = tarn_bottle_interpolated(bottle);
    const vessel *shape = bottle->vessel;
    float scale = bottle->motion.scale;
    vec3s grid_origin = glms_vec3_scale(shape->grid.origin, scale);
    vec3s half_size = half_size_of(bottle);
    pose centred = {pose_point(shown.motion.now, glms_vec3_scale(shape->centre, scale)),
                    shown.motion.now.rotation};
    mat4s to_world = tarn_pose_matrix(centred);
    mat4s to_clip = glms_mat4_mul(tarn_view_to_drawn_clip(context, &view), to_world);
    vec4s eye = glms_mat4_mulv(tarn_pose_inverse_matrix(centred), tarn_view_eye(&view));
    mat4s usual = glms_mat4_mul(tarn_view_to_gl_depth(&view), tarn_view_to_clip(&view));

    tarn_gpu_enter(context, "tarn: bottle");
    draw_with_liquid((bottle_job){
        &shown, &view, is_shadow, floor_height, to_clip,
        handedness(&bottle->motion) * glms_mat4_det(usual) > 0,
        GPU_INPUTS(GPU_FLOATS("base_thickness", base_thickness_of(bottle)),
                   GPU_ARRAY("to_world", to_world.raw, 16), GPU_ARRAY("eye", eye.raw, 4),
                   SURROUNDINGS_INPUTS(&inputs), GPU_INTS("edge_rays", inputs.edge_rays),
                   GPU_FLOATS("defocus",
                              inputs.defocus * (float)view.viewport[3] /
                                  (float)max_int(view.viewport[2], 1),
                              inputs.defocus),
                   TARGET_INPUTS(context, &view),
                   GPU_TEXTURE("sdf_atlas", shape->sdf.texture, GPU_LINEAR),
                   GPU_ARRAY("grid_origin", grid_origin.raw, 3),
                   GPU_ARRAY("grid_counts", shape->grid.counts.raw, 3),
                   GPU_FLOATS("cell_size", scale * shape->grid.cell_size),
                   GPU_FLOATS("scale", scale), GPU_ARRAY("half_size", half_size.raw, 3))});
    bottle->tracer.photon_key = shown.tracer.photon_key;
    tarn_gpu_leave(context);
    return TARN_OK;
}

tarn_status tarn_bottle_draw(tarn_bottle *bottle, const tarn_bottle_inputs *inputs,
                             const tarn_view *view)
{
    return draw(bottle, inputs, view, false, NULL);
}

tarn_status tarn_bottle_draw_shadow(tarn_bottle *bottle, const tarn_view *view)
{
    return draw(bottle, NULL, view, true, NULL);
}

tarn_status tarn_bottle_draw_caustics(tarn_bottle *bottle, const tarn_view *view,
                                      float floor_height)
{
    if (!isfinite(floor_height))
        return tarn_gpu_fail(bottle->context, TARN_ERROR_INVALID,
                             "the floor's height is %g; it must be finite", floor_height);
    return draw(bottle, NULL, view, true, &floor_height);
}

int tarn_bottle_pick(const tarn_bottle *bottle, const tarn_view *view, const float screen[2],
                     float position[3])
{
    view_ray ray;
    if (!bottle || !position || !tarn_view_ray(view, screen, &ray))
        return 0;
    pose now = bottle->motion.now;
    float scale = bottle->motion.scale;
    vec3s start =
        glms_vec3_divs(pose_inverse_rotate(now, glms_vec3_sub(ray.start, now.position)), scale);
    float along = scale * tarn_mesh_raycast(&bottle->vessel->outside, start,
                                            pose_inverse_rotate(now, ray.direction));
    if (along < INFINITY)
        memcpy(position, glms_vec3_muladds(ray.direction, along, ray.start).raw,
               3 * sizeof *position);
    return along < INFINITY;
}
