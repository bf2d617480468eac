/* The bottle's state, for the files that implement its public functions. */
#ifndef TARN_EFFECTS_BOTTLE_STATE_H
#define TARN_EFFECTS_BOTTLE_STATE_H

#include "core/clock.h"
#include "effects/bottle/pouring/outflow.h"
#include "effects/bottle/surface/film.h"
#include "effects/bottle/surface/foam.h"
#include "effects/bottle/surface/froth.h"
#include "effects/bottle/surface/waves.h"
#include "effects/bottle/vessel/glassware.h"
#include "effects/bottle/vessel/vessel.h"

typedef struct bottle_programs {
    gpu_program *film, *top, *side, *tint, *glass;
} bottle_programs;

/* Empty until the style is first `traced`. */
typedef struct bottle_tracer {
    gpu_pool pool;
    gpu_program *views[2]; /* without froth, and with it */
    gpu_program *silhouette, *trace_photons, *splat_photons;
    gpu_field photons;
    uint64_t photon_key; /* of the view that they were traced for while it slept; else 0 */
} bottle_tracer;

/* Where liquid falls in. */
typedef struct bottle_plunge {
    vec3s point;    /* in metres from the vessel's centre */
    float impulse;  /* volume times speed, since the last step */
    float strength; /* from 0 to 1 */
    double phase;   /* of its rings, in turns */
} bottle_plunge;

/* What moves, as it was before the last step: see interpolate.c. */
typedef struct bottle_history {
    pose place;
    bottle_slosh slosh;
    bottle_waves waves;
    bottle_froth froth;
    float front;
    double glug_phase, plunge_phase;
} bottle_history;

struct tarn_bottle {
    tarn_context *context;
    tarn_bottle_params host_params; /* as they were set */
    tarn_bottle_params params;      /* with the liquid that it holds now */
    double fill;                    /* over 1 while it brims over */
    bool needs_refit;               /* it has been filled since its plane was fitted */
    /* The built-in shape is kept under a mesh, so that the next bottle need not build it again. */
    vessel *built_in, *mesh;
    const vessel *vessel; /* the mesh if there is one */
    gpu_pool pool;
    gpu_field wave_texels;
    foam_texture *foam;
    bottle_programs programs;
    bottle_tracer tracer;
    glassware *glass; /* NULL unless it is traced */

    random_stream random;
    bottle_motion motion;
    bottle_slosh slosh;
    bottle_waves waves;
    bottle_froth froth;
    bottle_film film;
    bottle_neck neck;
    bottle_outflow outflow;
    bottle_plunge plunge;
    double calm_seconds; /* with no input, and all at rest */

    draw_time shown;
    bottle_history earlier;
};

static inline slosh_inputs slosh_inputs_of(const tarn_bottle *bottle)
{
    return (slosh_inputs){&bottle->params, &bottle->vessel->tree, &bottle->motion};
}

static inline bool is_traced(const tarn_bottle *bottle)
{
    return bottle->params.style == TARN_BOTTLE_TRACED && !bottle->mesh &&
           bottle->params.glass_thickness > 0;
}

static inline float base_thickness_of(const tarn_bottle *bottle)
{
    return is_traced(bottle) ? bottle->params.base_thickness : 0;
}

/* Of the hollow, in metres. */
static inline vec3s half_size_of(const tarn_bottle *bottle)
{
    return glms_vec3_scale(bottle->vessel->half_size, bottle->motion.scale);
}

static inline float bottle_capacity(const tarn_bottle *bottle)
{
    float scale = bottle->motion.scale;
    return bottle->vessel->tree.capacity * scale * scale * scale;
}

/* The glass that is drawn outside the vessel's own surfaces. */
static inline float bottle_shell(const tarn_bottle *bottle)
{
    return bottle->vessel->is_single_wall ? bottle->params.glass_thickness : 0;
}

/* The thickness of the lip. */
static inline float bottle_wall(const tarn_bottle *bottle)
{
    return bottle_shell(bottle) + bottle->motion.scale * bottle->vessel->mouth.wall;
}

/* From and to metres along the vessel's axes, from its centre. */
static inline vec3s bottle_to_world(const tarn_bottle *bottle, vec3s point)
{
    return pose_point(bottle->motion.now,
                      glms_vec3_muladds(bottle->vessel->centre, bottle->motion.scale, point));
}

static inline vec3s bottle_from_world(const tarn_bottle *bottle, vec3s point)
{
    pose now = bottle->motion.now;
    return glms_vec3_muladds(bottle->vessel->centre, -bottle->motion.scale,
                             pose_inverse_rotate(now, glms_vec3_sub(point, now.position)));
}

#endif
