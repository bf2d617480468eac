/* The bottle's state, for the files that implement its public functions. */
#ifndef TARN_EFFECTS_BOTTLE_STATE_H
#define TARN_EFFECTS_BOTTLE_STATE_H

#include "effects/bottle/film.h"
#include "effects/bottle/foam.h"
#include "effects/bottle/froth.h"
#include "effects/bottle/vessel.h"
#include "effects/bottle/waves.h"

typedef struct bottle_programs {
    gpu_program *film, *top, *side, *tint, *glass;
} bottle_programs;

/* Empty until the style is first `traced`. */
typedef struct bottle_tracer {
    gpu_pool pool;
    gpu_program *view, *silhouette, *trace_photons, *splat_photons;
    gpu_field photons;
} bottle_tracer;

struct tarn_bottle {
    tarn_context *context;
    tarn_bottle_params params;
    /* The built-in shape is kept under a mesh, so that the next bottle need not build it again. */
    vessel *built_in, *mesh;
    const vessel *vessel; /* the mesh if there is one */
    gpu_pool pool;
    gpu_field wave_texels;
    foam_texture *foam;
    bottle_programs programs;
    bottle_tracer tracer;

    random_stream random;
    bottle_motion motion;
    bottle_slosh slosh;
    bottle_waves waves;
    bottle_froth froth;
    bottle_film film;
    double calm_seconds; /* with no input, and all at rest */
};

static inline slosh_setting setting_of(const tarn_bottle *bottle)
{
    return (slosh_setting){&bottle->params, &bottle->vessel->tree, &bottle->motion};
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

#endif
