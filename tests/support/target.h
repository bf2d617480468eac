/* What a host has, made with plain GL: framebuffers, programs, cameras. */
#ifndef TARN_TESTS_TARGET_H
#define TARN_TESTS_TARGET_H

#include "geometry/matrix.h"
#include "support/fixture.h"

typedef struct target {
    GLuint framebuffer, color, depth;
    GLenum format;
    int width, height, samples;
} target;

/* Cleared to zeros, and a depth of 1. With samples, colour and depth are renderbuffers. */
target *new_target(int width, int height, GLenum format, int samples);
void clear_target(const target *frame, const float color[4], float depth);

/* From 0 to 1, as stored: sRGB is not decoded. */
grid read_target(const target *frame);

/* All of the target, in linear light with no tone map, and identity matrices. */
tarn_view view_of(const target *frame);
void look_at(tarn_view *view, vec3s eye, vec3s point, float field_of_view_degrees);

/* Fills the target with a fragment shader, which has `uv` and `color` and no version line. Its
 * samplers `first` and `second` get the two textures. It writes depth if it sets gl_FragDepth. */
void host_pass(const target *frame, const char *library, const char *body, GLuint first,
               GLuint second);
GLuint host_program(const char *library, const char *body);

/* Water that only passes and reflects light: no bumps, ripples, fog, rim, specular or colour. */
tarn_water_params bare_water(void);

#endif
