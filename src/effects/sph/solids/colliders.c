#include "effects/sph/solids/colliders.h"
#include "core/table.h"
#include "effects/sph/inputs.h"
#include "effects/sph/solids/bodies.h"
#include "effects/sph/solids/shapes.h"
#include "effects/sph/tuning.h"

#include <stdio.h>

#define MASK_COLUMNS (3 * 64 + TARN_SPH_MAX_COLLIDERS)
/* In spacings. A particle feels a solid within one, and may move nearly one more. */
#define MASK_REACH 2.0f
#define CONTACT_SUBSTEP 0.025f /* of sqrt(size / gravity): a longer one makes a pile soft */
#define MAX_SERIAL 16777215.0f

/* A row of the specs. */
typedef struct packed_collider {
    vec4s position, rotation, velocity, spin;
    vec4s box, centre, nodes, material, inertia[2];
} packed_collider;

#define SPEC_COLUMNS ((int)(sizeof(packed_collider) / sizeof(vec4s)))

enum {
    KIND_ROUNDED_BOX,
    KIND_MESH,
    KIND_HEIGHT_MAP
};

static solid_passes create_passes(gpu_pool *pool, bool on_buffers, bool has_meshes, bool has_loads)
{
    const char *meshes = has_meshes ? "MESHES=1" : "MESHES=0";
    char with_loads[32];
    snprintf(with_loads, sizeof with_loads, "%s LOADS=%d", meshes, has_loads);
    solid_passes passes;
    passes.rebin = tarn_gpu_array_pass(pool, "sph/rebin.glsl", meshes, on_buffers);
    passes.forces = tarn_gpu_array_pass(pool, "sph/forces.glsl", with_loads, on_buffers);
    passes.density = tarn_gpu_array_pass(pool, "sph/density.glsl", meshes, on_buffers);
    return passes;
}

void tarn_colliders_create(tarn_sph *sph)
{
    sph_solids *solids = &sph->solids;
    gpu_pool *pool = &sph->pool;
    int rows = TARN_SPH_MAX_COLLIDERS;
    solids->specs = tarn_gpu_field(pool, "colliders", SPEC_COLUMNS, rows, GPU_RGBA32F);
    solids->states = tarn_gpu_pair(pool, "colliders", STATE_COLUMNS, rows, GPU_RGBA32F);
    solids->masks = tarn_gpu_field(pool, "colliders", MASK_COLUMNS, rows / 64, GPU_RGBA32F);
    solids->move = tarn_gpu_kernel(pool, "sph/solids/move.glsl", LOAD_DEFINES, GPU_RGBA32F);
    solids->find_masks = tarn_gpu_kernel(pool, "sph/solids/masks.glsl", NULL, GPU_RGBA32F);
    solids->passes = solids->bare_passes = create_passes(pool, sph->on_buffers, false, false);
    const char *bare = "MESHES=0 LOADS=0 BARE=1";
    solids->bare_passes.forces =
        tarn_gpu_array_pass(pool, "sph/forces.glsl", bare, sph->on_buffers);
    solids->bare_passes.density =
        tarn_gpu_array_pass(pool, "sph/density.glsl", bare, sph->on_buffers);
}

void tarn_colliders_destroy(sph_solids *solids)
{
    for (int slot = 0; slot < TARN_SPH_MAX_MESHES; slot++)
        tarn_solid_free(&solids->meshes[slot]);
    tarn_gpu_pool_release(&solids->mesh_pool);
    tarn_gpu_pool_release(&solids->map_pool);
    tarn_gpu_pool_release(&solids->loads.pool);
}

tarn_status tarn_colliders_compile(tarn_sph *sph, bool for_meshes, bool for_loads)
{
    sph_solids *solids = &sph->solids;
    bool has_meshes = for_meshes || solids->planes.field.texture || solids->height_map.texture;
    bool has_loads = for_loads || solids->loads.gather;
    gpu_pool pool = tarn_gpu_pool(sph->context);
    solid_passes passes = create_passes(&pool, sph->on_buffers, has_meshes, has_loads);
    gpu_program *gather =
        has_loads ? tarn_free_colliders_compile(&pool, sph->on_buffers, has_meshes) : NULL;
    tarn_status status = tarn_gpu_pool_check(&pool);
    if (!status) {
        solids->passes = passes;
        solids->loads.gather = gather;
    }
    return status;
}

/* ---- The copy on the GPU ------------------------------------------------------------------- */

static packed_collider pack(const tarn_sph *sph, const sph_collider *slot)
{
    const sph_solids *solids = &sph->solids;
    const tarn_collider *collider = &slot->spec;
    const sdf_grid *grid = &solids->meshes[collider->mesh].field.grid;
    pose place = tarn_pose_from_euler(collider->position, collider->rotation_degrees);
    versors rotation = glms_mat3_quat(place.rotation);
    vec3s middle = collider_centre_of_mass(solids, collider);
    vec3s arm = glms_mat3_mulv(place.rotation, middle);
    rounded_box box = tarn_collider_bounds(solids, collider);
    mat3s inertia;
    float mass = collider->density / sph->params.density *
                 tarn_collider_mass_properties(solids, collider, &inertia) /
                 powf(sph->params.spacing, 3);
    /* A needle would spin up without limit about its length. */
    float min_inertia = 1e-4f * square(box_reach(box));
    int first_node = 0;
    for (int i = 0; i < collider->mesh; i++)
        first_node += solids->meshes[i].field.count;
    int kind = collider->shape == TARN_COLLIDER_MESH         ? KIND_MESH
               : collider->shape == TARN_COLLIDER_HEIGHT_MAP ? KIND_HEIGHT_MAP
                                                             : KIND_ROUNDED_BOX;
    return (packed_collider){
        glms_vec4(glms_vec3_add(place.position, arm), slot->serial),
        {{rotation.x, rotation.y, rotation.z, rotation.w}},
        glms_vec4(glms_vec3_add(vector_load(collider->velocity),
                                glms_vec3_cross(collider_spin(collider), arm)),
                  collider_is_free(collider) && collider->density < sph->params.density ? 1 : 0),
        glms_vec4(collider_spin(collider), 0),
        glms_vec4(box.half_size, box.rounding),
        glms_vec4(glms_vec3_sub(box.centre, middle), (float)kind),
        glms_vec4(grid->counts, (float)first_node),
        {{collider_is_free(collider) ? clamp_float(mass, 1e-6f, 1e18f) : 0, collider->friction,
          collider_is_measured(collider) ? 1 : 0, grid->cell_size}},
        {{{inertia.m00 + min_inertia, inertia.m11 + min_inertia, inertia.m22 + min_inertia, 0}},
         {{inertia.m01, inertia.m12, inertia.m20, 0}}}};
}

void tarn_colliders_place(tarn_sph *sph, float seconds)
{
    sph_solids *solids = &sph->solids;
    if (solids->count == 0 || !(solids->is_stale || solids->any_moves))
        return;
    if (solids->is_stale) {
        packed_collider rows[TARN_SPH_MAX_COLLIDERS];
        for (int i = 0; i < solids->count; i++)
            rows[i] = pack(sph, &solids->colliders[i]);
        tarn_gpu_upload_rows(sph->context, &solids->specs, rows->position.raw, solids->count);
        solids->is_stale = false;
    }
    tarn_free_colliders_place(sph, seconds);
    sph_inputs common;
    tarn_sph_gather_inputs(sph, &common);
    tarn_gpu_run(solids->find_masks, &solids->masks,
                 GPU_INPUTS(GPU_GROUP(common.list), GPU_FLOATS("seconds", seconds),
                            GPU_FLOATS("reach", MASK_REACH * sph->params.spacing)));
}

vec4s tarn_colliders_fall_limit(const tarn_sph *sph)
{
    const sph_solids *solids = &sph->solids;
    vec3s down = normalize_or(pose_inverse_rotate(sph->tank, vector_load(sph->params.gravity)),
                              GLMS_VEC3_ZERO);
    vec3s half_tank = glms_vec3_scale(vector_load(sph->params.tank), 0.5f);
    float lowest = furthest_along(down, POSE_IDENTITY, (rounded_box){half_tank, half_tank, 0});
    for (int i = 0; i < solids->count; i++) {
        const tarn_collider *collider = &solids->colliders[i].spec;
        pose frame = tarn_pose_from_euler(collider->position, collider->rotation_degrees);
        lowest = fmaxf(lowest, furthest_along(down, frame, tarn_collider_bounds(solids, collider)));
    }
    if (sph->has_sink) {
        vec3s origin = pose_point(tarn_pose_inverse(sph->tank), vector_load(sph->sink.origin));
        lowest = fmaxf(lowest, glms_vec3_dot(down, origin));
    }
    return glms_vec4(down, -lowest - 2 * glms_vec3_norm(half_tank));
}

/* ---- Setting them -------------------------------------------------------------------------- */

/* An upper bound on the speed of any part of it that the liquid can reach. */
static float speed_of(const tarn_sph *sph, const tarn_collider *collider)
{
    vec3s half_tank = glms_vec3_scale(vector_load(sph->params.tank), 0.5f);
    float reach = box_reach(tarn_collider_bounds(&sph->solids, collider));
    if (!sph_is_open(&sph->params))
        reach = fminf(reach, glms_vec3_distance(vector_load(collider->position), half_tank) +
                                 glms_vec3_norm(half_tank));
    return glms_vec3_norm(vector_load(collider->velocity)) +
           reach * glms_vec3_norm(collider_spin(collider));
}

void tarn_colliders_update(tarn_sph *sph)
{
    sph_solids *solids = &sph->solids;
    float fastest = 0;
    float smallest = INFINITY; /* of the free bodies */
    solids->any_is_measured = false;
    for (int i = 0; i < solids->count; i++) {
        const tarn_collider *collider = &solids->colliders[i].spec;
        fastest = fmaxf(fastest, speed_of(sph, collider));
        if (collider_is_free(collider))
            smallest = fminf(smallest, box_reach(tarn_collider_bounds(solids, collider)));
        solids->any_is_measured |= collider_is_measured(collider);
    }
    solids->any_moves = fastest > 0 || solids->any_is_measured;
    solids->is_stale = true;
    sph->tuning = tarn_sph_tune(&sph->params, fastest);
    float gravity = fmaxf(glms_vec3_norm(vector_load(sph->params.gravity)), 1e-6f);
    float for_contacts = fmaxf(CONTACT_SUBSTEP * sqrtf(smallest / gravity),
                               1 / (60.0f * (float)sph->params.max_substeps));
    sph->tuning.substep = fminf(sph->tuning.substep, for_contacts);
}

static void restart(sph_solids *solids, sph_collider *slot)
{
    solids->last_serial = solids->last_serial < MAX_SERIAL ? solids->last_serial + 1 : 1;
    *slot = (sph_collider){slot->spec, .serial = solids->last_serial};
    solids->is_stale = true;
}

void tarn_colliders_restart(sph_solids *solids)
{
    for (int i = 0; i < solids->count; i++)
        restart(solids, &solids->colliders[i]);
}

/* Whether the new collider invalidates the state that the GPU has for the old one. */
static bool needs_restart(const tarn_collider *old, const tarn_collider *new)
{
    if (!collider_is_free(old) || !collider_is_free(new))
        return collider_is_free(old) || collider_is_free(new);
    return !same_bytes(old->position, new->position, sizeof old->position) ||
           !same_bytes(old->rotation_degrees, new->rotation_degrees, sizeof old->position) ||
           !same_bytes(old->velocity, new->velocity, sizeof old->position) ||
           !same_bytes(old->spin_degrees, new->spin_degrees, sizeof old->position);
}

static tarn_status check_shape(const tarn_sph *sph, const tarn_collider *collider, int index)
{
    tarn_error *error = tarn_gpu_error(sph->context);
    bool is_map = collider->shape == TARN_COLLIDER_HEIGHT_MAP;
    if (collider->shape == TARN_COLLIDER_MESH && !sph->solids.meshes[collider->mesh].field.nodes)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "collider %d has the mesh of slot %d, which tarn_sph_set_mesh has not set",
                         index, collider->mesh);
    if (is_map && !sph->solids.height_map.texture)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "collider %d is a height map, and tarn_sph_set_height_map has set none",
                         index);
    if (is_map && collider_is_free(collider))
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "collider %d is a height map, which cannot have a density", index);
    return TARN_OK;
}

tarn_status tarn_colliders_check_storage(const tarn_sph *sph, const sph_storage *storage,
                                         const tarn_sph_params *params)
{
    if (!sph->on_buffers || storage->listed == params->max_particles)
        return TARN_OK;
    return tarn_fail(tarn_gpu_error(sph->context), TARN_ERROR_UNSUPPORTED,
                     "sph.max_particles is %d, and with free bodies or loads %s allows %d",
                     params->max_particles, tarn_context_renderer(sph->context), storage->listed);
}

static tarn_status prepare_for(tarn_sph *sph, const tarn_collider *colliders, int count)
{
    int measured = 0; /* up to the last that is */
    for (int i = 0; i < count; i++) {
        if (check_shape(sph, &colliders[i], i))
            return TARN_ERROR_INVALID;
        measured = collider_is_measured(&colliders[i]) ? i + 1 : measured;
    }
    if (2 * measured <= sph->solids.loads.sums.height)
        return TARN_OK;
    tarn_context_begin(sph->context);
    tarn_status status = tarn_colliders_check_storage(sph, &sph->storage, &sph->params);
    if (!status)
        status = tarn_colliders_compile(sph, false, true);
    if (!status)
        status = tarn_free_colliders_reserve(sph, measured);
    tarn_context_end(sph->context);
    return status;
}

tarn_status tarn_sph_set_colliders(tarn_sph *sph, const tarn_collider *colliders, int count)
{
    sph_solids *solids = &sph->solids;
    tarn_collider ours[TARN_SPH_MAX_COLLIDERS];
    tarn_status status =
        tarn_params_import_array(tarn_collider_table(), colliders, count, TARN_SPH_MAX_COLLIDERS,
                                 ours, tarn_gpu_error(sph->context));
    if (!status)
        status = prepare_for(sph, ours, count);
    if (status)
        return tarn_gpu_report(sph->context, status);

    bool has_changed = count != solids->count;
    for (int i = 0; i < count; i++) {
        sph_collider *slot = &solids->colliders[i];
        if (i >= solids->count || needs_restart(&slot->spec, &ours[i]))
            restart(solids, slot);
        has_changed |= !same_bytes(&slot->spec, &ours[i], sizeof *ours);
        slot->spec = ours[i];
    }
    solids->count = count;
    if (has_changed)
        tarn_colliders_update(sph);
    return TARN_OK;
}
