/* Water in an engine's own scene, from what it already has: scene colour, depth and a cube map. */
#include "sdl_renderer.h"

#include <tarn/water.h>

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

static tarn_water *create_lake(tarn_context *tarn, tarn_error *error)
{
    tarn_water_params params = tarn_water_defaults();
    params.size[0] = params.size[1] = 4;
    params.origin[0] = -2;
    params.origin[2] = 2;
    params.depth = 0.5f;
    params.grid[0] = params.grid[1] = 384;
    params.caustics_grid[0] = params.caustics_grid[1] = 512;
    params.absorption[0] = 1.6f;
    params.absorption[1] = 0.3f;
    params.rainfall = 1;
    return tarn_water_create(tarn, &params, error);
}

static tarn_view aim(const renderer *engine, float angle)
{
    mat4 view_matrix;
    mat4 projection;
    glm_lookat((vec3){4.4f * sinf(angle), 1.9f, 4.4f * cosf(angle)}, (vec3){0, -0.2f, 0}, GLM_YUP,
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

static tarn_status draw(const renderer *engine, tarn_water *lake, const tarn_view *view)
{
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.refraction = engine->copy.color;
    inputs.refraction_depth = engine->copy.depth;
    inputs.environment = engine->sky;

    tarn_water_draw_caustics(lake, &inputs);
    renderer_draw(engine, view->view, view->projection,
                  tarn_water_texture(lake, TARN_WATER_CAUSTICS));
    tarn_status status = tarn_water_draw(lake, &inputs, view);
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
        drop.radius = 0.06f;
        drop.depth = 0.03f;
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
    tarn_water *lake = tarn ? create_lake(tarn, &error) : NULL;
    tarn_clock clock = tarn_clock_make(1.0 / 60);
    Uint64 before = SDL_GetTicks64();
    bool failed = !lake;
    for (bool running = lake; running && !failed;) {
        Uint64 now = SDL_GetTicks64();
        for (int due = tarn_clock_advance(&clock, (double)(now - before) / 1000); due > 0; due--)
            tarn_water_step(lake, NULL, clock.step);
        before = now;

        tarn_view view = aim(&engine, 0.4f + 0.002f * (float)clock.steps);
        failed = draw(&engine, lake, &view) != TARN_OK;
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
