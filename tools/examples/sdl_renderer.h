/* A stand-in for an engine: its own loader, off-screen framebuffers, a sky cube map and some boxes.
 */
#ifndef SDL_RENDERER_H
#define SDL_RENDERER_H

#include <GL/glcorearb.h>

#include <stdbool.h>

enum {
    WIDTH = 800,
    HEIGHT = 450
};

typedef struct frame {
    GLuint framebuffer, color, depth; /* half floats, in linear light */
} frame;

typedef struct renderer {
    frame scene, copy;
    GLuint sky, boxes, background, present;
} renderer;

/* `caustics_glsl` defines tarn_water_caustics, which the boxes' material calls. */
bool renderer_start(renderer *engine, const char *caustics_glsl);

/* Draws the opaque scene, and copies its colour and depth for what refracts it. */
void renderer_draw(const renderer *engine, const float view[16], const float projection[16],
                   GLuint caustics);

/* Tone-maps the scene into the window. */
void renderer_present(const renderer *engine);

#endif
