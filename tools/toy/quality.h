/* Fitting a world to the machine as it starts: its step to the display, and its detail to the time
 * that a step may take. Only the toy does this, so a capture never depends on speed. */
#ifndef TARN_TOY_QUALITY_H
#define TARN_TOY_QUALITY_H

#include "toy/state.h"

/* Starts the scene's world, which has been prepared. Only its live parameters are changed. */
bool start_fitted_world(struct toy_scene *opened, const toy_options *options, int refresh_rate,
                        problem *why);

/* After a frame: lowers stage.quality by a level, if the picture has had to shrink much. */
void toy_fit_quality(struct toy *toy);

#endif
