/* Starts and ends the desktop's implementation of toy/ui.h: ui.cpp with Dear ImGui, or no_ui.c. */
#ifndef TARN_PLATFORM_DESKTOP_UI_H
#define TARN_PLATFORM_DESKTOP_UI_H

#include "toy/ui.h"

#ifdef __cplusplus
extern "C" {
#endif

struct GLFWwindow;

/* Call it after setting the window's own callbacks, which go on being called. */
void ui_open(struct GLFWwindow *handle, bool is_gles);
void ui_close(void);

#ifdef __cplusplus
}
#endif

#endif
