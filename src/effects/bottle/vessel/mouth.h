/* A vessel as pouring sees it: a stack of convex sections along the axis of its mouth. All is
 * relative to the hollow's centre, at a scale of 1. */
#ifndef TARN_EFFECTS_BOTTLE_VESSEL_MOUTH_H
#define TARN_EFFECTS_BOTTLE_VESSEL_MOUTH_H

#include "geometry/mesh/hollow.h"

#define SECTION_SIDES 32
#define SECTION_COUNT 40

/* Each section is its support function: how far it reaches in each of SECTION_SIDES directions. */
typedef struct section_stack {
    float low, high; /* along the axis */
    float reach[SECTION_COUNT][SECTION_SIDES];
} section_stack;

typedef struct vessel_mouth {
    vec3s axis;                 /* out of the mouth */
    vec3s sides[SECTION_SIDES]; /* the directions across it */
    section_stack inside, outside;

    vec3s rim[SECTION_SIDES], centre;
    float height; /* of the rim, along the axis */
    float area, radius;
    float wall;   /* the thickness of a model's glass at the rim */
    float throat; /* where its neck begins, along the axis; `height` if it has none */
} vessel_mouth;

/* The rim is the hollow's section at `section_height`, raised to `height`, both in the model's
 * frame. With NAN it is where the model is open, or else at its top. */
void tarn_mouth_find(vessel_mouth *mouth, const hollow *found, vec3s centre, float section_height,
                     float height);

/* How far a point is inside a stack's wall, across the axis: negative outside. Above and below the
 * stack, its end sections go on. `outward` gets that wall's direction. */
float tarn_stack_depth(const vessel_mouth *mouth, const section_stack *stack, vec3s point,
                       vec3s *outward);

/* The highest place along `up` that liquid must cross from the lowest part of the hollow to the
 * rim. Returns false if that is the rim itself. Else `sill` gets its height along the axis, and
 * along `up`. */
bool tarn_mouth_sill(const vessel_mouth *mouth, vec3s up, vec2s *sill);

#endif
