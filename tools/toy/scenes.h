/* The shipped scenes, in the order of the number keys. TOY_SCENES is defined with these. */
#ifndef TARN_TOY_SCENES_H
#define TARN_TOY_SCENES_H

#include "toy/state.h"

int toy_scene_count(void);

/* The place in TOY_SCENES of the one that is shown, or -1. */
int toy_scene_index(const struct toy *toy);

const char *toy_neighboring_scene(const struct toy *toy, int step);

#endif
