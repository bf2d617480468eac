/* A lake in an engine's own scene, from what it already has: a height map, scene colour and depth,
 * a cube map, and a boat with physics of its own. The arrow keys steer. */
#include "sdl_boat.h"
#include "sdl_renderer.h"

#include <tarn/water_bodies.h>

#include <SDL.h>
#include <cglm/cglm.h>

#include <stdio.h>
#include <string.h>

static tarn_gl_function get_proc(void *user, const char *name)
{
    (void)user;
    tarn_gl_function function;
    *(void **)&function = SDL_GL_GetProcAddress(name);
    return function;
}

/* The bed is the engine's own height map, and the hull its own model. */
static tarn_water *create_lake(tarn_context *tarn, const renderer *engine, tarn_error *error)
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
    tarn_water *lake = tarn_water_create(tarn, &params, error);

    tarn_water_bed bed = tarn_water_bed_defaults();
    bed.texture = engine->heights;
    bed.texture_size[0] = bed.texture_size[1] = TERRAIN_TEXELS;
    if (!lake || (!tarn_water_set_bed(lake, &bed) &&
                  !tarn_water_set_mesh(lake, 0, BOAT_POSITIONS[0], BOAT_VERTICES, BOAT_INDICES[0],
                                       BOAT_TRIANGLES)))
        return lake;
    *error = *tarn_context_error(tarn);
    tarn_water_destroy(lake);
    return NULL;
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
    memcpy(hull.spin, skiff->spin, sizeof hull.spin);
    tarn_water_set_body(lake, 0, &hull);
}

/* It circles until an arrow key is pressed. The load is stiff, so the boat takes shorter steps. */
static void step(tarn_water *lake, boat *skiff, double dt)
{
    enum {
        SUBSTEPS = 4
    };
    static bool is_steered;
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    float motor = (float)(keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN]);
    float rudder = (float)(keys[SDL_SCANCODE_LEFT] - keys[SDL_SCANCODE_RIGHT]);
    is_steered |= motor != 0 || rudder != 0;
    for (int i = 0; i < SUBSTEPS; i++) {
        tarn_body_load load;
        tarn_water_get_load(lake, 0, &load);
        boat_step(skiff, load.force, load.torque, is_steered ? motor : 0.6f,
                  is_steered ? rudder : 0.8f, (float)dt / SUBSTEPS);
        place_hull(lake, skiff);
    }
    tarn_water_step(lake, NULL, dt);
}

static tarn_view aim(const renderer *engine, float angle)
{
    mat4 view_matrix;
    mat4 projection;
    glm_lookat((vec3){8.5f * sinf(angle), 3.8f, 8.5f * cosf(angle)}, (vec3){0, -0.6f, 0}, GLM_YUP,
               view_matrix);
    glm_perspective(0.7f, (float)WIDTH / HEIGHT, 0.2f, 50, projection);

    tarn_view view = tarn_view_defaults();
    view.framebuffer = engine->scene.framebuffer;
    view.viewport[2] = WIDTH;
    view.viewport[3] = HEIGHT;
    view.encoding = TARN_ENCODING_LINEAR;
    view.tone_map = 0;
    memcpy(view.view, view_matrix, sizeof view.view);
    memcpy(view.projection, projection, sizeof view.projection);
    return view;
}

static tarn_status draw(const renderer *engine, tarn_water *lake, const tarn_clock *clock,
                        const tarn_view *view)
{
    /* The water and the boat, at one moment within the last step. */
    double fraction = tarn_clock_fraction(clock);
    tarn_body hull = tarn_body_defaults();
    tarn_water_interpolate(lake, fraction);
    tarn_water_get_body(lake, 0, &hull);
    tarn_body_extrapolate(&hull, (fraction - 1) * clock->step);

    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.refraction = engine->copy.color;
    inputs.refraction_depth = engine->copy.depth;
    inputs.environment = engine->sky;

    tarn_water_draw_caustics(lake, &inputs);
    renderer_draw(engine, view->view, view->projection, hull.transform,
                  tarn_water_texture(lake, TARN_WATER_CAUSTICS));
    tarn_status status = tarn_water_draw(lake, &inputs, view);
    tarn_water_draw_spray(lake, view);
    renderer_present(engine);
    return status;
}

/* A click drops a stone in. Returns false when it is time to stop. */
static bool handle_events(tarn_water *lake, const tarn_view *view)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
        tarn_drop drop = tarn_drop_defaults();
        drop.radius = 0.15f;
        drop.depth = 0.1f;
        if (event.type == SDL_MOUSEBUTTONDOWN &&
            tarn_water_pick(
                lake, view,
                (float[]){(float)event.button.x / WIDTH, 1 - (float)event.button.y / HEIGHT},
                drop.position))
            tarn_water_drop(lake, &drop);
    }
    return true;
}

int main(void)
{
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window = SDL_CreateWindow("Lake", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    renderer engine;
    if (!window || !SDL_GL_CreateContext(window) || !renderer_start(&engine, tarn_water_glsl())) {
        fprintf(stderr, "no GL 3.3 window: %s\n", SDL_GetError());
        return 1;
    }

    tarn_error error;
    tarn_context *tarn = tarn_context_create(get_proc, NULL, NULL, &error);
    tarn_water *lake = tarn ? create_lake(tarn, &engine, &error) : NULL;
    boat skiff = {.position = {0, 0.03f, 2.2f}, .orientation = GLM_QUAT_IDENTITY_INIT};
    if (lake)
        place_hull(lake, &skiff);
    tarn_clock clock = tarn_clock_make(1.0 / 60);
    Uint64 before = SDL_GetTicks64();
    bool failed = !lake;
    for (bool running = lake; running && !failed;) {
        Uint64 now = SDL_GetTicks64();
        for (int due = tarn_clock_advance(&clock, (double)(now - before) / 1000); due > 0; due--)
            step(lake, &skiff, clock.step);
        before = now;

        tarn_view view = aim(
            &engine, 0.4f + 0.002f * (float)((double)clock.steps + tarn_clock_fraction(&clock)));
        failed = draw(&engine, lake, &clock, &view) != TARN_OK;
        SDL_GL_SwapWindow(window);
        running = handle_events(lake, &view);
    }
    if (failed)
        fprintf(stderr, "%s\n", lake ? tarn_context_error(tarn)->text : error.text);

    tarn_water_destroy(lake);
    tarn_context_destroy(tarn);
    SDL_Quit();
    return failed;
}
