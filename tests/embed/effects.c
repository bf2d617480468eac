#include "embed/effects.h"

#include <tarn/bottle_spill.h>
#include <tarn/fluid_passes.h>
#include <tarn/light.h>

#define CALL(visit, call) note(visit, (call) == TARN_OK)

static const float CORNERS[] = {0, 0.8f, 0, -0.6f, -0.3f, 0.5f, 0.6f, -0.3f, 0.5f, 0, -0.3f, -0.7f};
static const uint32_t FACES[] = {0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2};

static bool note(walk *visit, bool ok)
{
    visit->failures += !ok;
    if (visit->between_calls)
        visit->between_calls();
    return ok;
}

/* Saves an effect and restores it, and announces that it will be drawn between steps. */
#define REVISIT(visit, name, effect)                                          \
    do {                                                                      \
        size_t size = tarn_##name##_save(effect, NULL, 0);                    \
        void *saved = malloc(size);                                           \
        note(visit, saved &&tarn_##name##_save(effect, saved, size) == size); \
        CALL(visit, tarn_##name##_restore(effect, saved, size));              \
        CALL(visit, tarn_##name##_interpolate(effect, 1));                    \
        free(saved);                                                          \
    } while (0)

static void leave(const walk *visit)
{
    if (visit->abandons)
        tarn_context_abandon(visit->context);
}

static void walk_fluid(walk *visit)
{
    tarn_fluid_params params = plain_fluid(12, 10);
    params.stir = 2;
    tarn_fluid *fluid = tarn_fluid_create(visit->context, &params, NULL);
    if (!note(visit, fluid))
        return;
    tarn_obstacle rock = tarn_obstacle_defaults();
    rock.position[0] = rock.position[1] = 0.5f;
    params.dye_grid[0] = params.dye_grid[1] = WALK_SIDE;
    CALL(visit, tarn_fluid_set_params(fluid, &params));
    CALL(visit, tarn_fluid_set_obstacles(fluid, &rock, 1));
    CALL(visit, tarn_fluid_set_picture(fluid, visit->picture, WALK_SIDE, WALK_SIDE));
    CALL(visit, tarn_fluid_set_probes(fluid, (const float[]){0.2f, 0.3f}, 1));
    tarn_picture logo = tarn_picture_defaults();
    logo.texture = visit->picture;
    logo.texture_size[0] = logo.texture_size[1] = WALK_SIDE;
    CALL(visit, tarn_fluid_add_picture(fluid, &logo));
    tarn_fluid_reset(fluid);
    CALL(visit, tarn_fluid_set_force(fluid, visit->picture, 1));
    CALL(visit, tarn_fluid_read(fluid, TARN_FLUID_DYE, visit->figures, 4096));
    CALL(visit, tarn_fluid_write(fluid, TARN_FLUID_U, visit->figures, 130));
    CALL(visit, tarn_fluid_replace(fluid, TARN_FLUID_DYE, visit->picture));
    for (int i = 0; i < 3; i++)
        CALL(visit, tarn_fluid_step(fluid, 0.05));
    CALL(visit, tarn_fluid_interpolate(fluid, 0.5));
    REVISIT(visit, fluid, fluid);
    note(visit, tarn_fluid_read_probes(fluid, visit->figures + 4096, 1) == 1);
    CALL(visit, tarn_fluid_read(fluid, TARN_FLUID_DYE, visit->figures, 4096));
    leave(visit);
    tarn_fluid_destroy(fluid);
}

static void walk_passes(walk *visit)
{
    tarn_passes_params params = tarn_passes_defaults();
    params.grid[0] = params.grid[1] = WALK_SIDE;
    tarn_passes *passes = tarn_passes_create(visit->context, &params, NULL);
    if (!note(visit, passes))
        return;
    uint32_t own = visit->picture;
    uint32_t framebuffer = visit->view.framebuffer;
    CALL(visit, tarn_passes_set_solids(passes, 0));
    CALL(visit, tarn_passes_diffuse(passes, own, 0.01f, 0.05, framebuffer));
    CALL(visit, tarn_passes_project(passes, own, framebuffer));
    CALL(visit, tarn_passes_advect(passes, own, own, 0.05, framebuffer));
    leave(visit);
    tarn_passes_destroy(passes);
}

static void walk_water(walk *visit)
{
    tarn_water_params params = tarn_water_defaults();
    params.grid[0] = params.grid[1] = params.caustics_grid[0] = params.caustics_grid[1] = 16;
    params.rainfall = 30;
    tarn_water *water = tarn_water_create(visit->context, &params, NULL);
    if (!note(visit, water))
        return;
    tarn_obstacle rock = tarn_obstacle_defaults();
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.dye = inputs.velocity = inputs.reflection = inputs.refraction = visit->picture;
    params.grid[0] = 24;
    CALL(visit, tarn_water_set_params(water, &params));
    CALL(visit, tarn_water_set_obstacles(water, &rock, 1));
    CALL(visit, tarn_water_set_normal_map(water, visit->picture, WALK_SIDE, WALK_SIDE));
    tarn_water_reset(water);
    CALL(visit, tarn_water_write(water, TARN_WATER_FOAM, (const float[384]){0.5f, 1}, 384));
    REVISIT(visit, water, water);
    CALL(visit, tarn_water_step(water, &inputs, 0.1));
    CALL(visit, tarn_water_interpolate(water, 0.5));
    CALL(visit, tarn_water_draw_caustics(water, &inputs));
    CALL(visit, tarn_water_draw(water, &inputs, &visit->view));
    CALL(visit, tarn_water_read(water, TARN_WATER_HEIGHT, visit->figures, 384));
    CALL(visit, tarn_water_read(water, TARN_WATER_CAUSTICS, visit->figures + 384, 768));
    leave(visit);
    tarn_water_destroy(water);
}

static void walk_bodies(walk *visit, tarn_water *water)
{
    tarn_body body = tarn_body_defaults();
    tarn_body_load load;
    tarn_water_sample sample;
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.dye = inputs.reflection = inputs.refraction = inputs.mask = visit->picture;
    body.shape = TARN_BODY_MESH;
    memcpy(&body.transform[12], (const float[]){0.8f, 0.3f, -0.4f}, sizeof(float[3]));
    body.velocity[1] = -2;
    CALL(visit, tarn_water_set_mesh(water, 0, CORNERS, 4, FACES, 4));
    CALL(visit, tarn_water_set_body(water, 0, &body));
    CALL(visit, tarn_water_push_body(water, 0, body.velocity, NULL));
    CALL(visit, tarn_water_set_probes(water, &body.transform[12], 1));
    for (int i = 0; i < 5; i++)
        CALL(visit, tarn_water_step(water, NULL, 0.02));
    REVISIT(visit, water, water);
    note(visit, tarn_water_read_probes(water, &sample, 1) == 1);
    CALL(visit, tarn_water_get_body(water, 0, &body));
    CALL(visit, tarn_water_get_load(water, 0, &load));
    CALL(visit, tarn_water_draw(water, &inputs, &visit->view));
    CALL(visit, tarn_water_draw_spray(water, &visit->view));
    tarn_water_remove_body(water, 0);
}

static void walk_river(walk *visit)
{
    tarn_water_params params = tarn_water_defaults();
    params.grid[0] = params.grid[1] = 16;
    params.caustics = 0;
    params.model = TARN_WATER_DISPERSIVE;
    params.right = TARN_WATER_EDGE_OPEN;
    params.wind_speed = 3;
    params.draw_distance = 50;
    tarn_water *water = tarn_water_create(visit->context, &params, NULL);
    if (!note(visit, water))
        return;
    tarn_water_bed bed = tarn_water_bed_defaults();
    bed.texture = visit->picture;
    bed.texture_size[0] = bed.texture_size[1] = WALK_SIDE;
    bed.range[0] = -0.3f;
    bed.range[1] = 0.05f;
    tarn_spring spring = tarn_spring_defaults();
    spring.dye = 1;
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.velocity = visit->picture;
    params.grid[0] = 24;
    CALL(visit, tarn_water_set_bed(water, &bed));
    CALL(visit, tarn_water_set_springs(water, &spring, 1));
    CALL(visit, tarn_water_step(water, &inputs, 0.02));
    CALL(visit, tarn_water_set_params(water, &params));
    CALL(visit, tarn_water_dig(water, NULL));
    CALL(visit, tarn_water_add_dye(water, NULL));
    CALL(visit, tarn_water_recenter(water, (const float[]){0.8f, 0, -0.4f}));
    walk_bodies(visit, water);
    CALL(visit, tarn_water_read(water, TARN_WATER_HEIGHT, visit->figures, 384));
    CALL(visit, tarn_water_read(water, TARN_WATER_DYE, visit->figures + 384, 1536));
    leave(visit);
    tarn_water_destroy(water);
}

static void walk_light(walk *visit)
{
    tarn_environment_params params = tarn_environment_defaults();
    params.resolution = 64;
    tarn_environment *environment = tarn_environment_create(visit->context, &params, NULL);
    if (!note(visit, environment))
        return;
    tarn_panorama panorama = tarn_panorama_defaults();
    panorama.texture = visit->picture;
    panorama.texture_size[0] = panorama.texture_size[1] = WALK_SIDE;
    params.resolution = 80;
    CALL(visit, tarn_environment_set_params(environment, &params));
    CALL(visit, tarn_environment_draw(environment, 0, &visit->view));
    memcpy(visit->figures, tarn_environment_get_daylight(environment).sky, sizeof(float[3]));
    CALL(visit, tarn_environment_set_panorama(environment, &panorama));
    CALL(visit, tarn_context_set_environment(visit->context, environment));
    CALL(visit, tarn_environment_draw(environment, 0.005f, &visit->view));
    memcpy(visit->figures + 3, tarn_environment_get_daylight(environment).sky, sizeof(float[3]));
    leave(visit);
    tarn_environment_destroy(environment);
}

static void walk_ink(walk *visit)
{
    tarn_ink *ink = tarn_ink_create(visit->context, NULL, NULL);
    if (!note(visit, ink))
        return;
    tarn_ink_params params = tarn_ink_defaults();
    tarn_ink_inputs inputs = tarn_ink_inputs_defaults();
    inputs.dye = inputs.background = visit->picture;
    CALL(visit, tarn_ink_draw(ink, &inputs, &visit->view));
    params.size[0] = 0.1f;
    params.fit = TARN_INK_CONTAIN;
    params.transparent = 1;
    CALL(visit, tarn_ink_set_params(ink, &params));
    CALL(visit, tarn_ink_draw(ink, &inputs, &visit->view));
    leave(visit);
    tarn_ink_destroy(ink);
}

static void walk_rain(walk *visit)
{
    tarn_rain_params params = tarn_rain_defaults();
    params.size[0] = params.size[1] = 0.02f;
    params.glass_grid[0] = params.glass_grid[1] = 16;
    params.intensity = 50;
    params.max_drops = 256;
    params.blur = 0;
    tarn_rain *rain = tarn_rain_create(visit->context, &params, NULL);
    if (!note(visit, rain))
        return;
    tarn_rain_inputs inputs = tarn_rain_inputs_defaults();
    inputs.background = visit->picture;
    params.size[0] = 0.03f;
    params.mist_time = 0.1f;
    CALL(visit, tarn_rain_set_params(rain, &params));
    CALL(visit, tarn_rain_set_tile(rain, TARN_RAIN_DROPLETS, visit->picture, WALK_SIDE, WALK_SIDE));
    tarn_rain_reset(rain);
    CALL(visit,
         tarn_rain_write(rain, TARN_RAIN_DROPS, (const float[]){0, 0.015f, 0.015f, 0.004f}, 4));
    CALL(visit, tarn_rain_wipe(rain, NULL));
    REVISIT(visit, rain, rain);
    CALL(visit, tarn_rain_step(rain, 0.15));
    CALL(visit, tarn_rain_interpolate(rain, 0.5));
    CALL(visit, tarn_rain_crossfade(rain, rain, 0.5));
    CALL(visit, tarn_rain_draw_glass(rain));
    CALL(visit, tarn_rain_draw(rain, &inputs, &visit->view));
    CALL(visit,
         tarn_rain_draw_window(rain, &inputs,
                               (const float[16]){9, 0, 0, 0, 0, 9, 0, 0, 0, 0, 9, 0, 0, 0, 0, 1},
                               &visit->view));
    CALL(visit, tarn_rain_read(rain, TARN_RAIN_GLASS, visit->figures, 1024));
    leave(visit);
    tarn_rain_destroy(rain);
}

static void walk_bottle(walk *visit)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.shape = TARN_VESSEL_BOX;
    params.radius = 0.001f;
    params.height = 1;
    tarn_bottle *bottle = tarn_bottle_create(visit->context, &params, NULL);
    if (!note(visit, bottle))
        return;
    tarn_bottle_inputs inputs = tarn_bottle_inputs_defaults();
    inputs.background = visit->picture;
    float place[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, -0.5f, 1};
    params.fizz = 1;
    CALL(visit, tarn_bottle_set_params(bottle, &params));
    CALL(visit, tarn_bottle_set_mesh(bottle, CORNERS, 4, FACES, 4));
    CALL(visit, tarn_bottle_set_foam_texture(bottle, visit->picture, WALK_SIDE, WALK_SIDE));
    tarn_bottle_reset(bottle);
    for (int i = 0; i < 4; i++) {
        place[12] += i % 2 ? 0.2f : -0.2f;
        CALL(visit, tarn_bottle_move(bottle, place));
        REVISIT(visit, bottle, bottle);
        CALL(visit, tarn_bottle_step(bottle, 0.1));
        CALL(visit, tarn_bottle_interpolate(bottle, 0.5));
    }
    CALL(visit, tarn_bottle_draw_shadow(bottle, &visit->view));
    CALL(visit, tarn_bottle_draw(bottle, &inputs, &visit->view));
    params.style = TARN_BOTTLE_TRACED;
    CALL(visit, tarn_bottle_set_params(bottle, &params));
    CALL(visit, tarn_bottle_set_mesh(bottle, NULL, 0, NULL, 0));
    CALL(visit, tarn_bottle_draw_caustics(bottle, &visit->view, 0));
    CALL(visit, tarn_bottle_draw(bottle, &inputs, &visit->view));
    CALL(visit, tarn_bottle_read(bottle, TARN_BOTTLE_PLANE, visit->figures, 4));
    leave(visit);
    tarn_bottle_destroy(bottle);
}

static void walk_spill(walk *visit)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.open = 1;
    tarn_bottle *bottle = tarn_bottle_create(visit->context, &params, NULL);
    if (!note(visit, bottle))
        return;
    tarn_spill *spill = tarn_spill_create(visit->context, NULL, NULL);
    if (note(visit, spill)) {
        const float on_its_side[16] = {0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0.8f, 0.2f, -0.5f, 1};
        tarn_bottle_inputs inputs = tarn_bottle_inputs_defaults();
        inputs.background = visit->picture;
        CALL(visit, tarn_bottle_move(bottle, on_its_side));
        for (int i = 0; i < 4; i++) {
            CALL(visit, tarn_bottle_step(bottle, 0.1));
            REVISIT(visit, spill, spill);
            CALL(visit, tarn_spill_step(spill, &bottle, 1, 0.1));
            CALL(visit, tarn_spill_interpolate(spill, 0.5));
        }
        CALL(visit, tarn_spill_draw_shadow(spill, &visit->view));
        CALL(visit, tarn_spill_draw(spill, TARN_SPILL_OUTSIDE, &inputs, &visit->view));
        CALL(visit, tarn_spill_draw(spill, TARN_SPILL_INSIDE, NULL, &visit->view));
        CALL(visit, tarn_bottle_read(bottle, TARN_BOTTLE_PLANE, visit->figures, 4));
        leave(visit);
    }
    tarn_spill_destroy(spill);
    tarn_bottle_destroy(bottle);
}

static void walk_sph(walk *visit)
{
    tarn_sph_params params = tarn_sph_defaults();
    params.spacing = 0.2f;
    params.max_particles = 64;
    tarn_sph *sph = tarn_sph_create(visit->context, &params, NULL);
    if (!note(visit, sph))
        return;
    tarn_sph_inputs inputs = tarn_sph_inputs_defaults();
    tarn_collider ball = tarn_collider_defaults();
    ball.density = 500;
    inputs.background = visit->picture;
    params.max_particles = 128;
    params.glass_thickness = 0.01f;
    tarn_sph_reset(sph);
    CALL(visit, tarn_sph_add_block(sph, NULL));
    CALL(visit, tarn_sph_set_params(sph, &params));
    CALL(visit, tarn_sph_teleport(
                    sph, (const float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.8f, 0, -0.7f, 1}));
    CALL(visit, tarn_sph_set_colliders(sph, &ball, 1));
    CALL(visit, tarn_sph_push(sph, NULL));
    CALL(visit, tarn_sph_write(sph, TARN_SPH_VELOCITY, (const float[54]){1, 2}, 54));
    CALL(visit, tarn_sph_sink(sph, NULL));
    for (int i = 0; i <= TARN_SPH_READBACK_LATENCY; i++) {
        REVISIT(visit, sph, sph);
        CALL(visit, tarn_sph_step(sph, 0.005));
        CALL(visit, tarn_sph_interpolate(sph, 0.5));
    }
    CALL(visit, tarn_sph_draw(sph, &inputs, &visit->view));
    CALL(visit, tarn_sph_read(sph, TARN_SPH_POSITION, visit->figures, 54));
    leave(visit);
    tarn_sph_destroy(sph);
}

const effect_walk EFFECTS[] = {
    {"fluid", walk_fluid}, {"passes", walk_passes}, {"water", walk_water},   {"river", walk_river},
    {"ink", walk_ink},     {"rain", walk_rain},     {"bottle", walk_bottle}, {"spill", walk_spill},
    {"light", walk_light}, {"sph", walk_sph}};

const int EFFECT_COUNT = COUNT_OF(EFFECTS);

walk *new_walk(tarn_context *context, const target *frame)
{
    walk *visit = scratch(1, sizeof *visit);
    visit->context = context;
    visit->view = view_of(frame);
    look_at(&visit->view, (vec3s){{1, 1.5f, 0.5f}}, (vec3s){{1, 0, -0.5f}}, 50);
    visit->picture = new_texture(grid_random(WALK_SIDE, WALK_SIDE, 4, 0.3f, 1, 0));
    return visit;
}
