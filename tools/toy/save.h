/* What the toy saves: screenshots, videos and scenes. None replaces a file. */
#ifndef TARN_TOY_SAVE_H
#define TARN_TOY_SAVE_H

#include "toy/state.h"

#define NAME_SIZE CLIP_NAME_SIZE

/* The first of tarn-001.EXTENSION and so on that is free. */
void find_free_name(char path[NAME_SIZE], const char *extension);

/* The live parameters, as a scene that starts where this one did. Free it even after a failure. */
bool toy_snapshot(const struct toy_scene *shown, bool keeps_fitting, struct scene *copy,
                  problem *why);

/* As toy_write_scene, with the sizes in use, which a state needs. */
bool toy_write_fitted_scene(struct toy *toy, const char *path, problem *why);

/* A failure is shown as an error, and the toy goes on. */
void toy_save_screenshot(struct toy *toy);
void toy_save_scene(struct toy *toy);
void toy_save_clip(struct toy *toy);
void toy_toggle_film(struct toy *toy);

/* Writes some more of the videos that are under way, for about that many seconds. */
void toy_write_videos(struct toy *toy, double seconds);

#endif
