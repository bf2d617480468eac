/* The particle liquid in a world. Its sections are in sections.c and collider_sections.c. */
#include "runtime/effects/sph/sph.h"

#include "core/clock.h"
#include "core/color.h"
#include "runtime/effects/water/inflow.h"
#include "runtime/effects/water/water.h"
#include "runtime/fields.h"

#include <stdlib.h>

#define TANK_SPRING_RATE 5.0f /* rad/s, for a tank one metre long */
#define FRAME_BAR 0.0022f     /* of the tank's diagonal */
#define SINK_HEIGHT 0.7f      /* spacings */

/* A particle's substep on two cores of llvmpipe, on each back end. */
#define COMPUTE_SECONDS 1.3e-6
#define FRAGMENT_SECONDS 1.9e-6
#define LONG_SECONDS 100.0
#define SHORT_SECONDS 20.0

DEFINE_LIBRARY_CALLS(sph)

/* The particles' back end does not follow the context's by itself, since a host may need buffers.
 */
static tarn_sph_params with_backend(const tarn_context *context, const void *params)
{
    tarn_sph_params chosen = *(const tarn_sph_params *)params;
    chosen.backend = (int32_t)tarn_gpu_wanted_backend(context);
    return chosen;
}

static tarn_status precompile(tarn_context *context, const void *params)
{
    tarn_sph_params chosen = with_backend(context, params);
    return LIBRARY.precompile(context, &chosen);
}

static void *create(tarn_context *context, const void *params, tarn_error *error)
{
    tarn_sph_params chosen = with_backend(context, params);
    return LIBRARY.create(context, &chosen, error);
}

static vec3s tank_size(const struct effect *effect)
{
    return vector_load(sph_params_of(effect)->tank);
}

/* With no walls to hide them, the picture takes in the colliders too. */
static bool start(struct effect *effect, problem *why)
{
    sph_state *state = effect->state;
    aabb tank = {GLMS_VEC3_ZERO_INIT, tank_size(effect)};
    aabb extent = tank;
    if (!colliders_start(effect, &extent, why))
        return false;
    extent = sph_params_of(effect)->walls == TARN_WALLS_NONE ? extent : tank;
    state->tank = bodies_find(&effect->world->bodies, &SPH_SECTION, 0);
    state->tank->spring_rate = TANK_SPRING_RATE / sqrtf(glms_vec3_max(tank.max));
    bodies_set_bounds(&effect->world->bodies, state->tank, aabb_centre(extent),
                      glms_vec3_scale(aabb_size(extent), 0.5f));
    return true;
}

static void stop(struct effect *effect)
{
    models_free(((sph_state *)effect->state)->models, TARN_SPH_MAX_COLLIDERS);
}

static tarn_status follow_bodies(struct effect *effect)
{
    const sph_state *state = effect->state;
    float matrix[16];
    body_matrix(state->tank, matrix);
    tarn_status status = colliders_follow_bodies(effect);
    return status ? status
                  : (state->tank->has_jumped ? tarn_sph_teleport
                                             : tarn_sph_move)(effect->objects[0], matrix);
}

/* A mesh in the wrong units swallows it all. */
static bool check_room_for_liquid(const struct effect *effect, problem *why)
{
    const struct scene *scene = &effect->world->live;
    const collider_section *solid = scene_first(scene, &COLLIDER_SECTION);
    while (solid && !solid->mesh.file)
        solid = solid->base.next;
    return !solid || tarn_sph_get_buffers(effect->objects[0]).particle_bound == 0 ||
           tarn_sph_shape(effect->objects[0], TARN_SPH_POSITION).rows > 0 ||
           REFUSE(scene, &solid->base, "mesh", why,
                  "the blocks lie wholly inside colliders; check mesh_scale");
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
    return check_room_for_liquid(effect, why);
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

/* It is a little above the water, so that it also takes particles from a floor at that level. */
static tarn_status set_sink(struct effect *effect, tarn_water *water)
{
    const water_section *section = scene_first(&effect->world->live, &WATER_SECTION);
    tarn_sink sink = tarn_sink_defaults();
    sink.origin[1] = SINK_HEIGHT * sph_params_of(effect)->spacing;
    memcpy(sink.size, section->params.size, sizeof sink.size);
    sink.height_map =
        water_has_bed_model(section) ? tarn_water_texture(water, TARN_WATER_HEIGHT) : 0;
    sink.height_channel = TARN_WATER_HEIGHT_CHANNEL;
    return tarn_sph_sink(effect->objects[0], &sink);
}

static tarn_status feed_water(struct effect *effect)
{
    tarn_parcel landings[TARN_SPH_MAX_LANDINGS] = {tarn_parcel_defaults()};
    int count = tarn_sph_read_landings(effect->objects[0], landings, COUNT_OF(landings));
    return water_receive(effect->world, landings, count);
}

static tarn_status step(struct effect *effect)
{
    tarn_water *water =
        sph_params_of(effect)->walls == TARN_WALLS_CLOSED ? NULL : world_water(effect->world);
    tarn_status status = follow_bodies(effect);
    if (!status && water)
        status = set_sink(effect, water);
    if (!status)
        status = tarn_sph_step(effect->objects[0], effect->world->step);
    return status || !water ? status : feed_water(effect);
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

static tarn_status draw_caustics(void *sph, const tarn_view *from_light, float floor_height)
{
    (void)floor_height;
    return tarn_sph_draw_caustics(sph, from_light);
}

/* A tank that has no glass is shown by its edges, on a tiled floor. */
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

static set_kind default_set(const struct scene *scene)
{
    const environment_section *environment = scene_first(scene, &ENVIRONMENT_SECTION);
    return environment && environment->params.sky == SKY_ROOM ? SET_TABLE : SET_YARD;
}

/* Under a plain sky the liquid casts a plain shadow. */
static void draw(struct effect *effect, frame_builder *builder)
{
    const struct body *tank = ((const sph_state *)effect->state)->tank;
    const tarn_sph_params *params = sph_params_of(effect);
    mat4s model = tarn_pose_matrix(tank->shown);
    frame_request_set(builder, default_set(&effect->world->live));
    if (params->walls == TARN_WALLS_CLOSED && params->glass_thickness == 0)
        add_tank(builder, model, tank_size(effect));
    colliders_draw(effect, builder);
    frame_add_volume(
        builder,
        (render_volume){.object = effect->objects[0],
                        .model = model,
                        .bounds = {glms_vec3_sub(tank->centre, tank->half_size),
                                   glms_vec3_add(tank->centre, tank->half_size)},
                        .reads_depth = true,
                        .draw = draw_liquid,
                        .draw_shadow = draw_shadow,
                        .draw_caustics = sph_has_environment(effect) ? draw_caustics : NULL});
}

static void sum_stats(const struct effect *effect, const float *positions, const float *velocities,
                      const npy_array *density, struct stats_line *line)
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
    stats_line_add(line, &sph->base, "count", (double)count);
    if (sph->params.walls != TARN_WALLS_CLOSED) {
        tarn_sph_losses losses = tarn_sph_read_losses(effect->objects[0]);
        stats_line_add(line, &sph->base, "retired", (double)losses.retired);
        stats_line_add(line, &sph->base, "sunk", (double)losses.sunk);
    }
    stats_line_add(line, &sph->base, "support_radius", stats.support_radius);
    stats_line_add(line, &sph->base, "substeps",
                   count_substeps(effect->world->step, stats.substep));
    stats_line_add(line, &sph->base, "energy", stats.particle_mass * (kinetic + potential));
    stats_line_add(line, &sph->base, "kinetic_energy", stats.particle_mass * kinetic);
    stats_line_add(line, &sph->base, "max_speed", fastest);
    stats_line_add(line, &sph->base, "compression", compression);
}

static bool add_stats(struct effect *effect, struct stats_line *line, problem *why)
{
    npy_array position = {0};
    npy_array velocity = {0};
    npy_array density = {0};
    bool ok = effect_read(effect, TARN_SPH_POSITION, &position, why) &&
              effect_read(effect, TARN_SPH_VELOCITY, &velocity, why) &&
              effect_read(effect, TARN_SPH_DENSITY, &density, why);
    if (ok)
        sum_stats(effect, position.values, velocity.values, &density, line);
    ok = ok &&
         succeeded(tarn_sph_wait_for_colliders(effect->objects[0]), effect->world->context, why);
    colliders_add_stats(effect, line);
    free(position.values);
    free(velocity.values);
    free(density.values);
    return ok;
}

/* Time goes as the count times the substeps, and so as the spacing to the -4. */
static void warn_of_cost(const struct effect *effect, int64_t steps, FILE *stream)
{
    tarn_sph_buffers buffers = tarn_sph_get_buffers(effect->objects[0]);
    double substeps = ceil(effect->world->step / tarn_sph_get_stats(effect->objects[0]).substep);
    double seconds = (buffers.positions ? COMPUTE_SECONDS : FRAGMENT_SECONDS) *
                     buffers.particle_bound * substeps * (double)steps;
    if (tarn_gpu_is_software(effect->world->context) && seconds > LONG_SECONDS)
        fprintf(stream,
                "tarn: with no GPU, %d particles take about %.0f minutes on two cores; --set "
                "sph.spacing=%.2g takes about %.0f seconds\n",
                buffers.particle_bound, seconds / 60,
                sph_params_of(effect)->spacing * pow(seconds / SHORT_SECONDS, 0.25), SHORT_SECONDS);
}

static const field_kind FIELDS[] = {
    {.name = "position", .field = TARN_SPH_POSITION, .is_list = true},
    {.name = "velocity", .field = TARN_SPH_VELOCITY},
    {.name = "color", .field = TARN_SPH_COLOR},
    {.name = "density", .field = TARN_SPH_DENSITY},
    {.name = "neighbors", .field = TARN_SPH_NEIGHBORS},
    {.name = "foam", .field = TARN_SPH_FOAM},
    {0},
};

/* clang-format off */
static const preset PRESETS[] = {
    {"water", {{"style", "surface"}, {"viscosity", "1e-6"}, {"absorption", "1.6 0.42 0.26"},
        {"turbidity", "0.1"}, {"density", "1000"}, {"surface_tension", "0.072"}}},
    {"syrup", {{"style", "surface"}, {"viscosity", "0.02"}, {"absorption", "1.5 9 50"}, {"turbidity", "3"}}},
    {"particles", {{"style", "particles"}}},
    {0},
};

const effect_type SPH_EFFECT = {
    .sections = (const section_kind *const[]){&SPH_SECTION, &COLLIDER_SECTION, &BLOCK_SECTION,
        &SPOUT_SECTION, &DRAIN_SECTION, &PUSH_SECTION, NULL},
    .library = &(const library_calls){precompile, create, destroy_object, set_object_params, FIELD_CALLS},
    .state_size = sizeof(sph_state),
    .start = start,
    .stop = stop,
    .reset = reset,
    .events = (const event_handler[]){{&BLOCK_SECTION, add_block}, {&SPOUT_SECTION, pour},
        {&DRAIN_SECTION, drain}, {&PUSH_SECTION, push}, {0}},
    .step = step,
    .archive = colliders_archive,
    .draw = draw,
    .default_set = default_set,
    .has_volumes = true,
    .warn_of_cost = warn_of_cost,
    .fields = FIELDS,
    .add_stats = add_stats,
    .brush_keys = "size force",
    .grab = sph_grab,
    .drag = sph_drag,
    .autoplay = sph_autoplay,
    .hint = "left drag pushes the water, right drag tilts a tank",
    .presets = PRESETS,
    .set_resolution = sph_set_resolution,
    .resolution_key = "spacing",
};
/* clang-format on */
