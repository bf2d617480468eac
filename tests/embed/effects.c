#include "embed/effects.h"

#define CALL(it, call) note(it, (call) == TARN_OK)

static bool note(walk *it, bool ok)
{
    it->failures += !ok;
    if (it->between_calls)
        it->between_calls();
    return ok;
}

static void leave(const walk *it)
{
    if (it->abandons)
        tarn_context_abandon(it->context);
}

static void walk_fluid(walk *it)
{
    tarn_fluid_params params = plain_fluid(12, 10);
    params.stir = 2;
    tarn_fluid *fluid = tarn_fluid_create(it->context, &params, NULL);
    if (!note(it, fluid))
        return;
    tarn_obstacle rock = tarn_obstacle_defaults();
    rock.position[0] = rock.position[1] = 0.5f;
    params.dye_grid[0] = params.dye_grid[1] = WALK_SIDE;
    CALL(it, tarn_fluid_set_params(fluid, &params));
    CALL(it, tarn_fluid_set_obstacles(fluid, &rock, 1));
    CALL(it, tarn_fluid_set_picture(fluid, it->picture, WALK_SIDE, WALK_SIDE));
    CALL(it, tarn_fluid_set_probes(fluid, (const float[]){0.2f, 0.3f}, 1));
    tarn_fluid_reset(fluid);
    CALL(it, tarn_fluid_set_force(fluid, it->picture, 1));
    CALL(it, tarn_fluid_read(fluid, TARN_FLUID_DYE, it->figures, 4096));
    CALL(it, tarn_fluid_write(fluid, TARN_FLUID_U, it->figures, 130));
    CALL(it, tarn_fluid_replace(fluid, TARN_FLUID_DYE, it->picture));
    for (int i = 0; i < 3; i++)
        CALL(it, tarn_fluid_step(fluid, 0.05));
    note(it, tarn_fluid_read_probes(fluid, it->figures + 4096, 1) == 1);
    CALL(it, tarn_fluid_read(fluid, TARN_FLUID_DYE, it->figures, 4096));
    leave(it);
    tarn_fluid_destroy(fluid);
}

static void walk_water(walk *it)
{
    tarn_water_params params = tarn_water_defaults();
    params.grid[0] = params.grid[1] = params.caustics_grid[0] = params.caustics_grid[1] = 16;
    params.rainfall = 30;
    tarn_water *water = tarn_water_create(it->context, &params, NULL);
    if (!note(it, water))
        return;
    tarn_obstacle rock = tarn_obstacle_defaults();
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.dye = inputs.velocity = inputs.reflection = inputs.refraction = it->picture;
    params.grid[0] = 24;
    CALL(it, tarn_water_set_params(water, &params));
    CALL(it, tarn_water_set_obstacles(water, &rock, 1));
    CALL(it, tarn_water_set_normal_map(water, it->picture, WALK_SIDE, WALK_SIDE));
    tarn_water_reset(water);
    CALL(it, tarn_water_write(water, TARN_WATER_FOAM, (const float[384]){0.5f, 1}, 384));
    CALL(it, tarn_water_step(water, &inputs, 0.1));
    CALL(it, tarn_water_draw_caustics(water, &inputs));
    CALL(it, tarn_water_draw(water, &inputs, &it->view));
    CALL(it, tarn_water_read(water, TARN_WATER_HEIGHT, it->figures, 384));
    CALL(it, tarn_water_read(water, TARN_WATER_CAUSTICS, it->figures + 384, 768));
    leave(it);
    tarn_water_destroy(water);
}

static void walk_ink(walk *it)
{
    tarn_ink *ink = tarn_ink_create(it->context, NULL, NULL);
    if (!note(it, ink))
        return;
    tarn_ink_params params = tarn_ink_defaults();
    tarn_ink_inputs inputs = tarn_ink_inputs_defaults();
    inputs.dye = inputs.background = it->picture;
    CALL(it, tarn_ink_draw(ink, &inputs, &it->view));
    params.size[0] = 0.1f;
    params.fit = TARN_INK_CONTAIN;
    params.transparent = 1;
    CALL(it, tarn_ink_set_params(ink, &params));
    CALL(it, tarn_ink_draw(ink, &inputs, &it->view));
    leave(it);
    tarn_ink_destroy(ink);
}

static void walk_rain(walk *it)
{
    tarn_rain_params params = tarn_rain_defaults();
    params.size[0] = params.size[1] = 0.02f;
    params.glass_grid[0] = params.glass_grid[1] = 16;
    params.intensity = 50;
    params.max_drops = 256;
    params.blur = 0;
    tarn_rain *rain = tarn_rain_create(it->context, &params, NULL);
    if (!note(it, rain))
        return;
    tarn_rain_inputs inputs = tarn_rain_inputs_defaults();
    inputs.background = it->picture;
    params.size[0] = 0.03f;
    params.mist_time = 0.1f;
    CALL(it, tarn_rain_set_params(rain, &params));
    CALL(it, tarn_rain_set_tile(rain, TARN_RAIN_DROPLETS, it->picture, WALK_SIDE, WALK_SIDE));
    tarn_rain_reset(rain);
    CALL(it, tarn_rain_write(rain, TARN_RAIN_DROPS, (const float[]){0, 0.015f, 0.015f, 0.004f}, 4));
    CALL(it, tarn_rain_wipe(rain, NULL));
    CALL(it, tarn_rain_step(rain, 0.15));
    CALL(it, tarn_rain_draw_glass(rain));
    CALL(it, tarn_rain_draw(rain, &inputs, &it->view));
    CALL(it, tarn_rain_read(rain, TARN_RAIN_GLASS, it->figures, 1024));
    leave(it);
    tarn_rain_destroy(rain);
}

static void walk_bottle(walk *it)
{
    static const float CORNERS[] = {0,    0.8f,  0,    -0.6f, -0.3f, 0.5f,
                                    0.6f, -0.3f, 0.5f, 0,     -0.3f, -0.7f};
    static const uint32_t FACES[] = {0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2};
    tarn_bottle_params params = tarn_bottle_defaults();
    params.shape = TARN_VESSEL_BOX;
    params.radius = 0.001f;
    params.height = 1;
    tarn_bottle *bottle = tarn_bottle_create(it->context, &params, NULL);
    if (!note(it, bottle))
        return;
    tarn_bottle_inputs inputs = tarn_bottle_inputs_defaults();
    inputs.background = it->picture;
    float place[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, -0.5f, 1};
    params.fizz = 1;
    CALL(it, tarn_bottle_set_params(bottle, &params));
    CALL(it, tarn_bottle_set_mesh(bottle, CORNERS, 4, FACES, 4));
    CALL(it, tarn_bottle_set_foam_texture(bottle, it->picture, WALK_SIDE, WALK_SIDE));
    tarn_bottle_reset(bottle);
    for (int i = 0; i < 4; i++) {
        place[12] += i % 2 ? 0.2f : -0.2f;
        CALL(it, tarn_bottle_move(bottle, place));
        CALL(it, tarn_bottle_step(bottle, 0.1));
    }
    CALL(it, tarn_bottle_draw_shadow(bottle, &it->view));
    CALL(it, tarn_bottle_draw(bottle, &inputs, &it->view));
    CALL(it, tarn_bottle_read(bottle, TARN_BOTTLE_PLANE, it->figures, 4));
    leave(it);
    tarn_bottle_destroy(bottle);
}

static void walk_sph(walk *it)
{
    tarn_sph_params params = tarn_sph_defaults();
    params.spacing = 0.2f;
    params.max_particles = 64;
    tarn_sph *sph = tarn_sph_create(it->context, &params, NULL);
    if (!note(it, sph))
        return;
    tarn_sph_inputs inputs = tarn_sph_inputs_defaults();
    tarn_collider ball = tarn_collider_defaults();
    inputs.background = it->picture;
    params.max_particles = 128;
    tarn_sph_reset(sph);
    CALL(it, tarn_sph_add_block(sph, NULL));
    CALL(it, tarn_sph_set_params(sph, &params));
    CALL(it, tarn_sph_teleport(
                 sph, (const float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.8f, 0, -0.7f, 1}));
    CALL(it, tarn_sph_set_colliders(sph, &ball, 1));
    CALL(it, tarn_sph_push(sph, NULL));
    CALL(it, tarn_sph_write(sph, TARN_SPH_VELOCITY, (const float[54]){1, 2}, 54));
    CALL(it, tarn_sph_step(sph, 0.015));
    CALL(it, tarn_sph_draw(sph, &inputs, &it->view));
    CALL(it, tarn_sph_read(sph, TARN_SPH_POSITION, it->figures, 54));
    leave(it);
    tarn_sph_destroy(sph);
}

const effect_walk EFFECTS[] = {{"fluid", walk_fluid}, {"water", walk_water},   {"ink", walk_ink},
                               {"rain", walk_rain},   {"bottle", walk_bottle}, {"sph", walk_sph}};

int effect_count(void)
{
    return COUNT_OF(EFFECTS) - (fixture.version < (fixture.request.es ? 31 : 43));
}

walk *new_walk(tarn_context *context, const target *frame)
{
    walk *it = scratch(1, sizeof *it);
    it->context = context;
    it->view = view_of(frame);
    look_at(&it->view, (vec3s){{1, 1.5f, 0.5f}}, (vec3s){{1, 0, -0.5f}}, 50);
    it->picture = new_texture(grid_random(WALK_SIDE, WALK_SIDE, 4, 0.3f, 1, 0));
    return it;
}
