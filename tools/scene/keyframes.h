/* [key NAME] sections, which give parameters of other sections a value at a time. */
#ifndef TARN_SCENE_KEYFRAMES_H
#define TARN_SCENE_KEYFRAMES_H

#include "scene/scene.h"

extern const section_kind KEY_SECTION;

/* Adds "section.key = text" to a [key] section. */
bool keyframes_add(struct scene *scene, const struct section *frame, const char *key,
                   const char *text, int place, problem *why);

/* Sorts the keyframes into tracks, and gives each section its own. */
bool keyframes_link(struct scene *scene, problem *why);

double keyframe_time(const keyframe *value);

/* Sets the keyed values of a copy of one of the scene's sections to those at that time, and marks
 * their keys as given. Returns whether that changed anything. */
bool keyframes_apply(const struct scene *scene, struct section *copy, double seconds);

bool keyframes_have_track(const struct scene *scene, const struct section *section,
                          const char *key);

#endif
