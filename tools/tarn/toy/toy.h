/* The toy: a world in a window, and what the pointer and the keys do to it. */
#ifndef TARN_TARN_TOY_H
#define TARN_TARN_TOY_H

#include "platform/window.h"
#include "scene/world.h"

#define MAX_TOUCHES 1024

typedef enum pointer_tool {
    TOOL_NONE,
    TOOL_DYE,
    TOOL_STIR,
    TOOL_BALL,
    TOOL_ORBIT
} pointer_tool;

/* The pointer at one moment, on the liquid. */
typedef struct touch {
    pointer_tool tool;
    bool lands; /* it has just come down, or back onto the liquid */
    float position[2];
} touch;

typedef struct pointer {
    pointer_tool tool;
    int button;
    double cursor[2];
    bool on_liquid;

    touch touches[MAX_TOUCHES]; /* since the last step */
    int touch_count;
    touch last;
    double since; /* when the touches began to gather */
    double hue;
} pointer;

typedef struct toy {
    window window;
    scene *source; /* what the pointer does is added to it */
    world *world;
    pointer pointer;
    bool paused, wants_reset, wants_screenshot;
    bool wants_redraw; /* though paused */
} toy;

/* controls.c */
void toy_listen(toy *it);
tarn_view toy_view(const toy *it);

/* brush.c: turns the touches so far into events for the coming step, at the end of the scene. */
bool toy_add_events(toy *it, problem *why);

#endif
