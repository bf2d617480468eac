/* [key NAME] sections, which give parameters of other sections a value at a time. */
#ifndef TARN_SCENE_KEYFRAMES_H
#define TARN_SCENE_KEYFRAMES_H

#include "scene/scene.h"

/* Room for the struct of any section that keys can reach. */
typedef union keyed_params {
    uint32_t struct_size;
    tarn_fluid_params fluid;
    tarn_water_params water;
    tarn_ink_params ink;
    tarn_rain_params rain;
    tarn_bottle_params bottle;
    tarn_sph_params sph;
    camera_params camera;
    stage_params stage;
} keyed_params;

/* Adds "section.key = text" to a [key] section. */
bool keyframes_add(scene *it, const section *frame, const char *key, const char *text, int place,
                   problem *why);

/* Sorts the values into tracks, and checks them against the rest of the scene. */
bool keyframes_complete(scene *it, problem *why);

/* Sets the keyed members of `params`, which is the struct of section `target`, to their values at
 * that time. Returns whether any changed. `target` may be NULL. */
bool keyframes_apply(const scene *it, const section *target, double seconds, void *params);

#endif
