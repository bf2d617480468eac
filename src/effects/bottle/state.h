/* The bottle's state, for the files that implement its public functions. */
#ifndef TARN_EFFECTS_BOTTLE_STATE_H
#define TARN_EFFECTS_BOTTLE_STATE_H

#include "effects/bottle/film.h"
#include "effects/bottle/froth.h"
#include "effects/bottle/vessel.h"
#include "effects/bottle/waves.h"
#include "effects/fields.h"

typedef struct bottle_programs {
    gpu_program *film, *top, *side, *tint, *glass;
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
    bottle_film film;
};

static inline slosh_setting setting_of(const tarn_bottle *bottle)
{
    return (slosh_setting){&bottle->params, &bottle->vessel.tree, &bottle->motion};
}

#endif
