#include "renderer/shadows.h"

#include "render/view.h"
#include "renderer/stage.h"

#define SUN_TEXELS 1024
#define MOVING_TEXELS 1024
#define SKY_TEXELS 256
#define CASTER_MARGIN 0.06f /* of the volumes' radius, for the filters to reach into */

static transmittance_map create_map(gpu_pool *pool, int texels)
{
    return (transmittance_map){
        .texels = tarn_gpu_mipmapped_field(pool, "transmittance", texels, texels, GPU_RGBA16F)};
}

shadow_maps shadows_create(gpu_pool *pool, int depth_texels, bool has_volumes, bool with_sky,
                           bool is_baked)
{
    shadow_maps maps = {
        .depth = tarn_gpu_canvas(pool, "shadow map", depth_texels, depth_texels, GPU_NO_FORMAT, 1)};
    if (is_baked)
        maps.moving =
            tarn_gpu_canvas(pool, "shadow map", MOVING_TEXELS, MOVING_TEXELS, GPU_NO_FORMAT, 1);
    if (has_volumes)
        maps.sun = create_map(pool, SUN_TEXELS);
    if (has_volumes && with_sky)
        maps.sky = create_map(pool, SKY_TEXELS);
    return maps;
}

shadow_fit shadows_fit_level_ground(aabb subject, float margin, float blur)
{
    float penumbra = 1.3f * blur * 2 * margin * aabb_radius(subject);
    return (shadow_fit){
        .ground = AABB_EMPTY, .penumbra = {penumbra, penumbra}, .margin = margin, .blur = blur};
}

/* An oblique projection: it slides each point along the sun's ray to y = 0, so texels lie evenly on
 * the ground however low the sun is. Depth is height. */
static mat4s fit_depth_map(const render_frame *frame, const shadow_fit *fit, vec3s sun)
{
    mat4s slide = GLMS_MAT4_IDENTITY_INIT;
    slide.col[1].x = -sun.x / fmaxf(sun.y, MIN_SUN_ELEVATION_SINE);
    slide.col[1].z = -sun.z / fmaxf(sun.y, MIN_SUN_ELEVATION_SINE);

    aabb covered = fit->ground;
    if (frame->volume_count > 0) {
        aabb casters = frame->bounds;
        float margin = CASTER_MARGIN * aabb_radius(casters);
        for (int i = 0; i < frame->prop_count; i++) {
            if (frame->props[i].shape < PROP_BALL)
                casters = aabb_union(casters, prop_bounds(&frame->props[i]));
        }
        covered = aabb_union(covered, aabb_transformed(aabb_padded(casters, margin), slide));
    }
    vec3s centre = aabb_centre(covered);
    vec3s half = aabb_half_size(covered);
    mat4s crop = {{{1 / half.x, 0, 0, 0},
                   {0, 0, -1 / half.y, 0},
                   {0, 1 / half.z, 0, 0},
                   {-centre.x / half.x, -centre.z / half.z, centre.y / half.y, 1}}};
    return glms_mat4_mul(crop, slide);
}

void shadows_fit(render_stage *stage, shadow_fit fit)
{
    stage->shadows.fit = fit;
    stage->shadows.world_to_depth =
        fit_depth_map(stage->frame, &fit, stage->light.day.sun_direction);
}

static void draw_depth_map(const render_stage *stage, const gpu_canvas *map, scene_parts parts)
{
    const shadow_maps *maps = &stage->shadows;
    tarn_gpu_canvas_clear(stage->context, map);
    stage_draw_opaque(
        stage, &(render_pass){
                   .surface = map->surface,
                   .parts = parts,
                   .layers = ALL_LAYERS & ~FAR_AWAY,
                   .is_shadow_pass = true,
                   .inputs = GPU_INPUTS(GPU_ARRAY("world_to_clip", maps->world_to_depth.raw, 16),
                                        GPU_GROUP(stage->inputs)),
               });
}

/* The map is still while the volumes keep within their bounds, and grows if one is carried out. */
static tarn_view look_at_volumes(const render_stage *stage, const transmittance_map *map,
                                 vec3s toward)
{
    const render_frame *frame = stage->frame;
    aabb posed = frame->bounds;
    vec3s centre = aabb_centre(posed);
    float reach = stage->shadows.fit.margin * aabb_radius(posed);
    for (const render_volume *volume = frame->volumes;
         volume < frame->volumes + frame->volume_count; volume++) {
        for (int i = 0; i < 8; i++) {
            vec3s corner = aabb_corner(volume->bounds, i);
            reach =
                fmaxf(reach, glms_vec3_distance(centre, glms_mat4_mulv3(volume->model, corner, 1)));
        }
    }
    tarn_view view = linear_view(gpu_surface_of(&map->texels));
    matrix_store(glms_lookat(glms_vec3_muladds(toward, 3 * reach, centre), centre,
                             fabsf(toward.z) < 0.9f ? GLMS_ZUP : GLMS_YUP),
                 view.view);
    matrix_store(glms_ortho(-reach, reach, -reach, reach, 0, 6 * reach), view.projection);
    return view;
}

/* Leaves in alpha how near the light the volumes' boxes begin, so that what is nearer still is not
 * tinted. */
static void mark_volumes(const render_stage *stage, render_pass pass)
{
    const render_frame *frame = stage->frame;
    float margin = CASTER_MARGIN * aabb_radius(frame->bounds);
    pass.blend = GPU_MAX;
    for (int i = 0; i < frame->volume_count; i++) {
        const render_volume *volume = &frame->volumes[i];
        aabb box = aabb_padded(volume->bounds, margin);
        mat4s model =
            glms_scale(glms_translate(volume->model, aabb_centre(box)), aabb_half_size(box));
        props_draw(&stage->props, &stage->materials, &pass,
                   &(render_prop){.shape = PROP_BOX, .model = model}, 1);
    }
}

/* The sky has no depth map, so props are black in its transmittance. */
static tarn_status draw_transmittance(render_stage *stage, transmittance_map *map, vec3s toward)
{
    const render_frame *frame = stage->frame;
    tarn_view view = look_at_volumes(stage, map, toward);
    map->from_world = tarn_view_to_clip(&view);
    tarn_gpu_fill(stage->context, &map->texels, (const float[]){1, 1, 1, 0});
    tarn_status status = TARN_OK;
    bool is_sky = map == &stage->shadows.sky;
    for (const render_volume *volume = frame->volumes;
         volume < frame->volumes + frame->volume_count && !status; volume++)
        status = volume->draw_caustics && !is_sky
                     ? volume->draw_caustics(volume->object, &view, frame->bounds.min.y)
                     : volume->draw_shadow(volume->object, &view);

    render_pass pass = {
        .surface = gpu_surface_of(&map->texels),
        .layers = OVER_WATER,
        .is_shadow_pass = true,
        .inputs = GPU_INPUTS(GPU_ARRAY("world_to_clip", map->from_world.raw, 16),
                             GPU_FLOATS("beam_shear", 0, 0, 0), GPU_GROUP(stage->inputs)),
    };
    if (is_sky)
        props_draw(&stage->props, &stage->materials, &pass, frame->props, frame->prop_count);
    else
        mark_volumes(stage, pass);
    if (is_sky || stage->shadows.fit.blur * SUN_TEXELS > 1)
        tarn_gpu_update_mipmaps(stage->context, &map->texels);
    return status;
}

/* So that bottles, particles and a stream's spray lie in the set's shade. Under a plain sky they
 * are lit evenly. */
static tarn_status share_depth_map(const render_stage *stage)
{
    const shadow_maps *maps = &stage->shadows;
    tarn_shadow_map map = tarn_shadow_map_defaults();
    bool is_read = stage->plan.has_volumes || stage->frame->set == SET_LAND;
    map.texture = stage->environment && is_read ? maps->depth.depth.texture : 0;
    map.bias = 2 * maps->fit.penumbra[0];
    matrix_store(maps->world_to_depth, map.matrix);
    return map.texture ? tarn_context_set_shadow_map(stage->context, &map) : TARN_OK;
}

tarn_status shadows_draw(render_stage *stage)
{
    shadow_maps *maps = &stage->shadows;
    maps->has_moving = stage->frame->prop_count + stage->frame->pool.obstacle_count > 0;
    KEEP_INPUTS(maps->inputs, GPU_ARRAY("has_moving_casters", &maps->has_moving, 1),
                GPU_TEXTURE("shadow_map", maps->depth.depth.texture, GPU_SHADOW),
                GPU_TEXTURE("moving_shadow_map", maps->moving.depth.texture, GPU_SHADOW),
                GPU_FIELD("shadow_depth", maps->depth.depth),
                GPU_ARRAY("world_to_shadow", maps->world_to_depth.raw, 16),
                GPU_ARRAY("penumbra", maps->fit.penumbra, 2),
                GPU_ARRAY("beam_shear", maps->fit.beam_shear.raw, 3),
                GPU_TEXTURE("sun_transmittance", maps->sun.texels.texture, GPU_MIPMAP),
                GPU_ARRAY("world_to_transmittance", maps->sun.from_world.raw, 16),
                GPU_ARRAY("transmittance_blur", &maps->fit.blur, 1),
                GPU_TEXTURE("sky_transmittance", maps->sky.texels.texture, GPU_MIPMAP),
                GPU_ARRAY("world_to_sky", maps->sky.from_world.raw, 16));
    bool is_baked = maps->moving.depth.texture != 0;
    if (maps->depth.depth.texture && (!is_baked || maps->baked_version != stage->scenery_version))
        draw_depth_map(stage, &maps->depth, is_baked ? STATIC_PARTS : ALL_PARTS);
    maps->baked_version = stage->scenery_version;
    if (is_baked && maps->has_moving)
        draw_depth_map(stage, &maps->moving, DYNAMIC_PARTS);
    tarn_status status = share_depth_map(stage);
    if (maps->sun.texels.texture && !status)
        status = draw_transmittance(stage, &maps->sun, stage->light.day.sun_direction);
    if (maps->sky.texels.texture && !status)
        status = draw_transmittance(stage, &maps->sky, GLMS_YUP);
    return status;
}
