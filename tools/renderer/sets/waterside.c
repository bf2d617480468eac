#include "core/numeric.h"
#include "renderer/stage.h"

static const material OBSTACLE = {SHADING_WET, TEXTURE_STONE, UNDER_WATER | OVER_WATER, 0.05f, 0};

/* All the textures are powers of two and have mipmaps: llvmpipe compiles a shader again for each
 * other kind of texture that it is drawn with. */
void waterside_load(render_stage *stage)
{
    material_library *materials = &stage->materials;
    materials_add_texture(materials, &stage->pool, TEXTURE_STONE, 512);
    materials_add_texture(materials, &stage->pool, TEXTURE_FOLIAGE, 256);
    materials_add_texture(materials, &stage->pool, TEXTURE_PLAIN, 2);
    materials_add_shading(materials, &stage->pool, SHADING_DRY);
    materials_add_shading(materials, &stage->pool, SHADING_WET);
    stage_add_sky(stage);
    if (stage->plan.is_baked) {
        materials_add_deferred(materials, &stage->pool);
        stage->waterside.shade = tarn_gpu_program(&stage->pool, "common/screen.vert",
                                                  "renderer/shade.frag", materials->defines);
    }
    if (stage->plan.shadows)
        stage->waterside.compute_sunlight =
            tarn_gpu_kernel(&stage->pool, "renderer/sunlight.glsl", materials->defines, GPU_R16F);
}

void waterside_build(render_stage *stage)
{
    stage->waterside.layout = pool_layout_of(stage->water.size, stage->water.depth);
    stage->waterside.obstacles.pool = tarn_gpu_pool(stage->context);
}

static bool have_same_shapes(const obstacle_meshes *meshes, const render_pool *pool)
{
    bool same = meshes->count == pool->obstacle_count && meshes->mask_version == pool->mask_version;
    for (int i = 0; i < meshes->count && same; i++) {
        const tarn_obstacle *a = &meshes->built[i];
        const tarn_obstacle *b = &pool->obstacles[i];
        same = a->shape == b->shape && a->radius == b->radius && a->size[0] == b->size[0] &&
               a->size[1] == b->size[1];
    }
    return same;
}

static void update_obstacles(waterside *side, const render_pool *pool)
{
    obstacle_meshes *meshes = &side->obstacles;
    if (have_same_shapes(meshes, pool))
        return;
    tarn_gpu_pool_release(&meshes->pool);
    meshes->count = pool->obstacle_count;
    meshes->mask_version = pool->mask_version;
    for (int i = 0; i < meshes->count; i++) {
        meshes->built[i] = pool->obstacles[i];
        meshes->meshes[i] = waterside_build_obstacle(&meshes->pool, &side->layout,
                                                     &pool->obstacles[i], pool->masks[i]);
    }
}

/* The direction toward the sun from under flat water, by Snell's law. */
static vec3s refracted_sun(vec3s sun, float index)
{
    vec3s beam = glms_vec3_divs(sun, index);
    beam.y = sqrtf(fmaxf(1 - beam.x * beam.x - beam.z * beam.z,
                         MIN_SUN_ELEVATION_SINE * MIN_SUN_ELEVATION_SINE));
    return beam;
}

void waterside_begin_frame(render_stage *stage)
{
    waterside *side = &stage->waterside;
    const tarn_water *surface = stage->frame->pool.water;
    const tarn_water_params *water = &stage->water;
    uint32_t caustics =
        water->mode == TARN_WATER_REFRACTIVE ? tarn_water_texture(surface, TARN_WATER_CAUSTICS) : 0;
    uint32_t high_water = tarn_water_texture(surface, TARN_WATER_HIGH_WATER);
    update_obstacles(side, &stage->frame->pool);
    side->reshaped = AABB_EMPTY;
    side->has_high_water = high_water != 0;
    side->has_caustics = caustics != 0;
    side->sunbeam = refracted_sun(stage->light.day.sun_direction, water->refractive_index);
    side->fog = tarn_linear_color(water->fog_color, 1);
    KEEP_INPUTS(
        side->inputs, GPU_ARRAY("unit", &side->layout.unit, 1),
        GPU_ARRAY("sunbeam", side->sunbeam.raw, 3), GPU_ARRAY("fog_color", side->fog.rgb, 3),
        GPU_ARRAY("fog_density", &water->fog_density, 1), GPU_ARRAY("water_size", water->size, 2),
        GPU_ARRAY("floor_depth", &water->depth, 1), GPU_ARRAY("absorption", water->absorption, 3),
        GPU_TEXTURE("ripples", tarn_water_texture(surface, TARN_WATER_HEIGHT), GPU_LINEAR),
        GPU_TEXTURE("high_water", high_water, GPU_LINEAR_32F),
        GPU_ARRAY("has_high_water", &side->has_high_water, 1),
        GPU_TEXTURE("caustics", caustics, GPU_MIPMAP),
        GPU_ARRAY("has_caustics", &side->has_caustics, 1));
}

void waterside_draw_obstacles(const render_stage *stage, const render_pass *pass)
{
    const render_pool *pool = &stage->frame->pool;
    for (int i = 0; i < pool->obstacle_count; i++) {
        const tarn_obstacle *obstacle = &pool->obstacles[i];
        mat4s model = placement_matrix(point3(obstacle->position[0], 0, -obstacle->position[1]),
                                       to_radians(obstacle->rotation_degrees),
                                       glms_vec3_broadcast(stage->waterside.layout.unit));
        mesh_draw(&stage->materials, pass,
                  &(mesh_instance){.mesh = &stage->waterside.obstacles.meshes[i],
                                   .material = &OBSTACLE,
                                   .model = model});
    }
}
