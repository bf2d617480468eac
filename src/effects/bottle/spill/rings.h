/* The surface of what falls, as one tube through a list of elliptical rings. */
#ifndef TARN_EFFECTS_BOTTLE_SPILL_RINGS_H
#define TARN_EFFECTS_BOTTLE_SPILL_RINGS_H

#include "effects/bottle/spill/state.h"

#define RINGS_PER_ROW 64
#define MAX_RINGS (RINGS_PER_ROW * 192)

/* As bottle/spill/tube.vert reads it. */
typedef struct ring {
    vec3s centre;
    float lift; /* toward the eye, past a vessel's glass; 0 in the open */
    vec3s major;
    float label;
    vec3s minor;
    float roughness;
    vec3s absorption;
    float turbidity;
    float glow;
    float
        links; /* to its neighbours on its own surface: 1 for the one before, plus 2 for the next */
    float cover;       /* it fades where it joins other liquid */
    float drop_radius; /* 0 on a jet */
} ring;

/* Returns how many. `eye` is as tarn_view_eye gives it. */
int tarn_list_rings(const tarn_spill *spill, vec4s eye, ring rings[MAX_RINGS]);

#endif
