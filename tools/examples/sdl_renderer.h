/* A stand-in for an engine: its own loader, off-screen framebuffers, a sky, terrain and a boat. */
#ifndef SDL_RENDERER_H
#define SDL_RENDERER_H

#include <GL/glcorearb.h>

#include <stdbool.h>

enum {
    TERRAIN_TEXELS = 128,
    TERRAIN_SIZE = 12 /* metres, about the origin; the shaders have these two too */
};

typedef struct frame {
    GLuint framebuffer, color, depth; /* half floats, in linear light */
} frame;

typedef struct renderer {
    int width, height;
    frame scene, copy;
    GLuint sky, heights; /* the terrain's, in metres, with row 0 toward z */
    GLuint terrain, boat, background, present;
} renderer;

/* Its light, in linear colours. */
extern const float SUN_DIRECTION[3], SUN_LIGHT[3], SKY_LIGHT[3];

float renderer_terrain_height(float x, float z);

/* `caustics_glsl` defines tarn_water_caustics, which the materials call. */
bool renderer_start(renderer *engine, const char *caustics_glsl);

/* Does nothing if that is its size already. */
void renderer_resize(renderer *engine, int width, int height);

/* Draws the opaque scene. */
void renderer_draw(const renderer *engine, const float view[16], const float projection[16],
                   const float boat_model[16], GLuint caustics);

/* Copies the scene's colour and depth, for what refracts it. */
void renderer_copy(const renderer *engine);

/* Tone-maps the scene into the window. */
void renderer_present(const renderer *engine);

#endif
