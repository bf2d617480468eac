/* [key NAME] sections, which give parameters of other sections a value at a time. */
#ifndef TARN_SCENE_KEYFRAMES_H
#define TARN_SCENE_KEYFRAMES_H

#include "scene/scene.h"

#include <math.h>

extern const section_kind KEY_SECTION;

/* The reason that keyframes cannot set the key, or NULL if they can. */
const char *key_why_not_keyable(const section_kind *kind, const section_key *key);

/* Adds "section.key = text" to a [key] section. */
bool keyframes_add(struct scene *scene, const struct section *frame, const char *key,
                   const char *text, int place, problem *why);

/* Sorts the keyframes into tracks, and gives its own to each section that is live, or to each that
 * is not. The first may be implied by others, so they are linked after the scene is completed. */
bool keyframes_link(struct scene *scene, bool live, problem *why);

double keyframe_time(const keyframe *value);

/* Sets the keyed values of a copy of one of the scene's sections to those at that time, and marks
 * their keys as given. Returns whether that changed anything. */
bool keyframes_apply(const struct scene *scene, struct section *copy, double seconds);

/* One key's keyframes, in order of time. Zeros if it has none. */
typedef struct key_track {
    const keyframe *first, *end;
} key_track;

key_track keyframes_track(const struct scene *scene, const struct section *section,
                          const char *key);

static inline bool keyframes_have_track(const struct scene *scene, const struct section *section,
                                        const char *key)
{
    return keyframes_track(scene, section, key).first != NULL;
}

/* When its last keyframe is. */
static inline double track_end_time(key_track track)
{
    return track.first ? keyframe_time(track.end - 1) : -INFINITY;
}

/* With no keyframes, it leaves `values` as they are. */
void track_sample(key_track track, double seconds, float *values);

/* The greatest length that the value reaches. */
double track_largest(key_track track, double otherwise);

/* Over time, of one of its numbers to a power. It must have keyframes. */
double track_integral(key_track track, int component, double power, double from, double to);

#endif
