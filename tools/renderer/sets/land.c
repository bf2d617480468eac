/* A water's own bed, in open country. */
#include "core/numeric.h"
#include "geometry/grid_mesh.h"
#include "renderer/stage.h"

#include <stdlib.h>

#define MAP_TEXELS 768
#define WARP 6.2f /* sets/land.glsl has this too */
#define MOST_CELLS 512
#define RINGS 256
#define SHADOW_MARGIN 0.2f /* of the domain's longer side */
#define HEADROOM 0.025f    /* likewise: of the eye, over the ground */

static const material PLANTS[] = {
    [PLANTS_NEAR] = {SHADING_DRY, TEXTURE_FOLIAGE, OVER_WATER, 0.1f, 0.4f},
    [PLANTS_FAR] = {SHADING_DRY, TEXTURE_FOLIAGE, FAR_AWAY, 0, 0.2f},
};

static camera_framing frame_camera(const render_frame *frame, camera_lens lens)
{
    const camera_params *camera = frame->camera;
    const landscape *land = &frame->pool.land;
    float side = fmaxf(land->size[0], land->size[1]);
    camera_framing framing = {
        .target = point3(camera->target[0] * land->size[0], 0, -camera->target[1] * land->size[1]),
        .distance =
            0.55f * fmaxf(land->size[0] / lens.across, land->size[1] / lens.up) / camera->zoom,
        .yaw = to_radians(fmodf(camera->yaw, 360)),
        .pitch = to_radians(camera->pitch),
    };
    land_point under = landscape_at(land, framing.target.x, -framing.target.z);
    framing.target.y = fmaxf(fmaxf(under.height, under.level), 0);
    float back = framing.distance * cosf(framing.pitch);
    under = landscape_at(land, framing.target.x + back * sinf(framing.yaw),
                         -framing.target.z - back * cosf(framing.yaw));
    tarn_water_params water = tarn_water_defaults();
    tarn_water_get_params(frame->pool.water, &water);
    framing.lowest_eye =
        (water.underwater ? under.height : fmaxf(under.height, 0)) + HEADROOM * side;
    framing.near_plane = 2 * CAMERA_NEAREST * framing.distance;
    framing.far_plane = framing.distance + LAND_REACH * side;
    return framing;
}

/* A texel's place along one axis, as a share of the domain. The middle half of the map is the
 * domain, and the rest widens exponentially. */
static float unwarp(int texel)
{
    float side = 4 * ((float)texel + 0.5f) / MAP_TEXELS - 2;
    float beyond = expm1f(fmaxf(fabsf(side) - 1, 0) * log1pf(WARP * LAND_REACH)) / WARP;
    return 0.5f + copysignf(fminf(fabsf(side), 1) + beyond, side) / 2;
}

static void fill_map(const landscape *land, float (*texels)[MAP_TEXELS][4])
{
    float places[MAP_TEXELS];
    for (int i = 0; i < MAP_TEXELS; i++)
        places[i] = unwarp(i);
    for (int y = 0; y < MAP_TEXELS; y++) {
        for (int x = 0; x < MAP_TEXELS; x++) {
            land_point point =
                landscape_at(land, places[x] * land->size[0], places[y] * land->size[1]);
            texels[y][x][2] = clamp_float(point.height, -6e4f, 6e4f);
            texels[y][x][3] = point.cover;
        }
    }
    for (int y = 0; y < MAP_TEXELS; y++) {
        for (int x = 0; x < MAP_TEXELS; x++) {
            const int xs[] = {max_int(x - 1, 0), min_int(x + 1, MAP_TEXELS - 1)};
            const int ys[] = {max_int(y - 1, 0), min_int(y + 1, MAP_TEXELS - 1)};
            texels[y][x][0] = (texels[y][xs[1]][2] - texels[y][xs[0]][2]) /
                              ((places[xs[1]] - places[xs[0]]) * land->size[0]);
            texels[y][x][1] = (texels[ys[1]][x][2] - texels[ys[0]][x][2]) /
                              ((places[ys[1]] - places[ys[0]]) * land->size[1]);
        }
    }
}

static void build(render_stage *stage)
{
    const landscape *land = &stage->plan.land;
    land_scenery *scenery = &stage->land;
    gpu_pool *pool = &stage->pool;
    waterside_build(stage);
    scenery->scale = landscape_scale(land);
    scenery->has_landscape = land->kind != LANDSCAPE_NONE;
    scenery->bank =
        land->kind == LANDSCAPE_NONE && !land->has_sea ? landscape_at(land, 0, 0).height : -FLT_MAX;
    scenery->map = tarn_gpu_field(pool, "land", MAP_TEXELS, MAP_TEXELS, GPU_RGBA16F);
    float(*texels)[MAP_TEXELS][4] = malloc(MAP_TEXELS * sizeof *texels);
    if (!texels)
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for the land");
    if (texels && !pool->error.status) {
        fill_map(land, texels);
        tarn_gpu_upload_rows(stage->context, &scenery->map, texels[0][0], MAP_TEXELS);
    }
    free(texels);

    const int32_t *grid = stage->plan.water_grid;
    int coarser =
        divide_up(max_int(grid[0], grid[1]), MOST_CELLS >> (stage->plan.quality == QUALITY_LOW));
    scenery->ground = tarn_grid_mesh(
        pool, "land",
        (grid_mesh_shape){
            {divide_up(grid[0], coarser), divide_up(grid[1], coarser)}, RINGS, LAND_REACH});
    scenery->survey = tarn_gpu_field(pool, "ground", 6 * grid[0] / (5 * coarser) + 2,
                                     6 * grid[1] / (5 * coarser) + 2, GPU_RGBA16F);
    builder plants[PLANTS_COUNT] = {builder_start(1), builder_start(1), builder_start(1)};
    if (stage->plan.plants)
        land_build_plants(plants, land);
    for (int i = 0; i < PLANTS_COUNT; i++)
        scenery->plants[i] = builder_finish(&plants[i], pool, "plants");
}

static void load(render_stage *stage)
{
    const char *defines = stage->materials.defines;
    waterside_load(stage);
    materials_add_texture(&stage->materials, &stage->pool, TEXTURE_PEBBLES, 1024);
    materials_add_texture(&stage->materials, &stage->pool, TEXTURE_ROCK, 1024);
    materials_add_texture(&stage->materials, &stage->pool, TEXTURE_LITTER, 512);
    materials_add_texture(&stage->materials, &stage->pool, TEXTURE_RELIEF, 1024);
    stage->land.make_survey = tarn_gpu_kernel(&stage->pool, "sets/survey.glsl", NULL, GPU_RGBA16F);
    stage->land.shaded =
        tarn_gpu_program(&stage->pool, "sets/land.vert", "sets/land.frag", defines);
    stage->land.caster =
        tarn_gpu_program(&stage->pool, "sets/land.vert", "renderer/caster.frag", defines);
}

static shadow_fit begin_frame(render_stage *stage)
{
    const land_scenery *scenery = &stage->land;
    const tarn_water *water = stage->frame->pool.water;
    const float *size = stage->water.size;
    waterside_begin_frame(stage);
    KEEP_INPUTS(
        stage->set_inputs, GPU_GROUP(stage->waterside.inputs),
        GPU_TEXTURE("land", scenery->map.texture, GPU_LINEAR),
        GPU_TEXTURE("bed", tarn_water_texture(water, TARN_WATER_BED), GPU_LINEAR_32F),
        GPU_TEXTURE("flow", tarn_water_texture(water, TARN_WATER_VELOCITY), GPU_LINEAR),
        GPU_TEXTURE("relief", stage->materials.textures[TEXTURE_RELIEF].texture, GPU_REPEATED),
        GPU_TEXTURE("survey", scenery->survey.texture, GPU_LINEAR),
        GPU_ARRAY("land_scale", &scenery->scale, 1), GPU_ARRAY("bank", &scenery->bank, 1),
        GPU_ARRAY("has_landscape", &scenery->has_landscape, 1));
    tarn_gpu_run(scenery->make_survey, &scenery->survey,
                 GPU_INPUTS(GPU_FLOATS("texels", (float)scenery->survey.width,
                                       (float)scenery->survey.height),
                            GPU_GROUP(stage->set_inputs)));

    float side = fmaxf(size[0], size[1]);
    bounds domain = {point3(0, -side / 4, -size[1]), point3(size[0], side / 4, 0)};
    return (shadow_fit){.ground = bounds_padded(domain, SHADOW_MARGIN * side),
                        .penumbra = {0.0012f * side, 0.005f * side},
                        .margin = 1.1f,
                        .blur = 0.002f};
}

static void draw(const render_stage *stage, const render_pass *pass)
{
    const land_scenery *scenery = &stage->land;
    const gpu_field *textures = stage->materials.textures;
    for (int i = 0; i < PLANTS_STONES; i++)
        mesh_draw(&stage->materials, pass,
                  &(mesh_instance){.mesh = &scenery->plants[i],
                                   .material = &PLANTS[i],
                                   .model = GLMS_MAT4_IDENTITY_INIT,
                                   .motion = MESH_ROOTED});
    gpu_sampler tiled = stage->materials.sampler;
    for (int is_stones = 1; is_stones >= 0; is_stones--) {
        const gpu_mesh *mesh = is_stones ? &scenery->plants[PLANTS_STONES] : &scenery->ground;
        if (mesh->index_count == 0)
            continue;
        tarn_gpu_draw(&(gpu_draw){
            .program = pass->casts ? scenery->caster : scenery->shaded,
            .surface = pass->surface,
            .mesh = mesh,
            .depth = GPU_DEPTH_LESS,
            /* A reflection is cut off at the water, and the sky would show through the cut. */
            .cull = pass->casts || pass->mirrored ? GPU_BOTH_SIDES : GPU_ANTICLOCKWISE,
            .inputs = GPU_INPUTS(GPU_TEXTURE("litter", textures[TEXTURE_LITTER].texture, tiled),
                                 GPU_TEXTURE("crags", textures[TEXTURE_ROCK].texture, tiled),
                                 GPU_TEXTURE("pebbles", textures[TEXTURE_PEBBLES].texture, tiled),
                                 GPU_INTS("is_wooded", stage->plan.land.kind == LANDSCAPE_STREAM),
                                 GPU_INTS("is_stones", is_stones), GPU_GROUP(pass->inputs)),
        });
    }
}

const set_class LAND_SET = {
    .replaced_texture = TEXTURE_PEBBLES,
    .shadow_texels = 2048,
    .pcf_taps = 8,
    .has_pcss = true,
    .frame_camera = frame_camera,
    .load = load,
    .build = build,
    .begin_frame = begin_frame,
    .draw = draw,
};
