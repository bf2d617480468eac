/* The state of a spill, shared by its files. */
#ifndef TARN_EFFECTS_BOTTLE_SPILL_STATE_H
#define TARN_EFFECTS_BOTTLE_SPILL_STATE_H

#include "effects/bottle/state.h"

#include <tarn/bottle_spill.h>

#define MAX_JETS 12 /* more bottles than this pour in drops */
#define JET_NODES 768
#define MAX_DROPS 1024 /* more are merged with the nearest */
#define MAX_PUDDLES 128
#define TENSION 7.2e-5f /* surface tension over density, m³/s², as water has it */
#define NO_VESSEL (-1)

/* Where a particle is in or just over a vessel, whose glass may stand between it and the eye. */
typedef struct enclosure {
    vec3s offset; /* from the vessel's axis */
    float reach;  /* of the glass from that axis; 0 in the open */
    float below;  /* the mouth */
} enclosure;

/* A drop, or a node of a jet. It has gone once its volume is 0. */
typedef struct particle {
    liquid_parcel body;
    float age;
    int vessel;      /* that it is falling in, or NO_VESSEL */
    bool is_sliding; /* down the outside of one */
    float clinging;  /* 1 on glass, where it lies flat; it fades in the air */
    float splashing; /* the chance that it throws a droplet as it lands */
    float clearance; /* over the liquid or the ground below it */
    enclosure around;

    /* Its section, or a drop's outline, swings about a circle: this is the logarithm of its
     * stretch along `stretched` at age 0. */
    vec3s stretched;
    float stretch;
} particle;

typedef struct jet_node {
    particle point;
    float break_age;
    float phase;      /* from 0 to 1 through the drop that it will be part of */
    bool starts_drop; /* it is the first of those nodes */
    bool follows;     /* the node before it, with no break in the flow */
    float label;      /* how far along the jet it is, in radii */
    float roughness;  /* of its surface, in radii */
    float radius;     /* as it left */
} jet_node;

/* A queue of nodes, from the oldest. */
typedef struct jet {
    jet_node nodes[JET_NODES];
    int first, count;
    int source; /* a bottle's index, or NO_VESSEL if it is free */
    bool is_attached;
    outlet before, latest; /* at the ends of the last step */
    float flow_before, flow;
    liquid material;
    double held; /* m³ at the lip, for the next node or drip */
    float clock; /* seconds since the last node */
    float idle;  /* and since it last flowed */
    float phase, drop_size, label;
} jet;

typedef struct puddle {
    vec3s centre;
    double volume;
    liquid material;
    float radius;
    float shape;        /* from 0 to 1: it chooses the outline */
    vec3s impact_point; /* where liquid last fell in */
    float rippling;     /* from 0 to 1 */
} puddle;

typedef struct spill_drawing {
    gpu_pool pool;
    gpu_field rings, puddles;
    gpu_program *tube, *tube_shadow, *puddle;
    struct ring *staged;
} spill_drawing;

struct tarn_spill {
    tarn_context *context;
    tarn_spill_params params;
    tarn_ground_function ground;
    void *ground_user;
    spill_drawing drawing;

    random_stream random;
    double time;
    draw_time shown;
    float ground_level; /* as it was last found */
    jet jets[MAX_JETS];
    particle drops[MAX_DROPS];
    int drop_count;
    puddle puddles[MAX_PUDDLES]; /* the widest first */
    int puddle_count;
    bool puddles_move;
    liquid_parcel landings[TARN_SPILL_MAX_LANDINGS];
    int landing_count;
    double landed;

    /* During a step. */
    tarn_bottle *const *bottles;
    int bottle_count;
};

static inline int jet_index(const jet *stream, int from_oldest)
{
    return (stream->first + from_oldest) % JET_NODES;
}

static inline float sphere_radius(float volume)
{
    return cbrtf(0.75f / (float)PI * volume);
}

/* For the shaders. The flat style has the colour of the liquid's own depth, however thin it is. */
static inline vec3s drawn_absorption(const liquid *material, bool is_flat)
{
    return is_flat ? glms_vec3_divs(material->absorption, material->inverse_depth)
                   : material->absorption;
}

/* From 1 for water to 0 for a liquid too viscous to ripple or splash. */
static inline float liquid_fluidity(const liquid *material)
{
    return 1 / (1 + tarn_liquid_viscosity(material) / 4e-5f);
}

#endif
