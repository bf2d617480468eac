/* A tiled pool in a garden. */
#include "core/numeric.h"
#include "renderer/stage.h"

#define OCCLUSION_TEXELS 512
#define LOW_PITCHES 28.0f       /* degrees */
#define MAX_DIVE 0.85f          /* of the depth, for a camera that dives */
#define MIN_EDGE_DISTANCE 0.95f /* of the way to the water's edge */
#define VOLUME_MARGIN 1.08f

/* In stage units. */
#define FRAME_MARGIN 0.3f /* around the water, that a zoom of 1 shows */
#define LIT_MARGIN 1.1f   /* around the water, that shadows and occlusion cover */
#define FAR_DISTANCE 150.0f
#define MIN_PENUMBRA 0.004f
#define MAX_PENUMBRA 0.014f

#define BOTH_SIDES (UNDER_WATER | OVER_WATER)

static const struct {
    material material;
    float texture_size;
} PIECES[PIECE_COUNT] = {
    [PIECE_LEAVES] = {{SHADING_DRY, TEXTURE_PLAIN, OVER_WATER, 0.3f, 0.45f}, 1},
    [PIECE_POTS] = {{SHADING_DRY, TEXTURE_STONE, OVER_WATER, 0.35f, 0}, 0.7f},
    [PIECE_COPING] = {{SHADING_DRY, TEXTURE_STONE, OVER_WATER, 0.05f, 0}, 0.6f},
    [PIECE_PAVING] = {{SHADING_DRY, TEXTURE_PAVING, OVER_WATER, 0.1f, 0}, 1.5f},
    [PIECE_SUNKEN] = {{SHADING_WET, TEXTURE_STONE, UNDER_WATER, 0, 0}, 7},
    [PIECE_TILES] = {{SHADING_WET, TEXTURE_TILE, BOTH_SIDES, 0.8f, 0}, 0.9f},
    [PIECE_GARDEN] = {{SHADING_DRY, TEXTURE_FOLIAGE, FAR_AWAY, 0, 0.3f}, 2.3f},
};

/* Moves the camera to the middle of the water and the volumes, and back until it sees them all. */
static void include_volumes(const render_frame *frame, camera_lens lens, aabb water,
                            camera_framing *framing)
{
    aabb volumes = frame->bounds;
    vec3s shift = glms_vec3_sub(aabb_centre(aabb_union(water, volumes)), aabb_centre(water));
    camera_framing centred = *framing;
    centred.target = glms_vec3_add(aabb_centre(water), shift);
    float distance = fmaxf(camera_distance_to_fit(&centred, lens, water),
                           VOLUME_MARGIN * camera_distance_to_fit(&centred, lens, volumes));
    framing->target = glms_vec3_add(framing->target, shift);
    framing->distance = fmaxf(framing->distance, distance / frame->camera->zoom);
}

/* Whether the eye is inside the pool's outline, with room for the near plane. */
static bool is_over_water(const camera_framing *framing, const float size[2])
{
    vec3s eye = camera_orbit_point(framing);
    return fminf(fminf(eye.x, size[0] - eye.x), fminf(-eye.z, size[1] + eye.z)) >
           CAMERA_NEAR_FRACTION * framing->distance;
}

static camera_framing frame_camera(const render_frame *frame, camera_lens lens)
{
    const camera_params *camera = frame->camera;
    tarn_water_params water = frame_water_params(frame);
    pool_layout layout = pool_layout_of(water.size, water.depth);
    bool turned = camera->turn_in_portrait && lens.across < 0.9f * lens.up &&
                  layout.half_x > 1.1f * layout.half_z;
    float wide = (turned ? layout.half_z : layout.half_x) + FRAME_MARGIN * (turned ? 0.5f : 1);
    float deep = (turned ? layout.half_x : layout.half_z) + FRAME_MARGIN / 2;
    float whole = fmaxf(wide / lens.across, deep / lens.up);

    /* From low down the pool would be a sliver beyond the paving, so the camera comes up to its
     * edge. */
    float height = clamp_float((camera->pitch - MIN_PITCH) / LOW_PITCHES, 0, 1);
    float edge = MIN_EDGE_DISTANCE * fminf(layout.half_x, layout.half_z);
    camera_framing framing = {
        .target = point3(camera->target[0] * water.size[0], 0, -camera->target[1] * water.size[1]),
        .distance = layout.unit * mix_float(edge, whole, height * height) / camera->zoom,
        .yaw = to_radians(fmodf(camera->yaw, 360) + (turned ? 90.0f : 0)),
        .pitch = to_radians(camera->pitch),
        .min_eye_height = 1.5f * COPING_HEIGHT * layout.unit,
    };
    if (water.underwater && is_over_water(&framing, water.size))
        framing.min_eye_height = -MAX_DIVE * water.depth;
    else if (frame->bounds.min.x <= frame->bounds.max.x)
        include_volumes(frame, lens, (aabb){{{0, 0, -water.size[1]}}, {{water.size[0], 0, 0}}},
                        &framing);
    framing.near_plane = CAMERA_NEAR_FRACTION * framing.distance;
    framing.far_plane = framing.distance + FAR_DISTANCE * layout.unit;
    return framing;
}

static void draw_pieces(const render_stage *stage, const render_pass *pass)
{
    const pool_scenery *scenery = &stage->poolside;
    mat4s model = glms_scale_uni(glms_translate_make(stage->waterside.layout.centre),
                                 stage->waterside.layout.unit);
    for (int i = 0; i < PIECE_COUNT; i++)
        mesh_draw(&stage->materials, pass,
                  &(mesh_instance){.mesh = &scenery->pieces[i].whole,
                                   .material = &PIECES[i].material,
                                   .model = model,
                                   .clusters = &scenery->pieces[i]});
}

static void build_meshes(render_stage *stage)
{
    const stage_plan *plan = &stage->plan;
    pool_scenery *scenery = &stage->poolside;
    builder pieces[PIECE_COUNT];
    for (int i = 0; i < PIECE_COUNT; i++)
        pieces[i] =
            builder_start(PIECES[i].texture_size * (i == PIECE_TILES ? plan->tile_scale : 1));
    pieces[PIECE_LEAVES].has_levels = plan->is_baked;
    pool_build_basin(pieces, &stage->waterside.layout, !plan->tiles, plan->has_environment);
    pool_build_garden(pieces, &stage->waterside.layout, plan->plants);
    if (plan->plants && plan->has_environment)
        pool_build_shrubs(&pieces[PIECE_LEAVES], &stage->waterside.layout);
    for (int i = 0; i < PIECE_COUNT; i++)
        scenery->pieces[i] = builder_finish_clustered(&pieces[i], &stage->pool, "set");
}

/* Ambient occlusion: draws the set from straight above, and keeps how high its surroundings stand
 * over each point. */
static void bake_occlusion(render_stage *stage)
{
    pool_scenery *scenery = &stage->poolside;
    scenery->occlusion =
        tarn_gpu_field(&stage->pool, "occlusion", OCCLUSION_TEXELS, OCCLUSION_TEXELS, GPU_RGBA16F);
    gpu_pool scratch = tarn_gpu_pool(stage->context);
    gpu_canvas heights = tarn_gpu_canvas(&scratch, "heights", 2 * OCCLUSION_TEXELS,
                                         2 * OCCLUSION_TEXELS, GPU_NO_FORMAT, 1);
    if (scratch.error.status)
        stage->pool.error = scratch.error;

    if (!stage->pool.error.status) {
        vec4s area = scenery->occlusion_area;
        float unit = stage->waterside.layout.unit;
        float reach =
            fmaxf(1, 1.01f * stage->waterside.layout.depth); /* up and down, in stage units */
        mat4s from_above = {{{1 / area.z, 0, 0, 0},
                             {0, 0, -1 / (reach * unit), 0},
                             {0, 1 / area.w, 0, 0},
                             {-area.x / area.z, -area.y / area.w, 0, 1}}};
        const gpu_input *inputs = GPU_INPUTS(
            GPU_ARRAY("world_to_clip", from_above.raw, 16), GPU_FLOATS("beam_shear", 0, 0, 0),
            GPU_TEXTURE("ripples", 0, GPU_LINEAR), GPU_FLOATS("water_size", 1, 1),
            GPU_FLOATS("unit", unit), GPU_FIELD("heights", heights.depth),
            GPU_FLOATS("reach", reach), GPU_FLOATS("extent", 2 * area.z / unit, 2 * area.w / unit));
        tarn_gpu_canvas_clear(stage->context, &heights);
        draw_pieces(stage, &(render_pass){.surface = heights.surface,
                                          .layers = BOTH_SIDES,
                                          .is_shadow_pass = true,
                                          .inputs = inputs});
        tarn_gpu_run(scenery->compute_occlusion, &scenery->occlusion, inputs);
    }
    tarn_gpu_pool_release(&scratch);
}

static void load(render_stage *stage)
{
    materials_add_texture(&stage->materials, &stage->pool, TEXTURE_TILE, 1024);
    materials_add_texture(&stage->materials, &stage->pool, TEXTURE_PAVING, 1024);
    waterside_load(stage);
    stage->poolside.compute_occlusion =
        tarn_gpu_kernel(&stage->pool, "sets/occlusion.glsl", NULL, GPU_RGBA16F);
}

static void build(render_stage *stage)
{
    waterside_build(stage);
    const pool_layout layout = stage->waterside.layout;
    stage->poolside.occlusion_area =
        (vec4s){{layout.centre.x, layout.centre.z, (layout.half_x + LIT_MARGIN) * layout.unit,
                 (layout.half_z + LIT_MARGIN) * layout.unit}};
    build_meshes(stage);
    bake_occlusion(stage);
}

static shadow_fit fit_shadows(const render_stage *stage)
{
    const pool_scenery *scenery = &stage->poolside;
    const pool_layout *layout = &stage->waterside.layout;
    vec3s sun = stage->light.day.sun_direction;
    vec3s beam = stage->waterside.sunbeam;
    vec3s half = point3(scenery->occlusion_area.z, layout->unit * fmaxf(1, 2 * layout->depth),
                        scenery->occlusion_area.w);
    vec3s shear = glms_vec3_sub(glms_vec3_divs(beam, beam.y),
                                glms_vec3_divs(sun, fmaxf(sun.y, MIN_SUN_ELEVATION_SINE)));
    return (shadow_fit){
        .ground = {glms_vec3_sub(layout->centre, half), glms_vec3_add(layout->centre, half)},
        .penumbra = {MIN_PENUMBRA * layout->unit, MAX_PENUMBRA * layout->unit},
        .margin = 1.1f,
        .blur = 0.002f,
        .beam_shear = point3(shear.x, 0, shear.z),
    };
}

static shadow_fit begin_frame(render_stage *stage)
{
    pool_scenery *scenery = &stage->poolside;
    waterside_begin_frame(stage);
    KEEP_INPUTS(stage->set_inputs, GPU_GROUP(stage->waterside.inputs),
                GPU_TEXTURE("occlusion", scenery->occlusion.texture, GPU_LINEAR),
                GPU_ARRAY("occlusion_area", scenery->occlusion_area.raw, 4));
    return fit_shadows(stage);
}

static void release(render_stage *stage)
{
    for (int i = 0; i < PIECE_COUNT; i++)
        clusters_free(&stage->poolside.pieces[i]);
}

const set_class POOL_SET = {
    .replaced_texture = TEXTURE_TILE,
    .shadow_texels = 1024,
    .pcf_taps = 12,
    .has_pcss = true,
    .frame_camera = frame_camera,
    .load = load,
    .build = build,
    .begin_frame = begin_frame,
    .draw = draw_pieces,
    .release = release,
};
