/* Plays the toy with no window: its platform, a clock that the test controls, and widgets that are
 * used by name. Each toy runs in a folder of its own. */
#ifndef TARN_TESTS_TOY_PLAYER_H
#define TARN_TESTS_TOY_PLAYER_H

#include "support/fixture.h"
#include "toy/toy.h"

#define PLAYER_WIDTH 96
#define PLAYER_HEIGHT 48

typedef struct player_state {
    struct toy *toy;
    double now;
    frame_result frame; /* the latest */
    char title[64];
    char captions[3][2048]; /* of the latest frame that was drawn, by ui_place */
} player_state;

extern player_state player;

/* Moves to a new, empty folder, which lasts until the test ends. */
void enter_new_folder(void);
void write_text(const char *path, const char *text);
const char *read_text(const char *path);

toy_options usual_options(void);

/* Ends any toy that is running. */
void start_toy(const char *name, const char *const *overrides, toy_options options,
               int refresh_rate);

/* Each a sixtieth of a second after the last. */
void run_frames(int count);

/* One frame, and more for as long as a scene is opening. */
void run_until_open(void);

void send(toy_event event);
void type(const char *keys);

/* With a frame after the press, after each of two moves, and after the release. */
void drag(toy_button button, float from_x, float from_y, float to_x, float to_y);

/* Opens the panel for a frame, and presses a button; or, with `text`, sets a row. `group` is NULL
 * outside the groups. */
void use_panel(const char *group, const char *label, const char *text);

/* What the window shows at a point, from 0 to 1 in each channel. */
const double *shown_at(float x, float y);

#endif
