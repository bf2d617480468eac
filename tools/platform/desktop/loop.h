/* Runs the toy in a window: turns GLFW's input into the toy's events, and paces its frames. */
#ifndef TARN_PLATFORM_DESKTOP_LOOP_H
#define TARN_PLATFORM_DESKTOP_LOOP_H

#include "platform/desktop/window.h"
#include "toy/toy.h"

/* Connects the window's input and starts the interface. */
void desktop_begin(struct window *window);

/* Compiles the shaders that are queued, and shows how far it has come. */
void desktop_compile_shaders(struct window *window);

/* Until the toy is done, the window is closed, or a signal asks the program to end. */
bool desktop_run(struct window *window, struct toy *toy, problem *why);

void desktop_end(void);

#endif
