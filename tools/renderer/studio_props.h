/* The solid things of a studio: corks, the tank's frame, and colliders. */
#ifndef TARN_RENDERER_STUDIO_PROPS_H
#define TARN_RENDERER_STUDIO_PROPS_H

#include "gpu/gpu.h"
#include "renderer/studio.h"

typedef struct studio_props {
    gpu_mesh cork, box, ball, tube;
} studio_props;

studio_props studio_props_create(gpu_pool *pool);

/* `like` has all but the mesh. Its program also gets `model`, `prop_color` and `gloss`. */
void studio_props_draw(const studio_props *it, const studio_contents *contents,
                       const gpu_draw *like);

#endif
