/* A stand-in for an engine: its own loader, off-screen framebuffers, a sky, terrain and a boat. */
#ifndef SDL_RENDERER_H
#define SDL_RENDERER_H

#include <GL/glcorearb.h>

#include <stdbool.h>

enum {
    WIDTH = 800,
    HEIGHT = 450,
    TERRAIN_TEXELS = 128,
    TERRAIN_SIZE = 12 /* metres, about the origin; the shaders have these two too */
};

typedef struct frame {
    GLuint framebuffer, color, depth; /* half floats, in linear light */
} frame;

typedef struct renderer {
    frame scene, copy;
    GLuint sky, heights; /* the terrain's, in metres, with row 0 toward z */
    GLuint terrain, boat, background, present;
} renderer;

float renderer_terrain_height(float x, float z);

/* `caustics_glsl` defines tarn_water_caustics, which the materials call. */
bool renderer_start(renderer *engine, const char *caustics_glsl);

/* Draws the opaque scene, and copies its colour and depth for what refracts it. */
void renderer_draw(const renderer *engine, const float view[16], const float projection[16],
                   const float boat_model[16], GLuint caustics);

/* Tone-maps the scene into the window. */
void renderer_present(const renderer *engine);

#endif
