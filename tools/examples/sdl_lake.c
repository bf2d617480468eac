/* A small game, in which Tarn works from what the engine already has: a height map, scene colour
 * and depth, a cube map, a sun, and a boat with physics of its own.
 *
 * The arrow keys steer, space pours, a click throws a stone, F5 saves and F9 loads. */
#include "sdl_boat.h"
#include "sdl_bottle.h"
#include "sdl_renderer.h"

#include <tarn/light.h>
#include <tarn/water_bodies.h>

#include <SDL.h>
#include <cglm/cglm.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TILT_SECONDS 1.2

/* All that changes, outside Tarn's effects. */
typedef struct play_state {
    tarn_clock clock;
    boat skiff;
    float tilt;
    bool is_played; /* until a key is held, the boat circles and the bottle pours */
} play_state;

/* One block, as it would go into a file: the three effects' states follow each other. */
typedef struct saved_game {
    play_state then;
    size_t lake_size, bottle_size, spill_size;
    char states[];
} saved_game;

typedef struct game {
    renderer engine;
    tarn_context *tarn;
    tarn_water *lake;
    tarn_bottle *bottle;
    tarn_spill *spill;
    play_state now;
    saved_game *saved;
    bool has_failed;
} game;

/* Every failed call comes here, so none needs a check of its own. */
static void report(void *user, const char *text)
{
    fprintf(stderr, "%s\n", text);
    ((game *)user)->has_failed = true;
}

static tarn_gl_function get_proc(void *user, const char *name)
{
    (void)user;
    tarn_gl_function function;
    *(void **)&function = SDL_GL_GetProcAddress(name);
    return function;
}

/* The bed is the engine's own height map, and the hull its own model. */
static tarn_water *create_lake(tarn_context *tarn, const renderer *engine)
{
    tarn_water_params params = tarn_water_defaults();
    params.model = TARN_WATER_DISPERSIVE;
    params.size[0] = params.size[1] = TERRAIN_SIZE;
    params.origin[0] = -TERRAIN_SIZE / 2.0f;
    params.origin[2] = TERRAIN_SIZE / 2.0f;
    params.grid[0] = params.grid[1] = 192;
    params.caustics_grid[0] = params.caustics_grid[1] = 384;
    params.absorption[0] = 1.6f;
    params.absorption[1] = 0.3f;
    params.wave_damping = 0.15f;
    params.bump_strength = 0;
    params.wind_speed = 1.5f;
    tarn_water *lake = tarn_water_create(tarn, &params, NULL);
    if (!lake)
        return NULL;

    tarn_water_bed bed = tarn_water_bed_defaults();
    bed.texture = engine->heights;
    bed.texture_size[0] = bed.texture_size[1] = TERRAIN_TEXELS;
    tarn_water_set_bed(lake, &bed);
    tarn_water_set_mesh(lake, 0, BOAT_POSITIONS[0], BOAT_VERTICES, BOAT_INDICES[0], BOAT_TRIANGLES);
    return lake;
}

/* With no density, the hull is the engine's to move: Tarn makes its wake and keeps it dry. */
static void place_hull(tarn_water *lake, const boat *skiff)
{
    mat4 model;
    tarn_body hull = tarn_body_defaults();
    hull.shape = TARN_BODY_MESH;
    hull.density = 0;
    hull.drag[0] = 0.4f;
    hull.drag[2] = 2;
    boat_matrix(skiff, model);
    memcpy(hull.transform, model, sizeof hull.transform);
    memcpy(hull.velocity, skiff->velocity, sizeof hull.velocity);
    memcpy(hull.angular_velocity, skiff->spin, sizeof hull.angular_velocity);
    tarn_water_set_body(lake, 0, &hull);
}

static void start(game *all)
{
    tarn_error error;
    all->tarn = tarn_context_create(get_proc, NULL, NULL, &error);
    if (!all->tarn) {
        report(all, error.text);
        return;
    }
    tarn_context_set_log(all->tarn, report, all);

    tarn_daylight light;
    memcpy(light.sun_direction, SUN_DIRECTION, sizeof light.sun_direction);
    memcpy(light.sun, SUN_LIGHT, sizeof light.sun);
    memcpy(light.sky, SKY_LIGHT, sizeof light.sky);
    tarn_context_set_daylight(all->tarn, &light);

    all->lake = create_lake(all->tarn, &all->engine);
    all->bottle = bottle_create(all->tarn);
    all->spill = spill_create(all->tarn);
    all->now = (play_state){
        .clock = tarn_clock_make(1.0 / 60),
        .skiff = {.position = {-1.5f, 0.03f, 1.2f}, .orientation = GLM_QUAT_IDENTITY_INIT}};
    if (all->lake)
        place_hull(all->lake, &all->now.skiff);
}

static void stop(game *all)
{
    free(all->saved);
    tarn_spill_destroy(all->spill);
    tarn_bottle_destroy(all->bottle);
    tarn_water_destroy(all->lake);
    tarn_context_destroy(all->tarn);
}

/* The load is stiff, so the boat takes shorter steps than the water. */
static void step_boat(tarn_water *lake, boat *skiff, float motor, float rudder, double dt)
{
    enum {
        SUBSTEPS = 4
    };
    for (int i = 0; i < SUBSTEPS; i++) {
        tarn_body_load load;
        tarn_water_get_load(lake, 0, &load);
        boat_step(skiff, load.force, load.torque, motor, rudder, (float)dt / SUBSTEPS);
        place_hull(lake, skiff);
    }
}

static void advance(game *all, const tarn_view *view, double elapsed)
{
    play_state *now = &all->now;
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    float motor = (float)(keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN]);
    float rudder = (float)(keys[SDL_SCANCODE_LEFT] - keys[SDL_SCANCODE_RIGHT]);
    now->is_played |= motor != 0 || rudder != 0 || keys[SDL_SCANCODE_SPACE];
    bool pours = keys[SDL_SCANCODE_SPACE] || !now->is_played;

    now->tilt = glm_clamp_zo(now->tilt + (float)((pours ? elapsed : -elapsed) / TILT_SECONDS));
    bottle_hold(all->bottle, view->view, now->tilt, elapsed);
    for (int due = tarn_clock_advance(&now->clock, elapsed); due > 0; due--) {
        step_boat(all->lake, &now->skiff, now->is_played ? motor : 0.6f,
                  now->is_played ? rudder : 0.8f, now->clock.step);
        bottle_step(all->bottle, all->spill, all->lake, now->clock.step);
        tarn_water_step(all->lake, NULL, now->clock.step);
    }
}

/* The player stands at the water's edge. */
static tarn_view aim(const renderer *engine)
{
    mat4 view_matrix;
    mat4 projection;
    glm_lookat((vec3){0, 0.8f, 4.2f}, (vec3){0, -1, 0}, GLM_YUP, view_matrix);
    glm_perspective(1.05f, (float)engine->width / (float)engine->height, 0.1f, 50, projection);

    tarn_view view = tarn_view_defaults();
    view.framebuffer = engine->scene.framebuffer;
    view.viewport[2] = engine->width;
    view.viewport[3] = engine->height;
    view.encoding = TARN_ENCODING_LINEAR;
    view.tone_map = 0;
    memcpy(view.view, view_matrix, sizeof view.view);
    memcpy(view.projection, projection, sizeof view.projection);
    return view;
}

static void draw(const game *all, const tarn_view *view)
{
    /* Everything at one moment within the last step. */
    double fraction = tarn_clock_fraction(&all->now.clock);
    tarn_body hull = tarn_body_defaults();
    tarn_water_interpolate(all->lake, fraction);
    tarn_bottle_interpolate(all->bottle, fraction);
    tarn_spill_interpolate(all->spill, fraction);
    tarn_water_get_body(all->lake, 0, &hull);
    tarn_body_extrapolate(&hull, (fraction - 1) * all->now.clock.step);

    const renderer *engine = &all->engine;
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.refraction = engine->copy.color;
    inputs.refraction_depth = engine->copy.depth;
    inputs.environment = engine->sky;

    tarn_water_draw_caustics(all->lake, &inputs);
    renderer_draw(engine, view->view, view->projection, hull.transform,
                  tarn_water_texture(all->lake, TARN_WATER_CAUSTICS));
    renderer_copy(engine);
    tarn_water_draw(all->lake, &inputs, view);
    tarn_water_draw_spray(all->lake, view);
    renderer_copy(engine);
    bottle_draw(all->bottle, all->spill, engine->copy.color, view);
    renderer_present(engine);
}

static void save(game *all)
{
    size_t lake = tarn_water_save(all->lake, NULL, 0);
    size_t bottle = tarn_bottle_save(all->bottle, NULL, 0);
    size_t spill = tarn_spill_save(all->spill, NULL, 0);
    saved_game *saved = realloc(all->saved, sizeof *saved + lake + bottle + spill);
    if (!saved)
        return;
    all->saved = saved;
    saved->then = all->now;
    saved->lake_size = tarn_water_save(all->lake, saved->states, lake);
    saved->bottle_size = tarn_bottle_save(all->bottle, saved->states + lake, bottle);
    saved->spill_size = tarn_spill_save(all->spill, saved->states + lake + bottle, spill);
}

static void load(game *all, const saved_game *saved)
{
    const char *bottle = saved->states + saved->lake_size;
    all->now = saved->then;
    tarn_water_restore(all->lake, saved->states, saved->lake_size);
    tarn_bottle_restore(all->bottle, bottle, saved->bottle_size);
    tarn_spill_restore(all->spill, bottle + saved->bottle_size, saved->spill_size);
}

static void throw_stone(tarn_water *lake, const tarn_view *view, const SDL_MouseButtonEvent *click)
{
    const float screen[2] = {(float)click->x / (float)view->viewport[2],
                             1 - (float)click->y / (float)view->viewport[3]};
    tarn_drop drop = tarn_drop_defaults();
    drop.radius = 0.15f;
    drop.depth = 0.1f;
    if (tarn_water_pick(lake, view, screen, drop.position))
        tarn_water_drop(lake, &drop);
}

/* Returns false when it is time to stop. */
static bool handle_events(game *all, const tarn_view *view)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE)
            return false;
        if (key == SDLK_F5)
            save(all);
        else if (key == SDLK_F9 && all->saved)
            load(all, all->saved);
        else if (event.type == SDL_MOUSEBUTTONDOWN)
            throw_stone(all->lake, view, &event.button);
    }
    return true;
}

int main(void)
{
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window =
        SDL_CreateWindow("Lake", 0, 0, 800, 450, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    game all = {0};
    if (!window || !SDL_GL_CreateContext(window) ||
        !renderer_start(&all.engine, tarn_water_glsl())) {
        fprintf(stderr, "no GL 3.3 window: %s\n", SDL_GetError());
        return 1;
    }

    start(&all);
    Uint64 before = SDL_GetTicks64();
    for (bool running = true; running && !all.has_failed;) {
        int width = 0;
        int height = 0;
        SDL_GL_GetDrawableSize(window, &width, &height);
        renderer_resize(&all.engine, width, height);
        tarn_view view = aim(&all.engine);

        /* After a slow frame the whole game slows down, as the clock would. */
        Uint64 ticks = SDL_GetTicks64();
        advance(&all, &view, fmin((double)(ticks - before) / 1000, 0.05));
        before = ticks;

        draw(&all, &view);
        SDL_GL_SwapWindow(window);
        running = handle_events(&all, &view);
    }
    stop(&all);
    SDL_Quit();
    return all.has_failed;
}
