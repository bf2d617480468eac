/* What the toy saves: screenshots, scenes and recordings. None replaces a file. */
#ifndef TARN_TOY_SAVE_H
#define TARN_TOY_SAVE_H

#include "toy/state.h"

/* A failure is shown as an error, and the toy goes on. */
void toy_save_screenshot(struct toy *toy);
void toy_save_scene(struct toy *toy);

#endif
