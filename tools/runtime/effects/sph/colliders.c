/* The particles' colliders in a world: their shapes, their motion and their models. */
#include "geometry/aabb.h"
#include "runtime/effects/sph/sph.h"

#include <stdlib.h>

#define TEXTURE_SIZE 0.3f   /* of the tank's diagonal */
#define BOX_ROUNDING 0.06f  /* of its least half size */
#define MAX_MESH_SIZE 50.0f /* tanks */

static surface_finish finish_of(const struct effect *effect, const collider_section *collider)
{
    return (surface_finish){(finish_kind)collider->look.material,
                            TEXTURE_SIZE *
                                glms_vec3_norm(vector_load(sph_params_of(effect)->tank))};
}

static bool has_finish(const collider_section *collider)
{
    return collider->look.material < FINISH_COUNT;
}

/* The first that has the same mesh, which may be itself. */
static const collider_section *first_alike(const struct effect *effect,
                                           const collider_section *collider)
{
    const collider_section *other = scene_first(&effect->world->live, &COLLIDER_SECTION);
    while (other->mesh.file != collider->mesh.file ||
           !is_same_object(&other->mesh_object, &collider->mesh_object) ||
           !same_bytes(&other->frame, &collider->frame, sizeof other->frame))
        other = other->base.next;
    return other;
}

/* Before any has been given its distance field, which takes time and memory. */
static bool check_mesh_count(const struct effect *effect, problem *why)
{
    const struct scene *scene = &effect->world->live;
    int count = 0;
    for (const collider_section *collider = scene_first(scene, &COLLIDER_SECTION); collider;
         collider = collider->base.next) {
        count += collider->mesh.file && first_alike(effect, collider) == collider;
        if (count > TARN_SPH_MAX_MESHES)
            return REFUSE(scene, &collider->base, "mesh", why,
                          "a scene's colliders may have at most %d different meshes",
                          TARN_SPH_MAX_MESHES);
    }
    return true;
}

static bool set_mesh(struct effect *effect, const triangle_mesh *mesh, int slot, problem *why)
{
    float length = glms_vec3_max(aabb_size(mesh_bounds(mesh)));
    float tank = glms_vec3_max(vector_load(sph_params_of(effect)->tank));
    if (!(length < MAX_MESH_SIZE * tank))
        return FAIL(why, EXIT_INPUT, "the mesh is %g m long, and the tank %g m: set mesh_scale",
                    length, tank);
    return succeeded(tarn_sph_set_mesh(effect->objects[0], slot, mesh->positions,
                                       mesh->vertex_count, mesh->indices, mesh->triangle_count),
                     effect->world->context, why);
}

static bool start_mesh(struct effect *effect, const collider_section *collider, int *slots_used,
                       aabb *extent, problem *why)
{
    sph_state *state = effect->state;
    int index = collider->base.ordinal;
    const collider_section *first = first_alike(effect, collider);
    cached_model *kept = &state->models[index];
    state->mesh_slots[index] =
        first == collider ? (*slots_used)++ : state->mesh_slots[first->base.ordinal];
    triangle_mesh mesh;
    bool ok = section_mesh(&collider->mesh, &collider->mesh_object, &collider->frame, &mesh, why) &&
              (first != collider || set_mesh(effect, &mesh, state->mesh_slots[index], why));
    if (ok)
        *extent = mesh_bounds(&mesh);
    if (ok && has_finish(collider) && first != collider && has_finish(first))
        kept->look.model = state->models[first->base.ordinal].look.model;
    else if (ok && has_finish(collider))
        kept->model =
            finish_mesh(&effect->pictures, mesh_as_arrays(&mesh), finish_of(effect, collider));
    mesh_free(&mesh);
    return ok &&
           (collider->look.material != MATERIAL_OWN ||
            models_upload(effect, state->models, index,
                          (model_source){&collider->mesh, &collider->mesh_object, true}, why));
}

/* A picture's top row is the furthest along -z. */
static bool start_height_map(struct effect *effect, const collider_section *collider, problem *why)
{
    const image *picture = text_picture(&collider->height_map);
    size_t width = (size_t)picture->width;
    float *heights = malloc(image_area(picture) * sizeof *heights);
    if (!heights)
        return FAIL_MEMORY(why);
    for (size_t i = 0; i < image_area(picture); i++)
        heights[i] = clamp_float(
            image_sample(picture, image_area(picture) - (i / width + 1) * width + i % width, 0), 0,
            1);
    tarn_status status =
        tarn_sph_set_height_map(effect->objects[0], heights, picture->width, picture->height);
    if (!status && has_finish(collider))
        ((sph_state *)effect->state)->models[collider->base.ordinal].model =
            finish_height_map(&effect->pictures, heights, picture->width, picture->height,
                              vector_load(collider->params.size), finish_of(effect, collider));
    free(heights);
    return succeeded(status, effect->world->context, why);
}

/* Of any shape but a mesh. */
static vec3s half_size_of(const tarn_collider *collider)
{
    float radius = collider->radius;
    return collider->shape == TARN_COLLIDER_SPHERE ? glms_vec3_fill(radius)
           : collider->shape == TARN_COLLIDER_CAPSULE
               ? point3(radius, radius + collider->length / 2, radius)
               : glms_vec3_scale(vector_load(collider->size), 0.5f);
}

/* Under a plain sky, a painted shape is one of the renderer's props. */
static bool is_plain_prop(const struct effect *effect, const collider_section *collider)
{
    return collider->look.material == FINISH_PAINT &&
           collider->params.shape <= TARN_COLLIDER_CAPSULE && !sph_has_environment(effect);
}

static bool start_collider(struct effect *effect, const collider_section *collider, int *slots_used,
                           aabb *extent, problem *why)
{
    sph_state *state = effect->state;
    cached_model *kept = &state->models[collider->base.ordinal];
    const tarn_collider *params = &collider->params;
    vec3s half = half_size_of(params);
    *extent = (aabb){glms_vec3_negate(half), half};
    if ((params->shape == TARN_COLLIDER_MESH &&
         !start_mesh(effect, collider, slots_used, extent, why)) ||
        (params->shape == TARN_COLLIDER_HEIGHT_MAP && !start_height_map(effect, collider, why)))
        return false;
    if (!has_finish(collider) || is_plain_prop(effect, collider))
        return true;
    float rounding =
        params->shape == TARN_COLLIDER_BOX ? BOX_ROUNDING * glms_vec3_min(half) : params->radius;
    if (params->shape <= TARN_COLLIDER_CAPSULE)
        kept->model = finish_rounded_box(&effect->pictures, glms_vec3_subs(half, rounding),
                                         rounding, finish_of(effect, collider));
    kept->look =
        finish_look(&state->finishes, &effect->pictures, (finish_kind)collider->look.material,
                    kept->look.model ? kept->look.model : &kept->model);
    return succeeded(tarn_gpu_pool_check(&effect->pictures), effect->world->context, why);
}

bool colliders_start(struct effect *effect, aabb *extent, problem *why)
{
    const struct scene *scene = &effect->world->live;
    int slots_used = 0;
    if (!check_mesh_count(effect, why))
        return false;
    ((sph_state *)effect->state)->collider_count = scene_count(scene, &COLLIDER_SECTION);
    for (const collider_section *collider = scene_first(scene, &COLLIDER_SECTION); collider;
         collider = collider->base.next) {
        aabb own;
        if (!start_collider(effect, collider, &slots_used, &own, why))
            return scene_blame_key(scene, &collider->base, collider->mesh.file ? "mesh" : "shape",
                                   why);
        aabb placed = aabb_transformed(
            own, tarn_pose_matrix(tarn_pose_from_euler(collider->params.position,
                                                       collider->params.rotation_degrees)));
        if (collider->params.density == 0)
            *extent = aabb_grow(aabb_grow(*extent, placed.min), placed.max);
    }
    return true;
}

static tarn_collider collider_of(const struct body *body, float dt)
{
    tarn_collider collider = ((const collider_section *)body->section)->params;
    pose before = body->has_jumped ? body->now : body->before;
    tarn_pose_to_euler(body->now, collider.rotation_degrees);
    vec3s turn = tarn_pose_rotation_between(before, body->now);
    for (int axis = 0; axis < 3; axis++) {
        float position = body->now.position.raw[axis];
        collider.position[axis] = clamp_float(position, -1e4f, 1e4f);
        collider.velocity[axis] = clamp_float(
            collider.velocity[axis] + (position - before.position.raw[axis]) / dt, -1000, 1000);
        collider.spin_degrees[axis] = clamp_float(
            collider.spin_degrees[axis] + turn.raw[axis] / to_radians(1) / dt, -1e5f, 1e5f);
    }
    return collider;
}

/* A free body is carried until its last pose, and let go at the velocity that it then has. */
tarn_status colliders_follow_bodies(struct effect *effect)
{
    sph_state *state = effect->state;
    const struct world *world = effect->world;
    for (int i = 0; i < state->collider_count; i++) {
        const struct body *body = bodies_find(&world->bodies, &COLLIDER_SECTION, i);
        const tarn_collider *given = section_params(body->section);
        tarn_collider *collider = &state->colliders[i];
        float density = given->density;
        bool is_carried = body_script_end(body) > 0 &&
                          world->steps < step_index_at(body_script_end(body), world->step);
        if (density == 0 || is_carried || world->steps == 0)
            *collider = collider_of(body, (float)world->step);
        memcpy(collider->size, given->size, sizeof given->size);
        collider->radius = given->radius;
        collider->length = given->length;
        collider->friction = given->friction;
        collider->mesh = state->mesh_slots[i];
        collider->density = is_carried ? 0 : density;
    }
    return tarn_sph_set_colliders(effect->objects[0], state->colliders, state->collider_count);
}

void colliders_archive(struct effect *effect, archive *stream)
{
    sph_state *state = effect->state;
    tarn_archive_expect(stream, "the number of colliders", &state->collider_count, 1);
    for (int i = 0; i < state->collider_count; i++)
        tarn_archive_params(stream, tarn_collider_table(), &state->colliders[i]);
}

static pose pose_in_world(const struct effect *effect, int index)
{
    const sph_state *state = effect->state;
    tarn_collider now = state->colliders[index];
    tarn_sph_get_collider(effect->objects[0], index, &now);
    return tarn_pose_compose(state->tank->now,
                             tarn_pose_from_euler(now.position, now.rotation_degrees));
}

/* One that is not free has no velocity but its poses', unless it is a belt, which stays put. */
static pose shown_pose(const struct effect *effect, int index)
{
    const sph_state *state = effect->state;
    tarn_collider now = state->colliders[index];
    if (now.density == 0)
        return tarn_pose_compose(
            state->tank->shown,
            bodies_find(&effect->world->bodies, &COLLIDER_SECTION, index)->shown);
    tarn_sph_get_collider(effect->objects[0], index, &now);
    if (effect->world->lag > 0)
        tarn_collider_extrapolate(&now, -effect->world->lag);
    return tarn_pose_compose(state->tank->shown,
                             tarn_pose_from_euler(now.position, now.rotation_degrees));
}

static void add_plain_prop(frame_builder *builder, mat4s model, const collider_section *section)
{
    const tarn_collider *collider = &section->params;
    const float *color = section->look.color;
    if (collider->shape == TARN_COLLIDER_BOX) {
        frame_add_prop(builder, PROP_BOX, model, GLMS_VEC3_ZERO, half_size_of(collider), color);
        return;
    }
    float radius = collider->radius;
    float half = collider->shape == TARN_COLLIDER_CAPSULE ? collider->length / 2 : 0;
    frame_add_prop(builder, PROP_SPHERE, model, point3(0, half, 0), glms_vec3_fill(radius), color);
    if (half > 0) {
        frame_add_prop(builder, PROP_SPHERE, model, point3(0, -half, 0), glms_vec3_fill(radius),
                       color);
        frame_add_prop(builder, PROP_TUBE, model, GLMS_VEC3_ZERO, point3(radius, half, radius),
                       color);
    }
}

/* Its model was built at its first size. */
static vec3s growth_of(const struct effect *effect, const collider_section *collider)
{
    const struct section *first =
        scene_find(effect->world->live.origin, &COLLIDER_SECTION, collider->base.name);
    return glms_vec3_div(half_size_of(&collider->params), half_size_of(section_params(first)));
}

void colliders_draw(const struct effect *effect, frame_builder *builder)
{
    const sph_state *state = effect->state;
    for (const collider_section *collider = scene_first(&effect->world->live, &COLLIDER_SECTION);
         collider; collider = collider->base.next) {
        mat4s model = tarn_pose_matrix(shown_pose(effect, collider->base.ordinal));
        model_look look = state->models[collider->base.ordinal].look;
        if (collider->look.material == MATERIAL_OWN)
            model = glms_mat4_mul(model, mesh_frame_matrix(&collider->frame));
        if (look.model && collider->params.shape != TARN_COLLIDER_MESH &&
            collider->base.keyframe_count > 0)
            model = glms_scale(model, growth_of(effect, collider));
        if (look.model)
            frame_add_model(builder, model, collider->look.color, look);
        else if (collider->look.material != MATERIAL_NONE)
            add_plain_prop(builder, model, collider);
    }
}

void colliders_add_stats(const struct effect *effect, struct stats_line *line)
{
    static const char *const NAMES[][3] = {
        {"x", "y", "z"}, {"force_x", "force_y", "force_z"}, {"torque_x", "torque_y", "torque_z"}};
    const sph_state *state = effect->state;
    for (const collider_section *collider = scene_first(&effect->world->live, &COLLIDER_SECTION);
         collider; collider = collider->base.next) {
        int index = collider->base.ordinal;
        tarn_collider_load load = {0};
        if (collider->params.measure_load)
            tarn_sph_get_load(effect->objects[0], index, &load);
        const vec3s values[] = {
            pose_in_world(effect, index).position,
            glms_mat3_mulv(state->tank->now.rotation, vector_load(load.force)),
            glms_mat3_mulv(state->tank->now.rotation, vector_load(load.torque))};
        for (int i = 0; i < (collider->params.measure_load ? 9 : 3); i++)
            stats_line_add(line, &collider->base, NAMES[i / 3][i % 3], values[i / 3].raw[i % 3]);
    }
}
