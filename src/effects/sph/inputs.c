#include "effects/sph/inputs.h"

#define TANK_SLABS 48 /* of the colliders' masks */

void tarn_sph_gather_inputs(const tarn_sph *sph, sph_inputs *out)
{
    const sph_storage *storage = &sph->storage;
    const sph_solids *solids = &sph->solids;
    const sph_grid *grid = &storage->grid;
    float spacing = sph->params.spacing;
    out->to_tank = tarn_pose_inverse_matrix(sph->tank);
    out->tank_to_unit_cube = glms_translate(
        glms_scale_make(glms_vec3_div(GLMS_VEC3_ONE, grid->size)), glms_vec3_negate(grid->corner));
    out->to_unit_cube = glms_mat4_mul(out->tank_to_unit_cube, out->to_tank);
    out->walls = sph_walls(&sph->params);
    out->is_folded = sph_is_open(&sph->params);
    out->support_squared = square(SUPPORT * spacing);
    out->inverse_support = 1 / (SUPPORT * spacing);
    for (int axis = 0; axis < 3; axis++) {
        out->cells_per_reach.raw[axis] =
            REACH * spacing * (float)grid->cells[axis] / grid->size.raw[axis];
        out->slabs_per_metre.raw[axis] = 1 / fmaxf(sph->params.tank[axis] / TANK_SLABS, spacing);
    }
    const gpu_input list[] = {GPU_ENTRIES("positions", storage->positions),
                              GPU_ENTRIES("velocities", storage->velocities),
                              GPU_ENTRIES("tags", storage->tags),
                              GPU_ENTRIES("normals", storage->normals),
                              GPU_ENTRIES("spare_positions", storage->spare_positions),
                              GPU_ENTRIES("spare_velocities", storage->spare_velocities),
                              GPU_ENTRIES("spare_tags", storage->spare_tags),
                              GPU_ENTRIES("starts", storage->starts),
                              GPU_ENTRIES("stresses", storage->stresses),
                              GPU_ENTRIES("spare_stresses", storage->spare_stresses),
                              GPU_BUFFER("lists", storage->lists),
                              GPU_ARRAY("listed", &storage->listed, 1),
                              GPU_BUFFER("counts", storage->counts),
                              GPU_ARRAY("bound", &storage->bound, 1),
                              GPU_ARRAY("cells", grid->cells, 3),
                              GPU_ARRAY("cell_count", &grid->cell_count, 1),
                              GPU_ARRAY("cells_per_reach", out->cells_per_reach.raw, 3),
                              GPU_ARRAY("is_folded", &out->is_folded, 1),
                              GPU_ARRAY("to_unit_cube", out->to_unit_cube.raw, 16),
                              GPU_ARRAY("tank_to_unit_cube", out->tank_to_unit_cube.raw, 16),
                              GPU_ARRAY("to_tank", out->to_tank.raw, 16),
                              GPU_ARRAY("spacing", &sph->params.spacing, 1),
                              GPU_ARRAY("support_squared", &out->support_squared, 1),
                              GPU_ARRAY("inverse_support", &out->inverse_support, 1),
                              GPU_ARRAY("tension", &sph->tuning.tension, 1),
                              GPU_ARRAY("sound_speed", &sph->tuning.sound_speed, 1),
                              GPU_ARRAY("max_speed", &sph->tuning.max_speed, 1),
                              GPU_ARRAY("relaxation", &sph->tuning.relaxation, 1),
                              GPU_ARRAY("walls_low", out->walls.min.raw, 3),
                              GPU_ARRAY("walls_high", out->walls.max.raw, 3),
                              GPU_ARRAY("collider_count", &solids->count, 1),
                              GPU_FIELD("collider_specs", solids->specs),
                              GPU_FIELD("collider_states", solids->states.now),
                              GPU_FIELD("collider_masks", solids->masks),
                              GPU_ARRAY("slabs_per_metre", out->slabs_per_metre.raw, 3),
                              GPU_ENTRIES("mesh_planes", solids->planes),
                              GPU_FIELD("height_map", solids->height_map),
                              {0}};
    _Static_assert(sizeof list <= sizeof out->list, "the list is too short");
    memcpy(out->list, list, sizeof list);
}

void tarn_sph_map(const tarn_sph *sph, const gpu_program *pass, const gpu_array *const *outputs,
                  const gpu_input *inputs)
{
    sph_inputs common;
    tarn_sph_gather_inputs(sph, &common);
    tarn_gpu_map(pass, sph->storage.bound, outputs,
                 inputs ? GPU_INPUTS(GPU_GROUP(inputs), GPU_GROUP(common.list)) : common.list);
}
