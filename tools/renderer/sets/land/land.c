/* A water's own bed, in open country. */
#include "core/numeric.h"
#include "renderer/sets/land/ground.h"
#include "renderer/stage.h"

#include <stdio.h>
#include <stdlib.h>

#define HILL_TEXELS 512
#define MAX_CELLS 512
#define SEAM 0.1f            /* as in sets/land.glsl */
#define MAX_SHORE_UNIT 4.0f  /* metres of the model */
#define SHADOW_MARGIN 0.2f   /* of the domain's longer side */
#define HEADROOM 0.025f      /* likewise: of the eye, over the ground */
#define DIVING_HEADROOM 0.4f /* of the depth, where that is less */

static const material BARK = {SHADING_DRY, TEXTURE_FOLIAGE, OVER_WATER, 0, 0};

static camera_framing frame_camera(const render_frame *frame, camera_lens lens)
{
    const camera_params *camera = frame->camera;
    const landscape *land = &frame->pool.land;
    float side = fmaxf(land->size[0], land->size[1]);
    camera_framing framing = {
        .target = point3(camera->target[0] * land->size[0], 0, -camera->target[1] * land->size[1]),
        .distance =
            0.55f * fmaxf(land->size[0] / lens.across, land->size[1] / lens.up) / camera->zoom,
        .yaw = wrapped_radians(camera->yaw),
        .pitch = to_radians(camera->pitch),
    };
    land_point under = landscape_at(land, framing.target.x, -framing.target.z);
    framing.target.y = fmaxf(fmaxf(under.height, under.level), 0);
    vec3s eye = camera_orbit_point(&framing);
    under = landscape_at(land, eye.x, -eye.z);
    float headroom = HEADROOM * side;
    framing.min_eye_height = fmaxf(under.height, 0) + headroom;
    framing.near_plane = 2 * CAMERA_NEAR_FRACTION * framing.distance;
    if (frame_water_params(frame).underwater && under.height < 0) {
        headroom = clamp_float(-DIVING_HEADROOM * under.height, 0.05f * headroom, headroom);
        framing.min_eye_height = under.height + headroom;
        framing.near_plane = fminf(framing.near_plane, headroom);
    }
    framing.far_plane = framing.distance + LAND_REACH * side;
    return framing;
}

static void build_meshes(render_stage *stage, const ground_map *map, const int cells[2])
{
    land_scenery *scenery = &stage->land;
    scenery->parts[LAND_GROUND] = ground_mesh_create(&stage->pool, map, cells);
    builder plants[LAND_PART_COUNT];
    for (int i = 0; i < LAND_PART_COUNT; i++)
        plants[i] = builder_start(1);
    if (stage->plan.plants)
        land_build_plants(plants, &map->land);
    for (int i = LAND_STONES; i < LAND_PART_COUNT; i++) {
        scenery->parts[i] = builder_finish_clustered(&plants[i], &stage->pool, "plants");
        ground_lift_clusters(map, &scenery->parts[i]);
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
    scenery->is_wooded = land->kind == LANDSCAPE_STREAM;
    scenery->shore_unit =
        fminf(stage->waterside.layout.unit,
              scenery->has_landscape ? MAX_SHORE_UNIT * scenery->scale : INFINITY);
    scenery->bank =
        land->kind == LANDSCAPE_NONE && !land->has_sea ? landscape_at(land, 0, 0).height : -FLT_MAX;

    const int32_t *grid = stage->plan.water_grid;
    int coarser =
        divide_up(max_int(grid[0], grid[1]), MAX_CELLS >> (stage->plan.quality == QUALITY_LOW));
    scenery->survey = tarn_gpu_field(pool, "ground", 6 * grid[0] / (5 * coarser) + 2,
                                     6 * grid[1] / (5 * coarser) + 2, GPU_RGBA16F);
    scenery->map = tarn_gpu_field(pool, "land", GROUND_MAP_TEXELS, GROUND_MAP_TEXELS, GPU_RGBA16F);
    scenery->hill_shadows = tarn_gpu_field(pool, "land", HILL_TEXELS, HILL_TEXELS, GPU_R16F);
    ground_map *map = ground_map_create(land);
    if (!map)
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for the land");
    if (map && !pool->error.status) {
        tarn_gpu_upload_rows(stage->context, &scenery->map, map->texels[0][0], GROUND_MAP_TEXELS);
        build_meshes(stage, map,
                     (const int[]){divide_up(grid[0], coarser), divide_up(grid[1], coarser)});
    }
    free(map);
}

static void release(render_stage *stage)
{
    for (int i = 0; i < LAND_PART_COUNT; i++)
        clusters_free(&stage->land.parts[i]);
}

static void load(render_stage *stage)
{
    const char *defines = stage->materials.defines;
    land_scenery *scenery = &stage->land;
    gpu_pool *pool = &stage->pool;
    waterside_load(stage);
    /* sets/land_surface.glsl has these sizes too. */
    materials_add_texture(&stage->materials, pool, TEXTURE_PEBBLES, 1024);
    materials_add_texture(&stage->materials, pool, TEXTURE_ROCK, 1024);
    materials_add_texture(&stage->materials, pool, TEXTURE_LITTER, 512);
    materials_add_texture(&stage->materials, pool, TEXTURE_MOSS, 256);
    materials_add_texture(&stage->materials, pool, TEXTURE_RELIEF, 1024);
    scenery->make_survey = tarn_gpu_kernel(pool, "sets/survey.glsl", NULL, GPU_RGBA16F);
    scenery->shadow_hills = tarn_gpu_kernel(pool, "sets/hill_shadows.glsl", NULL, GPU_R16F);
    char deferred[sizeof stage->materials.defines + 16];
    snprintf(deferred, sizeof deferred, "%s SNAPS=1", defines);
    scenery->deferred = tarn_gpu_program(pool, "sets/land.vert", "sets/land.frag", deferred);
    scenery->caster = tarn_gpu_program(pool, "sets/land.vert", "renderer/caster.frag", defines);
}

static void gather_inputs(render_stage *stage)
{
    land_scenery *scenery = &stage->land;
    const tarn_water *water = stage->frame->pool.water;
    const gpu_field *textures = stage->materials.textures;
    KEEP_INPUTS(scenery->inputs, GPU_TEXTURE("land", scenery->map.texture, GPU_LINEAR),
                GPU_TEXTURE("bed", tarn_water_texture(water, TARN_WATER_BED), GPU_LINEAR_32F),
                GPU_TEXTURE("flow", tarn_water_texture(water, TARN_WATER_VELOCITY), GPU_LINEAR),
                GPU_TEXTURE("survey", scenery->survey.texture, GPU_LINEAR),
                GPU_TEXTURE("hill_shadows", scenery->hill_shadows.texture, GPU_LINEAR),
                GPU_TEXTURE("relief", textures[TEXTURE_RELIEF].texture, GPU_REPEATED),
                GPU_TEXTURE("litter", textures[TEXTURE_LITTER].texture, GPU_REPEATED),
                GPU_TEXTURE("crags", textures[TEXTURE_ROCK].texture, GPU_REPEATED),
                GPU_TEXTURE("pebbles", textures[TEXTURE_PEBBLES].texture, GPU_REPEATED),
                GPU_TEXTURE("moss", textures[TEXTURE_MOSS].texture, GPU_REPEATED),
                GPU_ARRAY("land_scale", &scenery->scale, 1),
                GPU_ARRAY("shore_unit", &scenery->shore_unit, 1),
                GPU_ARRAY("bank", &scenery->bank, 1),
                GPU_ARRAY("has_landscape", &scenery->has_landscape, 1),
                GPU_ARRAY("is_wooded", &scenery->is_wooded, 1));
    KEEP_INPUTS(stage->set_inputs, GPU_GROUP(stage->waterside.inputs), GPU_GROUP(scenery->inputs));
}

static void run(const render_stage *stage, const gpu_program *kernel, const gpu_field *target)
{
    tarn_gpu_run_sized(kernel, target,
                       GPU_INPUTS(GPU_ARRAY("sun_direction", stage->light.day.sun_direction.raw, 3),
                                  GPU_GROUP(stage->set_inputs)));
}

static shadow_fit begin_frame(render_stage *stage)
{
    land_scenery *scenery = &stage->land;
    const float *size = stage->water.size;
    waterside_begin_frame(stage);
    gather_inputs(stage);
    run(stage, scenery->make_survey, &scenery->survey);
    vec3s sun = stage->light.day.sun_direction;
    if (scenery->has_landscape && !glms_vec3_eqv(sun, scenery->shadowing_sun))
        run(stage, scenery->shadow_hills, &scenery->hill_shadows);
    scenery->shadowing_sun = sun;

    float side = fmaxf(size[0], size[1]);
    aabb domain = {point3(0, -side / 4, -size[1]), point3(size[0], side / 4, 0)};
    if (stage->frame->pool.is_dug || !scenery->has_landscape)
        stage->waterside.reshaped = aabb_padded(domain, SEAM * side);
    return (shadow_fit){.ground = aabb_padded(domain, SHADOW_MARGIN * side),
                        .penumbra = {0.0012f * side, 0.005f * side},
                        .margin = 1.1f,
                        .blur = 0.002f};
}

static void draw(const render_stage *stage, const render_pass *pass)
{
    static const int LAYERS[] = {[LAND_GROUND] = ALL_LAYERS,
                                 [LAND_STONES] = ALL_LAYERS,
                                 [LAND_NEAR_LEAVES] = OVER_WATER,
                                 [LAND_FAR_LEAVES] = FAR_AWAY};
    static const land_part FROM_THE_FRONT[] = {LAND_STONES, LAND_NEAR_LEAVES, LAND_FAR_LEAVES,
                                               LAND_GROUND};
    const land_scenery *scenery = &stage->land;
    for (int i = 0; i < COUNT_OF(FROM_THE_FRONT); i++) {
        land_part part = FROM_THE_FRONT[i];
        /* A reflection is cut off at the water, and the sky would show through the cut. */
        bool is_two_sided = pass->is_shadow_pass || pass->mirrored || part > LAND_STONES;
        if (LAYERS[part] & pass->layers)
            clusters_draw(
                &scenery->parts[part], pass->deferred, glms_mat4_identity(),
                (gpu_draw){
                    .program = pass->is_shadow_pass ? scenery->caster : scenery->deferred,
                    .surface = pass->surface,
                    .depth = GPU_DEPTH_LESS,
                    .cull = is_two_sided ? GPU_BOTH_SIDES : GPU_ANTICLOCKWISE,
                    .inputs = GPU_INPUTS(GPU_INTS("part", (int32_t)part), GPU_GROUP(pass->inputs)),
                });
    }
    mesh_draw(&stage->materials, pass,
              &(mesh_instance){.mesh = &scenery->parts[LAND_WOOD].whole,
                               .material = &BARK,
                               .model = GLMS_MAT4_IDENTITY_INIT,
                               .motion = MESH_ROOTED,
                               .clusters = &scenery->parts[LAND_WOOD]});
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
    .release = release,
};
