#include "effects/water/bodies/bodies.h"
#include "core/table.h"
#include "effects/water/bodies/buoyancy.h"
#include "effects/water/bodies/floating.h"
#include "effects/water/parts.h"

#include <stdlib.h>

#define MAX_PUSH 1e18f

static void free_mesh(hull *mesh)
{
    if (mesh)
        tarn_hull_free(mesh);
    free(mesh);
}

void tarn_bodies_destroy(water_bodies *bodies)
{
    if (!bodies)
        return;
    for (int i = 0; i < TARN_WATER_MAX_BODIES; i++)
        free(bodies->slots[i]);
    for (int i = 0; i < TARN_WATER_MAX_MESHES; i++)
        free_mesh(bodies->meshes[i]);
    tarn_gpu_pool_release(&bodies->pool);
    free(bodies);
}

static tarn_status no_memory(const tarn_water *water)
{
    return tarn_fail(tarn_gpu_error(water->context), TARN_ERROR_MEMORY, "no memory for a body");
}

static tarn_status check_slot(const tarn_water *water, const char *what, int slot, int count)
{
    if (slot >= 0 && slot < count)
        return TARN_OK;
    return tarn_fail(tarn_gpu_error(water->context), TARN_ERROR_INVALID,
                     "the %s's slot is %d; allowed is 0 to %d", what, slot, count - 1);
}

/* NULL if there is none, with the reason as the context's error. */
static water_body *find_body(const tarn_water *water, int slot)
{
    if (check_slot(water, "body", slot, TARN_WATER_MAX_BODIES))
        return NULL;
    if (water->bodies && water->bodies->slots[slot])
        return water->bodies->slots[slot];
    tarn_fail(tarn_gpu_error(water->context), TARN_ERROR_INVALID, "there is no body in slot %d",
              slot);
    return NULL;
}

tarn_status tarn_bodies_prepare(tarn_water *water)
{
    if (water->bodies)
        return TARN_OK;
    water_bodies *bodies = calloc(1, sizeof *bodies);
    if (!bodies)
        return no_memory(water);
    water_uses uses = water->uses;
    uses.bodies = true;
    tarn_status status = tarn_water_use(water, uses);
    if (status)
        free(bodies);
    else
        water->bodies = bodies;
    return status;
}

/* Sets the motion from the body's `spec`. */
static void place(water_body *body, pose frame)
{
    body->center_of_mass =
        glms_vec3_add(body->shape->centroid, vector_load(body->spec.center_of_mass));
    vec3s arm = glms_mat3_mulv(frame.rotation, body->center_of_mass);
    spatial_vector velocity = {vector_load(body->spec.velocity),
                               vector_load(body->spec.angular_velocity)};
    body->rigid = (rigid_body){.place = {glms_vec3_add(frame.position, arm), frame.rotation},
                               .velocity = {velocity_at(velocity, arm), velocity.angular}};
}

static tarn_status upload_profile(tarn_water *water, int slot, const hull *mesh)
{
    water_bodies *bodies = water->bodies;
    tarn_status status = TARN_OK;
    tarn_context_begin(water->context);
    if (!bodies->profiles.texture) {
        bodies->pool = tarn_gpu_pool(water->context);
        gpu_field profiles =
            tarn_gpu_field(&bodies->pool, "hulls", HULL_PROFILE_SIDE,
                           HULL_PROFILE_SIDE * TARN_WATER_MAX_MESHES, GPU_RG16F_DRAWN);
        status = tarn_gpu_pool_check(&bodies->pool);
        bodies->profiles = status ? (gpu_field){0} : profiles;
    }
    if (!status)
        status = tarn_gpu_upload_band(water->context, &bodies->profiles, mesh->profile[0],
                                      slot * HULL_PROFILE_SIDE, HULL_PROFILE_SIDE);
    tarn_context_end(water->context);
    return status;
}

static void replace_shape(tarn_water *water, const hull *old)
{
    EACH_BODY (water->bodies, body) {
        if (body->shape != old)
            continue;
        pose frame = body_frame(body);
        body->shape = water->bodies->meshes[body->spec.mesh];
        place(body, frame);
        water_wake(water);
    }
}

tarn_status tarn_water_set_mesh(tarn_water *water, int slot, const float *positions,
                                int vertex_count, const uint32_t *indices, int triangle_count)
{
    tarn_error *error = tarn_gpu_error(water->context);
    mesh_arrays arrays = {positions, indices, vertex_count, triangle_count};
    if (check_slot(water, "mesh", slot, TARN_WATER_MAX_MESHES) ||
        tarn_mesh_check(arrays, TARN_WATER_MAX_TRIANGLES, error))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);

    hull *mesh = malloc(sizeof *mesh);
    if (!mesh)
        return tarn_gpu_report(water->context, no_memory(water));
    tarn_status status = tarn_hull_from_mesh(mesh, arrays, error);
    status = status ? status : tarn_bodies_prepare(water);
    status = status ? status : upload_profile(water, slot, mesh);
    if (!status) {
        SWAP(hull *, mesh, water->bodies->meshes[slot]);
        replace_shape(water, mesh);
    }
    free_mesh(mesh);
    return tarn_gpu_report(water->context, status);
}

static void shape_body(const water_bodies *bodies, water_body *body, const tarn_body *spec)
{
    bool is_same = body->shape && spec->shape == body->spec.shape &&
                   spec->radius == body->spec.radius &&
                   same_bytes(spec->size, body->spec.size, sizeof spec->size);
    if (!is_same && spec->shape == TARN_BODY_BOX)
        tarn_hull_box(&body->own, vector_load(spec->size));
    if (!is_same && spec->shape == TARN_BODY_SPHERE)
        tarn_hull_sphere(&body->own, spec->radius);
    body->shape = spec->shape == TARN_BODY_MESH ? bodies->meshes[spec->mesh] : &body->own;
}

static tarn_status set_body(tarn_water *water, int slot, const tarn_body *spec, pose frame)
{
    water_bodies *bodies = water->bodies;
    water_body *body = bodies->slots[slot];
    if (body && same_bytes(spec, &body->spec, sizeof *spec))
        return TARN_OK;

    /* Its samples of the water and the ground are valid only nearby. */
    bool has_jumped =
        !body || glms_vec3_distance(frame.position, body_frame(body).position) >
                     2 * body->shape->radius + 0.1f * glms_vec3_norm(vector_load(spec->velocity));
    body = body ? body : calloc(1, sizeof *body);
    if (!body)
        return no_memory(water);
    shape_body(bodies, body, spec);
    body->spec = *spec;
    place(body, frame);
    bodies->slots[slot] = body;
    bodies->end = max_int(bodies->end, slot + 1);
    if (has_jumped)
        tarn_body_discard_samples(bodies, body);
    water_wake(water);
    return TARN_OK;
}

tarn_status tarn_water_set_body(tarn_water *water, int slot, const tarn_body *body)
{
    tarn_error *error = tarn_gpu_error(water->context);
    tarn_body spec;
    pose frame;
    if (check_slot(water, "body", slot, TARN_WATER_MAX_BODIES) ||
        tarn_params_import(tarn_body_table(), body, &spec, error) ||
        tarn_pose_import("body", spec.transform, &frame, error))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);
    if (spec.shape == TARN_BODY_MESH && !(water->bodies && water->bodies->meshes[spec.mesh]))
        return tarn_gpu_fail(water->context, TARN_ERROR_INVALID,
                             "body.mesh is %d, and that slot has no mesh", spec.mesh);
    tarn_status status = tarn_bodies_prepare(water);
    return tarn_gpu_report(water->context, status ? status : set_body(water, slot, &spec, frame));
}

tarn_status tarn_water_get_body(const tarn_water *water, int slot, tarn_body *body)
{
    const water_body *ours = find_body(water, slot);
    return tarn_gpu_report(water->context,
                           ours ? tarn_params_export(tarn_body_table(), &ours->spec, body,
                                                     tarn_gpu_error(water->context))
                                : TARN_ERROR_INVALID);
}

void tarn_water_remove_body(tarn_water *water, int slot)
{
    water_bodies *bodies = water->bodies;
    if (!bodies || slot < 0 || slot >= bodies->end || !bodies->slots[slot])
        return;
    free(bodies->slots[slot]);
    bodies->slots[slot] = NULL;
    while (bodies->end > 0 && !bodies->slots[bodies->end - 1])
        bodies->end--;
    water_wake(water);
}

tarn_status tarn_water_push_body(tarn_water *water, int slot, const float force[3],
                                 const float torque[3])
{
    water_body *body = find_body(water, slot);
    if (!body)
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);
    spatial_vector push = {force ? vector_load(force) : GLMS_VEC3_ZERO,
                           torque ? vector_load(torque) : GLMS_VEC3_ZERO};
    if (first_out_of_range(push.linear.raw, 3, MAX_PUSH) < 3 ||
        first_out_of_range(push.angular.raw, 3, MAX_PUSH) < 3)
        return tarn_gpu_fail(water->context, TARN_ERROR_INVALID,
                             "the force or the torque is NaN, or over %g", MAX_PUSH);
    body->host_force = spatial_add(body->host_force, push, 1);
    if (spatial_dot(push, push) > 0)
        body->calm_time = 0;
    return TARN_OK;
}

tarn_status tarn_water_get_load(const tarn_water *water, int slot, tarn_body_load *load)
{
    const water_body *body = find_body(water, slot);
    if (!body)
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);
    if (!load)
        return tarn_gpu_fail(water->context, TARN_ERROR_INVALID, "the load to fill is NULL");
    surface_sample around = tarn_body_sample_water(water, body);
    immersion wetted;
    tarn_body_immerse(body, &around, 0, &wetted);
    spatial_vector force = tarn_body_load_of(body, &around, &wetted).force;
    vec3s arm = glms_mat3_mulv(body->rigid.place.rotation, body->center_of_mass);
    vec3s torque = glms_vec3_add(force.angular, glms_vec3_cross(arm, force.linear));
    *load = (tarn_body_load){.displaced = wetted.wet.weight, .water = tarn_export_sample(around)};
    memcpy(load->force, force.linear.raw, sizeof load->force);
    memcpy(load->torque, torque.raw, sizeof load->torque);
    return TARN_OK;
}
