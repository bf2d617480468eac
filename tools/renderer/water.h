/* The pool's water, and the pictures that it looks into. */
#ifndef TARN_RENDERER_WATER_H
#define TARN_RENDERER_WATER_H

#include "renderer/stage.h"
#include "renderer/targets.h"

/* Draws the sunlight, the caustics, the reflection and the refraction, and adds them to `inputs`.
 */
tarn_status water_draw_inputs(const render_stage *stage, render_targets *targets,
                              const tarn_view *view, tarn_water_inputs *inputs);

/* On land the water may stand at any level, so it refracts a copy of the scene drawn so far. */
void water_copy_scene(const render_stage *stage, const render_targets *targets,
                      tarn_water_inputs *inputs);

/* Whether all of a pool that lies well under its ripples is hidden by them, from this view. */
bool water_covers_pool(const render_stage *stage, const tarn_view *view);

#endif
