/* The particle liquid in a world. Its sections are in sph_sections.c. */
#include "runtime/effects/sph.h"

#include "runtime/fields.h"

#include <stdlib.h>

#define TANK_SPRING_RATE 5.0f /* rad/s, for a tank one metre long */
#define FRAME_BAR 0.0022f     /* of the tank's diagonal */
#define TILT_PER_WIDTH 70.0f  /* degrees, for a drag across the window */
#define MOST_TILT 30.0f
#define PUSH_RADIUS 0.2f  /* of the tank's mean width */
#define PUSH_HEIGHT 0.12f /* of the tank's */
#define AUTOPLAY_SECONDS 2.2f
#define AUTOPLAY_TILT 16.0f

typedef struct sph_state {
    struct body *tank;
    tarn_collider colliders[TARN_SPH_MAX_COLLIDERS]; /* as they are now */
    int collider_count;
} sph_state;

DEFINE_LIBRARY_CALLS(sph)

static vec3s tank_size(const struct effect *effect)
{
    return vector_load(((const sph_section *)effect->section)->params.tank);
}

static bool start(struct effect *effect, problem *why)
{
    (void)why;
    sph_state *state = effect->state;
    vec3s half = glms_vec3_scale(tank_size(effect), 0.5f);
    state->tank = bodies_find(&effect->world->bodies, &SPH_SECTION, 0);
    state->tank->spring_rate = TANK_SPRING_RATE / sqrtf(2 * glms_vec3_max(half));
    state->collider_count = scene_count(&effect->world->live, &COLLIDER_SECTION);
    bodies_set_bounds(&effect->world->bodies, state->tank, half, half);
    return true;
}

static tarn_collider collider_of(const struct body *body, float dt)
{
    tarn_collider collider = ((const collider_section *)body->section)->params;
    pose before = body->has_jumped ? body->now : body->before;
    tarn_pose_angles(body->now, collider.rotation_degrees);
    vec3s turn = tarn_pose_turn_between(before, body->now);
    for (int axis = 0; axis < 3; axis++) {
        float position = body->now.position.raw[axis];
        collider.position[axis] = clamp_float(position, -1e4f, 1e4f);
        collider.velocity[axis] =
            clamp_float((position - before.position.raw[axis]) / dt, -1000, 1000);
        collider.spin_degrees[axis] = clamp_float(turn.raw[axis] / to_radians(1) / dt, -1e5f, 1e5f);
    }
    return collider;
}

static tarn_status follow_bodies(struct effect *effect)
{
    sph_state *state = effect->state;
    tarn_sph *sph = effect->objects[0];
    for (int i = 0; i < state->collider_count; i++)
        state->colliders[i] = collider_of(bodies_find(&effect->world->bodies, &COLLIDER_SECTION, i),
                                          (float)effect->world->step);
    float matrix[16];
    body_matrix(state->tank, matrix);
    tarn_status status = tarn_sph_set_colliders(sph, state->colliders, state->collider_count);
    return status ? status
                  : (state->tank->has_jumped ? tarn_sph_teleport : tarn_sph_move)(sph, matrix);
}

/* The blocks of the first step are there from the start. */
static bool reset(struct effect *effect, problem *why)
{
    struct world *world = effect->world;
    tarn_sph_reset(effect->objects[0]);
    if (!succeeded(follow_bodies(effect), world->context, why))
        return false;
    for (const block_section *block = scene_first(&world->live, &BLOCK_SECTION); block;
         block = block->event.base.next) {
        if (step_index_at(block->event.span.at, world->step) == 0 &&
            !succeeded(tarn_sph_add_block(effect->objects[0], &block->params), world->context, why))
            return scene_blame(&world->live, block->event.base.place, why);
    }
    return true;
}

static tarn_status add_block(struct effect *effect, const event_section *event)
{
    return effect->world->steps > 0
               ? tarn_sph_add_block(effect->objects[0], section_params(&event->base))
               : TARN_OK;
}

static tarn_status pour(struct effect *effect, const event_section *event)
{
    return event->span.until > event->span.at
               ? tarn_sph_pour(effect->objects[0], section_params(&event->base),
                               effect->world->step)
               : TARN_OK;
}

static tarn_status drain(struct effect *effect, const event_section *event)
{
    return tarn_sph_drain(effect->objects[0], section_params(&event->base));
}

static tarn_status push(struct effect *effect, const event_section *event)
{
    return tarn_sph_push(effect->objects[0], section_params(&event->base));
}

static tarn_status step(struct effect *effect)
{
    tarn_status status = follow_bodies(effect);
    return status ? status : tarn_sph_step(effect->objects[0], effect->world->step);
}

static tarn_status draw_liquid(void *sph, const render_background *behind, const tarn_view *view)
{
    tarn_sph_inputs inputs = tarn_sph_inputs_defaults();
    inputs.background = behind->color;
    inputs.background_depth = behind->depth;
    return tarn_sph_draw(sph, &inputs, view);
}

static tarn_status draw_shadow(void *sph, const tarn_view *from_light)
{
    return tarn_sph_draw_shadow(sph, from_light);
}

static void add_tank(frame_builder *builder, mat4s model, vec3s size)
{
    static const float COLOR[] = HEX_COLOR(0x2b3138);
    float bar = FRAME_BAR * glms_vec3_norm(size) / 2;
    for (int edge = 0; edge < 12; edge++) {
        int along = edge / 4;
        vec3s centre = glms_vec3_scale(size, 0.5f);
        vec3s scale = glms_vec3_fill(bar);
        scale.raw[along] = size.raw[along] / 2 + 2 * bar;
        for (int k = 0; k < 2; k++) {
            int across = (along + 1 + k) % 3;
            centre.raw[across] = edge >> k & 1 ? size.raw[across] + bar : -bar;
        }
        frame_add_prop(builder, PROP_BOX, model, centre, scale, COLOR);
    }
    frame_add_prop(builder, PROP_TILED_FLOOR, model, GLMS_VEC3_ZERO, size, GLMS_VEC3_ONE.raw);
}

static void add_collider(frame_builder *builder, mat4s tank, const tarn_collider *collider)
{
    static const float COLOR[] = HEX_COLOR(0xe2572b);
    mat4s model = glms_mat4_mul(
        tank, tarn_pose_matrix(tarn_pose_of(collider->position, collider->rotation_degrees)));
    if (collider->shape == TARN_COLLIDER_BOX) {
        frame_add_prop(builder, PROP_BOX, model, GLMS_VEC3_ZERO,
                       glms_vec3_scale(vector_load(collider->size), 0.5f), COLOR);
        return;
    }
    float radius = collider->radius;
    float half = collider->shape == TARN_COLLIDER_CAPSULE ? collider->length / 2 : 0;
    frame_add_prop(builder, PROP_SPHERE, model, point3(0, half, 0), glms_vec3_fill(radius), COLOR);
    if (half > 0) {
        frame_add_prop(builder, PROP_SPHERE, model, point3(0, -half, 0), glms_vec3_fill(radius),
                       COLOR);
        frame_add_prop(builder, PROP_TUBE, model, GLMS_VEC3_ZERO, point3(radius, half, radius),
                       COLOR);
    }
}

static set_kind usual_set(const struct scene *scene)
{
    (void)scene;
    return SET_YARD;
}

static void draw(struct effect *effect, frame_builder *builder)
{
    const sph_state *state = effect->state;
    mat4s model = tarn_pose_matrix(state->tank->now);
    frame_ask_for_set(builder, SET_YARD);
    add_tank(builder, model, tank_size(effect));
    for (int i = 0; i < state->collider_count; i++)
        add_collider(builder, model, &state->colliders[i]);
    frame_add_volume(builder, (render_volume){.object = effect->objects[0],
                                              .model = model,
                                              .high = tank_size(effect),
                                              .reads_depth = true,
                                              .draw = draw_liquid,
                                              .draw_shadow = draw_shadow});
}

static void sum_figures(const struct effect *effect, const float *positions,
                        const float *velocities, const npy_array *density, struct figures *figures)
{
    const sph_section *sph = effect->section;
    size_t count = npy_count(density);
    double kinetic = 0;
    double potential = 0;
    double fastest = 0;
    double compression = 0;
    for (size_t i = 0; i < count; i++) {
        double speed = glms_vec3_norm(vector_load(velocities + 3 * i));
        kinetic += speed * speed / 2;
        fastest = fmax(fastest, speed);
        potential -=
            glms_vec3_dot(vector_load(positions + 3 * i), vector_load(sph->params.gravity));
        compression += fmax(density->values[i] / sph->params.density - 1, 0) / (double)count;
    }
    tarn_sph_stats stats = tarn_sph_get_stats(effect->objects[0]);
    figures_add(figures, &sph->base, "count", (double)count);
    figures_add(figures, &sph->base, "support_radius", stats.support_radius);
    figures_add(figures, &sph->base, "substeps",
                ceil(effect->world->step / stats.substep * (1 - 1e-6)));
    figures_add(figures, &sph->base, "energy", stats.particle_mass * (kinetic + potential));
    figures_add(figures, &sph->base, "kinetic_energy", stats.particle_mass * kinetic);
    figures_add(figures, &sph->base, "max_speed", fastest);
    figures_add(figures, &sph->base, "compression", compression);
}

static bool add_figures(struct effect *effect, struct figures *figures, problem *why)
{
    npy_array position = {0};
    npy_array velocity = {0};
    npy_array density = {0};
    bool ok = effect_read(effect, TARN_SPH_POSITION, &position, why) &&
              effect_read(effect, TARN_SPH_VELOCITY, &velocity, why) &&
              effect_read(effect, TARN_SPH_DENSITY, &density, why);
    if (ok)
        sum_figures(effect, position.values, velocity.values, &density, figures);
    free(position.values);
    free(velocity.values);
    free(density.values);
    return ok;
}

static bool ray_meets_tank(const struct body *tank, view_ray ray)
{
    vec3s start = glms_vec3_sub(
        pose_unturn(tank->now, glms_vec3_sub(ray.start, tank->now.position)), tank->centre);
    vec3s direction = pose_unturn(tank->now, ray.direction);
    float enters = 0;
    float leaves = FURTHEST_REACH;
    for (int axis = 0; axis < 3; axis++) {
        float near = (-tank->half_size.raw[axis] - start.raw[axis]) / direction.raw[axis];
        float far = (tank->half_size.raw[axis] - start.raw[axis]) / direction.raw[axis];
        enters = fmaxf(enters, fminf(near, far));
        leaves = fminf(leaves, fmaxf(near, far));
    }
    return enters <= leaves;
}

/* It takes any press that nothing else holds, unless there is a 2D domain to brush. */
static bool grab(struct effect *effect, const struct gesture *gesture, struct grip *grip)
{
    *grip = (struct grip){.distance = FURTHEST_REACH, .body = ((sph_state *)effect->state)->tank};
    return effect->world->live.domain[0] == 0 || ray_meets_tank(grip->body, gesture->ray);
}

/* Drags the water along, and lifts it a little as a hand would. */
static bool push_water(struct effect *effect, struct gesture *gesture, problem *why)
{
    struct grip *grip = &gesture->grip;
    const struct body *tank = grip->body;
    vec3s level = pose_point(tank->now, point3(0, 2 * PUSH_HEIGHT * tank->half_size.y, 0));
    vec3s met;
    if (!gesture_meets_plane(gesture, level, tank->now.turn.col[1], &met))
        return true;
    vec3s place = pose_unturn(tank->now, glms_vec3_sub(met, tank->now.position));
    float radius = PUSH_RADIUS * (tank->half_size.x + tank->half_size.z);
    float fastest = sqrtf(30 * radius);
    if (gesture->is_new)
        grip->point = place;
    vec3s velocity =
        glms_vec3_clamp(glms_vec3_scale(glms_vec3_sub(place, grip->point), 10), -fastest, fastest);
    grip->point = glms_vec3_muladds(velocity, (float)effect->world->step, grip->point);
    velocity.y = 0.25f * fastest + 0.4f * glms_vec3_norm(velocity);

    push_section *event = world_post(effect->world, &PUSH_SECTION, NULL, why);
    if (!event)
        return false;
    memcpy(event->params.position,
           glms_vec3_clamp(grip->point, -FURTHEST_REACH, FURTHEST_REACH).raw,
           sizeof event->params.position);
    memcpy(event->params.velocity, velocity.raw, sizeof event->params.velocity);
    event->params.radius = radius;
    return true;
}

/* The left button pushes the water, and the right one tilts the tank. */
static bool drag(struct effect *effect, struct gesture *gesture, problem *why)
{
    if (!gesture->is_secondary)
        return push_water(effect, gesture, why);
    vec3s sideways = glms_vec3_cross(GLMS_YUP, gesture->forward);
    vec3s axis = glms_vec3_muladds(gesture->forward, gesture->now[0] - gesture->start[0],
                                   glms_vec3_scale(sideways, gesture->now[1] - gesture->start[1]));
    return world_post_hold(
        effect->world, gesture->grip.body, GLMS_VEC3_ZERO,
        glms_vec3_clamp(glms_vec3_scale(axis, TILT_PER_WIDTH), -MOST_TILT, MOST_TILT), why);
}

/* Tilts the tank one way, and then the other. */
static bool autoplay(struct effect *effect, int turn, float seconds, problem *why)
{
    return seconds > AUTOPLAY_SECONDS ||
           world_post_hold(effect->world, ((sph_state *)effect->state)->tank, GLMS_VEC3_ZERO,
                           point3(0, 0, turn % 2 ? -AUTOPLAY_TILT : AUTOPLAY_TILT), why);
}

static const field_kind FIELDS[] = {
    {.name = "position", .field = TARN_SPH_POSITION, .is_list = true},
    {.name = "velocity", .field = TARN_SPH_VELOCITY},
    {.name = "color", .field = TARN_SPH_COLOR},
    {.name = "density", .field = TARN_SPH_DENSITY},
    {.name = "neighbors", .field = TARN_SPH_NEIGHBORS},
    {0},
};

/* clang-format off */
static const preset PRESETS[] = {
    {"water", {{"style", "surface"}, {"viscosity", "1e-6"}, {"absorption", "1.5 0.42 0.26"},
        {"turbidity", "0.12"}, {"density", "1000"}, {"surface_tension", "0.072"}}},
    {"syrup", {{"style", "surface"}, {"viscosity", "0.6"}, {"absorption", "0.15 0.9 5"}, {"turbidity", "0.3"}}},
    {"particles", {{"style", "particles"}}},
    {0},
};

const effect_type SPH_EFFECT = {
    .sections = (const section_kind *const[]){&SPH_SECTION, &COLLIDER_SECTION, &BLOCK_SECTION,
        &SPOUT_SECTION, &DRAIN_SECTION, &PUSH_SECTION, NULL},
    .library = &LIBRARY,
    .state_size = sizeof(sph_state),
    .start = start,
    .reset = reset,
    .events = (const event_handler[]){{&BLOCK_SECTION, add_block}, {&SPOUT_SECTION, pour},
        {&DRAIN_SECTION, drain}, {&PUSH_SECTION, push}, {0}},
    .step = step,
    .draw = draw,
    .usual_set = usual_set,
    .has_volumes = true,
    .fields = FIELDS,
    .figures = add_figures,
    .grab = grab,
    .drag = drag,
    .autoplay = autoplay,
    .hint = "left drag pushes the water, right drag tilts the tank",
    .presets = PRESETS,
    .set_resolution = sph_set_resolution,
    .resolution_key = "spacing",
};
/* clang-format on */
