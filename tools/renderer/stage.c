/* Building the stage: its meshes, its textures, and the occlusion of what never moves. */
#include "core/numeric.h"
#include "effects/fields.h"
#include "renderer/picture.h"
#include "renderer/state.h"

#include <stdio.h>
#include <stdlib.h>

#define SHADOW_TEXELS 1024
#define OCCLUSION_TEXELS 512
#define SUNLIGHT_TEXELS 384
#define TILE_REPEAT 0.9f /* stage units */

gpu_field set_make_material(gpu_pool *pool, stage_material material, int texels)
{
    char defines[32];
    snprintf(defines, sizeof defines, "MATERIAL=%d", material);
    return tarn_make_texture(pool, "material", "stage/make_material.glsl", defines, texels);
}

static void make_textures(stage *it, const image *tiles)
{
    static const int TEXELS[MATERIAL_COUNT] = {[MATERIAL_TILE] = 768,
                                               [MATERIAL_PAVING] = 1024,
                                               [MATERIAL_STONE] = 512,
                                               [MATERIAL_FOLIAGE] = 256,
                                               [MATERIAL_PLAIN] = 1};
    for (int i = 0; i < MATERIAL_COUNT; i++)
        it->materials[i] = i == MATERIAL_TILE && tiles->pixels
                               ? picture_upload(&it->pool, tiles, PICTURE_COLOR, 0)
                               : set_make_material(&it->pool, (stage_material)i, TEXELS[i]);
    it->clouds = set_make_material(&it->pool, MATERIAL_CLOUDS, 256);
}

static void build_meshes(stage *it, const stage_plan *plan)
{
    static const float REPEATS[PIECE_COUNT] = {
        [PIECE_TILES] = TILE_REPEAT, [PIECE_SUNKEN] = 7,  [PIECE_COPING] = 0.6f,
        [PIECE_PAVING] = 1.5f,       [PIECE_POTS] = 0.7f, [PIECE_LEAVES] = 1,
        [PIECE_GARDEN] = 2.3f};
    builder pieces[PIECE_COUNT];
    for (int i = 0; i < PIECE_COUNT; i++)
        pieces[i] = builder_start(REPEATS[i] * (i == PIECE_TILES ? it->params.tile_scale : 1));
    set_build_pool(pieces, &it->layout, !plan->tiles->pixels);
    set_build_garden(pieces, &it->layout, it->params.plants);
    for (int i = 0; i < PIECE_COUNT; i++)
        it->pieces[i] = builder_finish(&pieces[i], &it->pool, "set");

    for (int i = 0; i < STAGE_FLOAT_KINDS; i++)
        it->floats[i] = set_build_float(&it->pool, (stage_float_kind)i);
    it->obstacle_count = plan->obstacle_count;
    for (int i = 0; i < plan->obstacle_count; i++)
        it->obstacles[i] =
            set_build_obstacle(&it->pool, &it->layout, &plan->obstacles[i], plan->masks[i]);
}

static void load_programs(stage *it)
{
    gpu_pool *pool = &it->pool;
    bool shadows = it->params.shadows;
    it->lit_above = tarn_gpu_program(pool, "stage/lit.vert", "stage/lit.frag",
                                     shadows ? "WET=0 SHADOWS=1" : "WET=0 SHADOWS=0");
    it->lit_anywhere = tarn_gpu_program(pool, "stage/lit.vert", "stage/lit.frag",
                                        shadows ? "WET=1 SHADOWS=1" : "WET=1 SHADOWS=0");
    it->depth = tarn_gpu_program(pool, "stage/depth.vert", "stage/depth.frag", NULL);
    it->sky = tarn_gpu_program(pool, "common/screen.vert", "stage/sky.frag", NULL);
    it->present = tarn_gpu_program(pool, "common/screen.vert", "stage/present.frag", NULL);
    if (shadows) {
        it->find_sunlight = tarn_gpu_kernel(pool, "stage/sunlight.glsl", NULL, GPU_R16F);
        it->shadow_map =
            tarn_gpu_canvas(pool, "shadow map", SHADOW_TEXELS, SHADOW_TEXELS, GPU_NO_FORMAT, 1);
        it->sunlight = tarn_gpu_field(pool, "sunlight", SUNLIGHT_TEXELS, SUNLIGHT_TEXELS, GPU_R16F);
    }
}

/* Draws the set from straight above, and keeps how high its surroundings stand over each point. */
static void bake_occlusion(stage *it)
{
    it->occlusion =
        tarn_gpu_field(&it->pool, "occlusion", OCCLUSION_TEXELS, OCCLUSION_TEXELS, GPU_RGBA16F);
    gpu_program *kernel = tarn_gpu_kernel(&it->pool, "stage/occlusion.glsl", NULL, GPU_RGBA16F);
    gpu_pool scratch = tarn_gpu_pool(it->context);
    gpu_canvas heights = tarn_gpu_canvas(&scratch, "heights", 2 * OCCLUSION_TEXELS,
                                         2 * OCCLUSION_TEXELS, GPU_NO_FORMAT, 1);
    if (scratch.error.status)
        it->pool.error = scratch.error;

    if (!it->pool.error.status) {
        vec4s area = lit_area(&it->layout);
        float reach = fmaxf(1, 1.01f * it->layout.depth); /* up and down, in stage units */
        mat4s from_above = {{{1 / area.z, 0, 0, 0},
                             {0, 0, -1 / (reach * it->layout.unit), 0},
                             {0, 1 / area.w, 0, 0},
                             {-area.x / area.z, -area.y / area.w, 0, 1}}};
        const gpu_input *inputs = GPU_INPUTS(
            GPU_ARRAY("world_to_clip", from_above.raw, 16), GPU_FLOATS("beam_shear", 0, 0, 0),
            GPU_TEXTURE("ripples", 0, GPU_LINEAR), GPU_FLOATS("water_size", 1, 1),
            GPU_FIELD("heights", heights.depth), GPU_FLOATS("reach", reach),
            GPU_FLOATS("extent", 2 * area.z / it->layout.unit, 2 * area.w / it->layout.unit));
        tarn_gpu_canvas_clear(it->context, &heights);
        stage_draw_set(it, NULL,
                       &(set_pass){heights.surface, UNDER_WATER | OVER_WATER, true, false, inputs});
        tarn_gpu_run(kernel, &it->occlusion, inputs);
    }
    tarn_gpu_pool_release(&scratch);
}

stage *stage_create(tarn_context *context, const stage_plan *plan)
{
    stage *it = calloc(1, sizeof *it);
    if (!it) {
        tarn_fail(tarn_gpu_error(context), TARN_ERROR_MEMORY, "no memory for the stage");
        return NULL;
    }
    it->context = context;
    it->pool = tarn_gpu_pool(context);
    it->params = *plan->params;
    it->layout = layout_of(plan->water);

    tarn_gpu_add_shaders(context, stage_shader_files);
    load_programs(it);
    make_textures(it, plan->tiles);
    build_meshes(it, plan);
    bake_occlusion(it);
    if (!tarn_gpu_pool_check(&it->pool))
        return it;
    stage_destroy(it);
    return NULL;
}

bool stage_adjust(stage *it, const stage_params *params, const tarn_water_params *water)
{
    const stage_params *built = &it->params;
    if (params->antialias != built->antialias || params->shadows != built->shadows ||
        params->plants != built->plants || params->tile_scale != built->tile_scale ||
        layout_of(water).depth != it->layout.depth)
        return false;
    it->params = *params;
    return true;
}

void stage_destroy(stage *it)
{
    if (!it)
        return;
    tarn_gpu_pool_release(&it->canvases.pool);
    tarn_gpu_pool_release(&it->pool);
    free(it);
}
