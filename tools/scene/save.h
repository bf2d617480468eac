/* Scenes as text that reads back to the same bits, with every default written out. */
#ifndef TARN_SCENE_SAVE_H
#define TARN_SCENE_SAVE_H

#include "scene/scene.h"

/* Writes the scene and then `events`, whole or not at all. */
bool scene_save(const struct scene *scene, struct section *const *events, int event_count,
                const char *path, problem *why);

#endif
