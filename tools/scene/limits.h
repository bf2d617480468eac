/* Checks a complete scene at its start and at each keyframe, before anything is allocated: that its
 * keyed parameters are valid together, and that it fits scene.memory_limit_mb. */
#ifndef TARN_SCENE_LIMITS_H
#define TARN_SCENE_LIMITS_H

#include "scene/scene.h"

bool scene_check_limits(const struct scene *scene, problem *why);

/* Checked after each file, so that many large pictures are refused before they are all decoded. */
bool scene_check_pictures(const struct scene *scene, problem *why);

#endif
