#include "renderer/bake.h"

#include "core/numeric.h"
#include "render/view.h"
#include "renderer/stage.h"

#define REFLECTED_DETAIL 0.5f

/* A rotated grid, in pixels. */
static const vec2s SAMPLES[] = {
    {{-0.125f, -0.375f}}, {{0.375f, -0.125f}}, {{0.125f, 0.375f}}, {{-0.375f, 0.125f}}};

bool frame_is_baked(const render_frame *frame)
{
    return frame->set == SET_LAND ||
           (set_has_water(frame->set) &&
            (frame_has_environment(frame) || frame->stage->quality < QUALITY_HIGH));
}

baked_view baked_view_create(gpu_pool *pool, const gpu_field *like, bool supersamples,
                             bool has_ssao)
{
    int width = like->width;
    int height = like->height;
    baked_view baked = {
        .surfaces = tarn_gpu_canvas(pool, "scenery", width, height, GPU_RG32F, 1),
        .lit = tarn_gpu_canvas(pool, "scenery", width, height, GPU_RGBA16F, 1),
    };
    if (supersamples) {
        baked.mean = tarn_gpu_field(pool, "scenery", width, height, GPU_RGBA16F);
        baked.accumulate =
            tarn_gpu_program(pool, "common/screen.vert", "renderer/accumulate.frag", NULL);
    }
    if (has_ssao) {
        width = divide_up(width, 2);
        height = divide_up(height, 2);
        baked.distances = tarn_gpu_field(pool, "scenery", width, height, GPU_R32F);
        baked.ambient_visibility = tarn_gpu_field(pool, "scenery", width, height, GPU_RG16F);
        baked.linearize_depth = tarn_gpu_kernel(pool, "renderer/linear_depth.glsl", NULL, GPU_R32F);
        baked.ssao = tarn_gpu_kernel(pool, "renderer/ssao.glsl", NULL, GPU_RG16F);
    }
    return baked;
}

/* What each pass of a view reads. */
typedef struct view_inputs {
    mat4s to_clip, from_clip, eye_to_world, clip_to_eye;
    float lens[2], pixels[2];
    gpu_input list[9];
} view_inputs;

static void gather_inputs(const baked_view *baked, const render_stage *stage, const tarn_view *view,
                          view_inputs *inputs)
{
    *inputs = (view_inputs){
        .to_clip = tarn_view_to_clip(view),
        .eye_to_world = glms_mat4_inv(matrix_load(view->view)),
        .clip_to_eye = glms_mat4_inv(matrix_load(view->projection)),
        .lens = {view->projection[0], view->projection[5]},
        .pixels = {(float)baked->lit.color.width, (float)baked->lit.color.height},
    };
    inputs->from_clip = glms_mat4_mul(inputs->eye_to_world, inputs->clip_to_eye);
    KEEP_INPUTS(inputs->list, GPU_FIELD("scenery_depth", baked->surfaces.depth),
                GPU_ARRAY("world_to_clip", inputs->to_clip.raw, 16),
                GPU_ARRAY("from_clip", inputs->from_clip.raw, 16),
                GPU_ARRAY("eye_to_world", inputs->eye_to_world.raw, 16),
                GPU_ARRAY("clip_to_eye", inputs->clip_to_eye.raw, 16),
                GPU_ARRAY("lens", inputs->lens, 2), GPU_ARRAY("pixels", inputs->pixels, 2),
                GPU_GROUP(stage->inputs));
}

/* Ripples break a reflection up, so there the environment's own small map will do for the sky. */
static bool blurs_sky(const render_stage *stage)
{
    return stage->environment && stage->plan.quality < QUALITY_HIGH &&
           (stage->water.bump_strength > 0 || stage->water.wind_speed > 0);
}

/* Into `baked->lit`. */
static void bake_sample(const baked_view *baked, const render_stage *stage, tarn_view view)
{
    view_inputs inputs;
    gather_inputs(baked, stage, &view, &inputs);
    bool is_mirrored = glms_mat4_det(inputs.eye_to_world) < 0;
    bool has_sky = baked->layers & FAR_AWAY && !stage->frame->backdrop.draw;
    bool has_coarse_sky = has_sky && is_mirrored && blurs_sky(stage);
    cluster_view culling = {inputs.to_clip, inputs.pixels[1] * (is_mirrored ? REFLECTED_DETAIL : 1),
                            stage->waterside.reshaped};
    /* Its depth says where there is no surface, so only that is cleared. */
    tarn_gpu_canvas_clear(stage->context, &(gpu_canvas){.surface = baked->surfaces.surface});
    stage_draw_opaque(stage, &(render_pass){.surface = baked->surfaces.surface,
                                            .layers = baked->layers,
                                            .parts = STATIC_PARTS,
                                            .mirrored = is_mirrored,
                                            .inputs = inputs.list,
                                            .deferred = &culling});
    if (baked->ssao) {
        tarn_gpu_run(baked->linearize_depth, &baked->distances, inputs.list);
        tarn_gpu_run(baked->ssao, &baked->ambient_visibility,
                     GPU_INPUTS(GPU_FIELD("distances", baked->distances), GPU_GROUP(inputs.list)));
    }
    tarn_gpu_draw(&(gpu_draw){
        .program = stage->waterside.shade,
        .surface = baked->lit.surface,
        .inputs = GPU_INPUTS(
            GPU_FIELD("surfaces", baked->surfaces.color),
            GPU_FIELD("ambient_visibility", baked->ambient_visibility),
            GPU_INTS("has_coarse_sky", has_coarse_sky), GPU_INTS("has_ssao", baked->ssao != NULL),
            GPU_INTS("is_covered", baked->skipped_underwater), GPU_GROUP(inputs.list)),
    });
    if (has_sky && !has_coarse_sky) {
        tarn_gpu_canvas_copy(stage->context, &baked->surfaces, &baked->lit.depth);
        view.framebuffer = baked->lit.surface.framebuffer;
        stage_draw_sky(stage, &view, inputs.list);
    }
}

static void bake_samples(const baked_view *baked, const render_stage *stage, const tarn_view *view)
{
    const gpu_field *mean = &baked->mean;
    const float count = COUNT_OF(SAMPLES);
    for (int i = 0; i < COUNT_OF(SAMPLES); i++) {
        tarn_view shifted = *view;
        vec3s shift = point3(2 * SAMPLES[i].x / (float)mean->width,
                             2 * SAMPLES[i].y / (float)mean->height, 0);
        matrix_store(glms_mat4_mul(glms_translate_make(shift), matrix_load(view->projection)),
                     shifted.projection);
        bake_sample(baked, stage, shifted);
        tarn_gpu_draw(&(gpu_draw){
            .program = baked->accumulate,
            .surface = gpu_surface_of(mean),
            .blend = i == 0 ? GPU_REPLACE : GPU_ADD,
            .inputs =
                GPU_INPUTS(GPU_FIELD("picture", baked->lit.color), GPU_FLOATS("weight", 1 / count)),
        });
    }
}

/* The water moves, so a view that is kept is baked once more, with what that hid. */
static void update(baked_view *baked, const render_stage *stage, const tarn_view *view, int layers,
                   bool is_covered)
{
    bool is_same = baked->version == stage->scenery_version && baked->layers == layers &&
                   same_bytes(baked->view, view->view, sizeof baked->view) &&
                   same_bytes(baked->projection, view->projection, sizeof baked->projection);
    if (is_same && !baked->skipped_underwater)
        return;
    baked->skipped_underwater = is_covered && !is_same;
    baked->version = stage->scenery_version;
    baked->layers = layers;
    memcpy(baked->view, view->view, sizeof baked->view);
    memcpy(baked->projection, view->projection, sizeof baked->projection);
    if (baked->accumulate)
        bake_samples(baked, stage, view);
    else
        bake_sample(baked, stage, *view);
}

void baked_view_draw(baked_view *baked, const render_stage *stage, const tarn_view *view,
                     int layers, bool is_covered)
{
    if (!baked->lit.color.texture) {
        stage_draw_view(stage, view, layers, ALL_PARTS);
        return;
    }
    /* A pixel on an outline mixes what is covered with what is not. */
    is_covered = is_covered && !baked->accumulate;
    update(baked, stage, view, layers, is_covered);

    view_inputs inputs;
    gather_inputs(baked, stage, view, &inputs);
    tarn_gpu_draw(&(gpu_draw){
        .program = stage->relight,
        .surface = linear_surface(view),
        .depth = GPU_DEPTH_LESS,
        .inputs = GPU_INPUTS(
            GPU_FIELD("scenery", baked->accumulate ? baked->mean : baked->lit.color),
            GPU_TEXTURE("crags", stage->materials.textures[TEXTURE_ROCK].texture, GPU_REPEATED),
            GPU_INTS("is_covered", is_covered), GPU_GROUP(inputs.list)),
    });
    stage_draw_view(stage, view, layers, DYNAMIC_PARTS);
}
