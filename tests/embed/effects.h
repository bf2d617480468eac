/* Every effect, put through all its calls. An effect that is added to the list gets the tests of
 * host state, threads, leaks and lost contexts. */
#ifndef TARN_TESTS_EFFECTS_H
#define TARN_TESTS_EFFECTS_H

#include "support/target.h"

#define WALK_SIDE 32
#define WALK_FIGURES 8192

/* What a host lends an effect, and what it gets back. */
typedef struct walk {
    tarn_context *context;
    tarn_view view;
    GLuint picture;              /* RGBA, WALK_SIDE square */
    bool abandons;               /* abandons the context just before the destroy */
    void (*between_calls)(void); /* may be NULL */
    float figures[WALK_FIGURES];
    int failures;
} walk;

typedef struct effect_walk {
    const char *name;
    /* Creates, resizes, steps, draws, reads and destroys. It counts failures, and asserts nothing.
     */
    void (*run)(walk *visit);
} effect_walk;

extern const effect_walk EFFECTS[];
extern const int EFFECT_COUNT;

/* Makes the picture in the current GL context, to which `frame` must belong too. */
walk *new_walk(tarn_context *context, const target *frame);

#endif
