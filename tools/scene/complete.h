/* Checks how a scene's sections fit together, and sets the defaults that follow from other keys. */
#ifndef TARN_SCENE_COMPLETE_H
#define TARN_SCENE_COMPLETE_H

#include "scene/scene.h"

bool scene_complete(struct scene *scene, problem *why);

/* For a section that is added to a complete scene. */
bool scene_complete_section(struct scene *scene, struct section *section, problem *why);

/* Brings a section's derived defaults up to date, after one of its keys or the environment has
 * changed. */
void scene_derive(const struct scene *scene, struct section *section);

/* If the section is what people write in place of a kind that this scene could have, replaces the
 * problem with one that says so. */
void scene_explain_mistaken_kind(const struct scene *scene, const section_kind *kind, problem *why);

#endif
