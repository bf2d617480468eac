/* The pointer in a world. It gathers presses and moves, and hands them to the effects before each
 * step, so that none is lost however slow the frames are. */
#ifndef TARN_RUNTIME_POINTER_H
#define TARN_RUNTIME_POINTER_H

#include "runtime/world.h"

#define MAX_GESTURES 16
#define MAX_TOUCHES 1024

/* Start with zeros. */
struct pointer {
    struct gesture gestures[MAX_GESTURES]; /* only the last can still be down */
    int gesture_count;
    bool is_down;
    brush_params brush; /* set it before events are posted */

    touch touches[MAX_TOUCHES];
    int touch_count;
    bool is_on_domain;
    float last_touch[2];
};

/* Tool number `index` of those that the world offers now, with its effect. Number 0, the hand, is
 * no effect's: it gives NULL, as does one past the last. */
const effect_tool *pointer_tool(struct world *world, int index, struct effect **owner);

/* Of `view`, only the viewport is read. Returns false if there is nothing there to press. */
bool pointer_press(struct pointer *pointer, struct world *world, const tarn_view *view,
                   const float screen[2], bool is_secondary, int tool);
void pointer_move(struct pointer *pointer, struct world *world, const tarn_view *view,
                  const float screen[2]);
void pointer_release(struct pointer *pointer);

/* Returns false unless what is held takes the wheel. */
bool pointer_scroll(struct pointer *pointer, float notches);

/* Has the effects post events for the next step. `seconds` have passed since the last call. */
bool pointer_post_events(struct pointer *pointer, struct world *world, const tarn_view *view,
                         double seconds, problem *why);

/* For a world that is paused. It posts the strokes that have moved, so that they keep their path
 * and speed. A tool that acts while it is held waits for a step. */
bool pointer_post_strokes(struct pointer *pointer, struct world *world, const tarn_view *view,
                          double seconds, problem *why);

#endif
