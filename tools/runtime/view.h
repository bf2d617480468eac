/* Seeing a world: drawing it, and finding what is under a point of the screen. */
#ifndef TARN_RUNTIME_VIEW_H
#define TARN_RUNTIME_VIEW_H

#include "runtime/world.h"

/* Of the view, only the framebuffer and the viewport are read. */
bool world_draw(struct world *world, const tarn_view *view, problem *why);

/* Sets the view's matrices, if the world has a camera. Returns whether it has one. */
bool world_aim(struct world *world, tarn_view *view);

/* The point of the 2D domain under `screen`, which runs from 0 0 at the bottom left to 1 1. In a
 * pool it is where the ray is `height` above the water. */
bool world_pick(struct world *world, const tarn_view *view, const float screen[2], float height,
                float position[2]);

#endif
