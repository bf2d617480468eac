/* Backward Euler on each body's six velocities, so that a petal is as stable as a barge:
 *
 *     (M + added mass + dt D + dt² K) dv = dt (F - dt K v) */
#include "effects/water/bodies/floating.h"
#include "effects/water/bodies/buoyancy.h"
#include "effects/water/bodies/collisions.h"
#include "effects/water/bodies/ground.h"
#include "effects/water/bodies/wakes.h"
#include "effects/water/spray.h"

#define MAX_SUBSTEP (1 / 120.0f)
#define MIN_DENSITY 0.01f   /* kg/m³ */
#define INITIAL_SPIN 0.01f  /* rad/s as it first floats, to break an unstable equilibrium */
#define GROUND_MARGIN 1.25f /* radii */

void tarn_body_discard_samples(water_bodies *bodies, water_body *body)
{
    body->serial = ++bodies->serials;
    body->has_sample = body->has_stepped = body->has_floated = body->ground.has_walls = false;
    body->ground.reach = body->calm_time = 0;
    memset(body->eased_immersion, 0, sizeof body->eased_immersion);
}

static bool sample_has_changed(const water_body *body, const surface_sample *now)
{
    const surface_sample *then = &body->sample;
    float minimum = body_calm_speed(body);
    return fabsf(now->point.y - then->point.y) > minimum || (now->depth > 0) != (then->depth > 0) ||
           glms_vec3_distance(now->velocity, then->velocity) > minimum ||
           glms_vec3_distance(now->gradient, then->gradient) * body->shape->radius > minimum;
}

void tarn_bodies_apply_probe(tarn_water *water, const probe_result *result)
{
    water_body *body = water->bodies->slots[result->query->index];
    if (!body || body->serial != result->query->serial)
        return;
    if (body_is_asleep(body) && !sample_has_changed(body, &result->sample))
        return;
    body->calm_time = body_is_asleep(body) ? 0 : body->calm_time;
    body->has_sample = true;
    body->sample = result->sample;
    tarn_ground_update(&body->ground, result, water->params.origin[1]);
}

/* Until its first sample of the bed arrives, a body keeps its velocity. */
static bool coasts(const tarn_water *water, const water_body *body)
{
    return water_has_terrain(water) && body->ground.reach == 0;
}

static void accelerate(const tarn_water *water, water_body *body, float dt)
{
    rigid_body *rigid = &body->rigid;
    rigid->inverse_inertia = (spatial_matrix){0};
    if (!body_is_free(body))
        return;
    surface_sample around = tarn_body_sample_water(water, body);
    immersion wetted;
    tarn_body_immerse(body, &around, 2 * GRAVITY * dt * dt, &wetted);
    water_load load = tarn_body_load_of(body, &around, &wetted);

    float density = fmaxf(body->spec.density, MIN_DENSITY);
    float mass = density * body->shape->volume;
    spatial_matrix matrix = tarn_spatial_inertia(
        mass, glms_mat3_scale(body->shape->inertia, density), rigid->place.rotation);
    tarn_spatial_add_matrix(&matrix, &load.added_mass, 1);
    tarn_spatial_add_matrix(&matrix, &load.damping, dt);
    tarn_spatial_add_matrix(&matrix, &load.stiffness, dt * dt);
    rigid->inverse_inertia = tarn_spatial_inverse(&matrix);
    if (coasts(water, body))
        return;

    spatial_vector relative = rigid->velocity;
    relative.linear = glms_vec3_sub(relative.linear, around.velocity);
    spatial_vector force = spatial_add(spatial_add(load.force, body->host_force, 1),
                                       tarn_spatial_multiply(&load.stiffness, relative), -dt);
    force.linear.y -= mass * GRAVITY;
    rigid->velocity =
        spatial_add(rigid->velocity, tarn_spatial_multiply(&rigid->inverse_inertia, force), dt);
    if (!body->has_floated && wetted.wet.weight > 0 && body->shape->shape != HULL_SPHERE)
        rigid->velocity.angular =
            glms_vec3_add(rigid->velocity.angular, point3(INITIAL_SPIN, 0, 0.7f * INITIAL_SPIN));
    body->has_floated |= wetted.wet.weight > 0;
}

/* Wraps a body across a periodic edge, with its samples of the water and the ground. */
static void wrap(tarn_water *water, water_body *body)
{
    const tarn_water_params *params = &water->params;
    vec2s point = water_to_domain(params, body->rigid.place.position);
    for (int axis = 0; axis < 2; axis++) {
        float turns = floorf(point.raw[axis] / params->size[axis]);
        if (water_edge(params, 2 * axis) != TARN_WATER_EDGE_PERIODIC || turns == 0)
            continue;
        vec3s *moved[] = {&body->rigid.place.position, &body->sample.point, &body->ground.centre};
        for (int i = 0; i < COUNT_OF(moved); i++)
            *moved[i] =
                glms_vec3_muladds(water_axis(params, axis), -turns * params->size[axis], *moved[i]);
        body->serial = ++water->bodies->serials;
    }
}

/* Limits the spin to a radian in a substep. A velocity that has overflowed becomes zero. */
static spatial_vector limit_velocity(spatial_vector velocity, float dt)
{
    float spin = fminf(1 / dt, MAX_BODY_SPEED);
    if (!is_finite(spatial_dot(velocity, velocity)))
        return (spatial_vector){0};
    return (spatial_vector){glms_vec3_clamp(velocity.linear, -MAX_BODY_SPEED, MAX_BODY_SPEED),
                            glms_vec3_clamp(velocity.angular, -spin, spin)};
}

static void advance(tarn_water *water, water_body *body, float dt)
{
    rigid_body *rigid = &body->rigid;
    if (!body_is_free(body))
        return;
    bool is_calm =
        body_speed(body) + glms_vec3_norm(rigid->pseudo_velocity.linear) < body_calm_speed(body) &&
        body->has_sample && water->params.sleep;
    rigid->velocity = limit_velocity(rigid->velocity, dt);
    rigid->pseudo_velocity = limit_velocity(rigid->pseudo_velocity, dt);
    tarn_rigid_body_advance(rigid, dt);
    rigid->place.position = glms_vec3_clamp(rigid->place.position, -MAX_POSITION, MAX_POSITION);
    wrap(water, body);
    body->calm_time = is_calm ? body->calm_time + dt : 0;
    if (body_is_asleep(body))
        rigid->velocity = (spatial_vector){0};
}

static void move(tarn_water *water, float dt)
{
    water_bodies *bodies = water->bodies;
    int substeps = (int)ceilf(dt / MAX_SUBSTEP - 1e-3f);
    substeps = max_int(substeps, 1);
    float substep = dt / (float)substeps;
    for (int i = 0; i < substeps; i++) {
        tarn_bodies_wake_neighbors(bodies, substep);
        EACH_BODY (bodies, body)
            accelerate(water, body, substep);
        tarn_bodies_collide(water, substep);
        EACH_BODY (bodies, body)
            advance(water, body, substep);
    }
}

/* Copies the pose and the velocity into the struct that the host reads. */
static void publish(water_body *body)
{
    const rigid_body *rigid = &body->rigid;
    pose frame = body_frame(body);
    vec3s velocity =
        velocity_at(rigid->velocity, glms_vec3_sub(frame.position, rigid->place.position));
    frame.position = glms_vec3_clamp(frame.position, -MAX_POSITION, MAX_POSITION);
    matrix_store(tarn_pose_matrix(frame), body->spec.transform);
    memcpy(body->spec.velocity, glms_vec3_clamp(velocity, -MAX_BODY_SPEED, MAX_BODY_SPEED).raw,
           sizeof body->spec.velocity);
    memcpy(body->spec.angular_velocity, rigid->velocity.angular.raw,
           sizeof body->spec.angular_velocity);
}

static void push_water(tarn_water *water, water_body *body, float dt)
{
    body->is_settling = false;
    if (body->spec.wake == 0 || coasts(water, body))
        return;
    surface_sample around = tarn_body_sample_water(water, body);
    immersion wetted;
    tarn_body_immerse(body, &around, 0, &wetted);
    if (!body->has_stepped)
        body->displaced = wetted.wet.weight;
    body->has_stepped = true;
    tarn_wakes_add(water, body, &around, &wetted, dt);
    tarn_spray_from_body(water, body, &around, &wetted, dt);
    body->displaced = wetted.wet.weight;
}

static bool is_moving(const water_body *body)
{
    return body->is_settling || !body->has_sample ||
           (body->spec.density > 0 ? !body_is_asleep(body) : body_speed(body) > 0);
}

bool tarn_bodies_are_moving(const tarn_water *water)
{
    bool moving = water->bodies && water->has_changed;
    EACH_BODY (water->bodies, body)
        moving |= is_moving(body) || water->params.wind_speed > 0;
    return moving;
}

void tarn_bodies_step(tarn_water *water, float dt)
{
    bool all_wake = water->has_changed || water->params.wind_speed > 0 ||
                    tarn_obstacles_have_motion(&water->obstacles);
    EACH_BODY (water->bodies, body)
        body->calm_time = all_wake ? 0 : body->calm_time;
    if (!tarn_bodies_are_moving(water))
        return;
    move(water, dt);
    tarn_wakes_begin(water);
    EACH_BODY (water->bodies, body) {
        if (body->spec.density > 0)
            publish(body);
        push_water(water, body, dt);
        body->host_force = (spatial_vector){0};
    }
    tarn_wakes_end(water);
}

static bool has_masks(const obstacle_list *obstacles)
{
    bool found = false;
    for (int i = 0; i < obstacles->count; i++)
        found |= obstacles->items[i].shape == TARN_OBSTACLE_MASK;
    return found;
}

/* The ring lies clear of the body's own pressure: fed back late, that would make it unstable. */
void tarn_bodies_queue_probes(tarn_water *water, float dt)
{
    bool needs_ground = water_has_terrain(water) || has_masks(&water->obstacles);
    EACH_BODY (water->bodies, body) {
        body_extent extent = tarn_body_extent(body);
        vec3s travel = glms_vec3_scale(body->rigid.velocity.linear, dt);
        probe_query query = {PROBE_OF_BODY, slot, body->serial,
                             .centre = glms_vec3_muladds(travel, TARN_WATER_PROBE_LATENCY + 0.5f,
                                                         body_middle(body))};
        vec3s along = normalize_or(extent.footprint[0], GLMS_XUP);
        for (int k = 0; k < 2; k++)
            query.ring[k] = glms_vec3_muladds(k ? point3(-along.z, 0, along.x) : along,
                                              tarn_wake_margin(water, body), extent.footprint[k]);
        if (needs_ground)
            query.ground_reach = GROUND_MARGIN * body->shape->radius + hypotf(travel.x, travel.z);
        tarn_probes_queue(water->probes, &query);
    }
}
