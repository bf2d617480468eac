/* The bottle's insides, shared by its files. */
#ifndef TARN_EFFECTS_BOTTLE_STATE_H
#define TARN_EFFECTS_BOTTLE_STATE_H

#include "core/random.h"
#include "effects/bottle/vessel.h"
#include "effects/fields.h"
#include "geometry/pose.h"

#define WAVE_SIDE 16
#define WAVE_STRIDE (WAVE_SIDE + 2)
#define WAVE_SPAN 2.1f /* half the wave grid's width, in the section's standard deviations */
#define FILM_SIDE 6
#define FILM_NODES (FILM_SIDE * FILM_SIDE * FILM_SIDE)
#define BUBBLE_PERIOD 64 /* cells after which the bubbles repeat */
#define BUBBLE_CELL 2.2f /* times the widest one */

/* How the vessel moves, in the world, smoothed. */
typedef struct bottle_motion {
    pose now, stepped;
    bool is_placed;
    bool has_jumped; /* since the last step */
    vec3s measured[2], velocity[2];
    vec3s acceleration, spin;
} bottle_motion;

/* The plane that fits the surface best. */
typedef struct bottle_slosh {
    vec3s up, turning; /* its normal in the world, and how fast that changes */
    vec3s across;      /* in it; this turns with the liquid */
    float swirl;       /* rad/s, about `up` */
    float weight;      /* the gravity that presses it flat; negative while it falls away */
    float side_force;  /* the rest of the gravity that it feels */

    /* In the vessel's frame, from its centre. */
    mat3s frame; /* across, up, and their product */
    float level;
    vec3s middle;
    bool is_stale; /* it must be cut again, though it has not turned */

    /* Of the section. Its two modes lie along `axis`, in the frame's x and z, and across that. */
    vec2s axis;
    float deviation[2], stiffness[2]; /* ω² over g */
    float room;                       /* the mean depth or the headroom, whichever is less */
    float damping;                    /* 1/s, of the amplitude */
} bottle_slosh;

/* Heights over that plane, in the section's standard deviations. The border repeats the edge. */
typedef struct bottle_waves {
    float height[WAVE_STRIDE * WAVE_STRIDE], rise[WAVE_STRIDE * WAVE_STRIDE];
    float liveliness; /* 0 once they are flat */
} bottle_waves;

typedef struct bottle_froth {
    float agitation, turmoil, foam, bubbles;
    double churned, risen[2]; /* clocks, in turns, for the noise and the two sizes of bubble */
    float film[FILM_NODES];   /* metres above the top of the wet wall */
} bottle_froth;

typedef struct bottle_programs {
    gpu_program *lining, *top, *side, *tint, *glass;
} bottle_programs;

struct tarn_bottle {
    tarn_context *context;
    tarn_bottle_params params;
    vessel vessel;
    bool has_mesh;
    gpu_pool pool;
    gpu_field wave_texels;
    pattern foam;
    bottle_programs programs;

    random_stream random;
    bottle_motion motion;
    bottle_slosh slosh;
    bottle_waves waves;
    bottle_froth froth;
};

/* slosh.c */
void tarn_slosh_settle(tarn_bottle *bottle);
void tarn_slosh_step(tarn_bottle *bottle, float dt);
void tarn_slosh_find_plane(tarn_bottle *bottle);

/* Of the slower mode under the set gravity, in rad/s. */
static inline float slosh_rate(const tarn_bottle *bottle)
{
    return sqrtf(bottle->slosh.stiffness[0] *
                 fmaxf(glms_vec3_norm(vector_load(bottle->params.gravity)), 0.1f));
}

/* From 1 for water to 0 for what is too thick to make a wave. */
static inline float runniness(const tarn_bottle *bottle)
{
    return 1 / (1 + square(3 * bottle->slosh.damping / slosh_rate(bottle)));
}

/* waves.c */
void tarn_waves_step(tarn_bottle *bottle, float dt);
void tarn_waves_describe(const tarn_bottle *bottle, float texels[WAVE_SIDE * WAVE_SIDE][4]);

/* froth.c */
void tarn_froth_step(tarn_bottle *bottle, float dt);
void tarn_film_dry(tarn_bottle *bottle);
void tarn_film_step(tarn_bottle *bottle, float dt);

#endif
