#include "effects/sph/solids/bodies.h"
#include "core/table.h"
#include "effects/sph/inputs.h"
#include "effects/sph/solids/colliders.h"
#include "effects/sph/solids/shapes.h"

#include <stdio.h>

#define MAX_EXTRAPOLATION 0.04f /* seconds */

gpu_program *tarn_free_colliders_compile(gpu_pool *pool, bool on_buffers, bool has_meshes)
{
    char defines[96];
    snprintf(defines, sizeof defines, LOAD_DEFINES " BUFFERS=%d MESHES=%d", on_buffers, has_meshes);
    return (on_buffers ? tarn_gpu_compute_kernel : tarn_gpu_kernel2)(
        pool, "sph/solids/loads.glsl", defines, GPU_RGBA32F, GPU_RGBA32F);
}

tarn_status tarn_free_colliders_reserve(tarn_sph *sph, int count)
{
    sph_loads created = {.pool = tarn_gpu_pool(sph->context), .gather = sph->solids.loads.gather};
    gpu_pool *pool = &created.pool;
    created.linear_shares = tarn_gpu_field(pool, "loads", LOAD_THREADS, 2 * count, GPU_RGBA32F);
    created.angular_shares = tarn_gpu_field(pool, "loads", LOAD_THREADS, 2 * count, GPU_RGBA32F);
    created.sums = tarn_gpu_field(pool, "loads", 2 * LOAD_PARTS, 2 * count, GPU_RGBA32F);
    created.sum = tarn_gpu_kernel(pool, "sph/solids/sum_loads.glsl", LOAD_DEFINES, GPU_RGBA32F);
    tarn_status status = tarn_gpu_pool_check(pool);
    if (!status) {
        tarn_gpu_pool_release(&sph->solids.loads.pool);
        sph->solids.loads = created;
    }
    return status;
}

static void move(tarn_sph *sph, const gpu_input *inputs)
{
    tarn_gpu_advance(sph->solids.move, &sph->solids.states,
                     GPU_INPUTS(GPU_GROUP(inputs), GPU_FIELD("load_sums", sph->solids.loads.sums)));
}

void tarn_free_colliders_place(tarn_sph *sph, float seconds)
{
    static const float UNUSED[4] = {0};
    sph_inputs common;
    tarn_sph_gather_inputs(sph, &common);
    move(sph,
         GPU_INPUTS(GPU_FLOATS("dt", 0), GPU_FLOATS("time_left", seconds), GPU_GROUP(common.list),
                    GPU_ARRAY("tank_gravity", UNUSED, 3), GPU_ARRAY("fall_limit", UNUSED, 4),
                    GPU_ARRAY("tank_velocity", UNUSED, 3), GPU_ARRAY("tank_spin", UNUSED, 3),
                    GPU_ARRAY("old_tank_velocity", UNUSED, 3),
                    GPU_ARRAY("old_tank_spin", UNUSED, 3)));
}

void tarn_free_colliders_advance(tarn_sph *sph, const gpu_input *substep)
{
    const sph_loads *loads = &sph->solids.loads;
    if (!sph->solids.any_moves)
        return;
    float gravity = fmaxf(glms_vec3_norm(vector_load(sph->params.gravity)), 1);
    sph_inputs common;
    tarn_sph_gather_inputs(sph, &common);
    const gpu_input *inputs =
        GPU_INPUTS(GPU_GROUP(substep), GPU_GROUP(common.list),
                   GPU_FLOATS("push_speed", sqrtf(gravity * sph->params.spacing)));
    if (sph->solids.any_is_measured) {
        tarn_gpu_run2(loads->gather, &loads->linear_shares, &loads->angular_shares, inputs);
        tarn_gpu_run(loads->sum, &loads->sums,
                     GPU_INPUTS(GPU_FIELD("linear_shares", loads->linear_shares),
                                GPU_FIELD("angular_shares", loads->angular_shares)));
    }
    move(sph, inputs);
}

/* ---- What a host reads --------------------------------------------------------------------- */

static const sph_collider *find_collider(const tarn_sph *sph, int index)
{
    if (index >= 0 && index < sph->solids.count)
        return &sph->solids.colliders[index];
    tarn_gpu_fail(sph->context, TARN_ERROR_INVALID, "there is no collider %d: %d are set", index,
                  sph->solids.count);
    return NULL;
}

static bool has_report(const sph_collider *slot)
{
    return slot->reported[STATE_POSITION].w == slot->serial;
}

/* The pose of its centre of mass, as reported. */
static pose reported_pose(const sph_collider *slot)
{
    vec4s rotation = slot->reported[STATE_ROTATION];
    return (pose){glms_vec3(slot->reported[STATE_POSITION]),
                  glms_quat_mat3(glms_quat_init(rotation.x, rotation.y, rotation.z, rotation.w))};
}

static void store_clamped(float out[3], vec3s vector, float limit)
{
    memcpy(out, glms_vec3_clamp(vector, -limit, limit).raw, sizeof vector.raw);
}

/* Extrapolation ignores contacts, so clamp the result to the walls. */
static vec3s within_walls(const tarn_sph *sph, const tarn_collider *collider, pose frame)
{
    rounded_box box = tarn_collider_bounds(&sph->solids, collider);
    aabb walls = sph_walls(&sph->params);
    if (collider->shape == TARN_COLLIDER_MESH) /* its bounds' corners may be in a wall */
        box = (rounded_box){box.centre, .rounding = glms_vec3_min(box.half_size)};
    for (int axis = 0; axis < 3; axis++) {
        vec3s along = glms_mat3_identity().col[axis];
        float over = furthest_along(along, frame, box) - walls.max.raw[axis];
        float under = furthest_along(glms_vec3_negate(along), frame, box) + walls.min.raw[axis];
        frame.position.raw[axis] += fmaxf(under, 0) - fmaxf(over, 0);
    }
    return frame.position;
}

tarn_status tarn_sph_get_collider(const tarn_sph *sph, int index, tarn_collider *collider)
{
    const sph_collider *slot = find_collider(sph, index);
    if (!slot)
        return TARN_ERROR_INVALID;
    tarn_collider now = slot->spec;
    if (collider_is_free(&now) && has_report(slot)) {
        float lag = fminf((float)(sph->time - sph->reports.latest.end_time), MAX_EXTRAPOLATION);
        vec3s velocity = glms_vec3(slot->reported[STATE_VELOCITY]);
        vec3s spin = glms_vec3(slot->reported[STATE_SPIN]);
        pose centre = tarn_pose_rotated(reported_pose(slot), glms_vec3_scale(spin, lag));
        vec3s arm = glms_mat3_mulv(centre.rotation, collider_centre_of_mass(&sph->solids, &now));
        pose frame = {glms_vec3_muladds(velocity, lag, glms_vec3_sub(centre.position, arm)),
                      centre.rotation};
        store_clamped(now.position, lag > 0 ? within_walls(sph, &now, frame) : frame.position,
                      1e4f);
        store_clamped(now.velocity, glms_vec3_sub(velocity, glms_vec3_cross(spin, arm)), 1000);
        store_clamped(now.spin_degrees, glms_vec3_divs(spin, to_radians(1)), 1e5f);
        tarn_pose_to_euler(centre, now.rotation_degrees);
    }
    return tarn_gpu_export(sph->context, tarn_collider_table(), &now, collider);
}

tarn_status tarn_sph_get_load(const tarn_sph *sph, int index, tarn_collider_load *load)
{
    const sph_collider *slot = find_collider(sph, index);
    if (!slot)
        return TARN_ERROR_INVALID;
    if (!load || !collider_is_measured(&slot->spec))
        return tarn_gpu_fail(sph->context, TARN_ERROR_INVALID,
                             load ? "collider %d has neither a density nor measure_load"
                                  : "the load of collider %d is NULL",
                             index);
    *load = (tarn_collider_load){0};
    if (!has_report(slot))
        return TARN_OK;
    const sph_report *report = &sph->reports.latest;
    float scale = (float)(sph->params.density * report->particle_volume / report->seconds);
    vec3s force = glms_vec3_scale(glms_vec3(slot->reported[STATE_IMPULSE]), scale);
    vec3s arm = glms_mat3_mulv(reported_pose(slot).rotation,
                               collider_centre_of_mass(&sph->solids, &slot->spec));
    vec3s torque = glms_vec3_muladds(glms_vec3(slot->reported[STATE_ANGULAR_IMPULSE]), scale,
                                     glms_vec3_cross(arm, force));
    memcpy(load->force, force.raw, sizeof load->force);
    memcpy(load->torque, torque.raw, sizeof load->torque);
    return TARN_OK;
}
