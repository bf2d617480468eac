/* Plays the toy with no window: its platform, a clock that the test controls, and widgets that are
 * used by name. Each toy runs in a folder of its own. */
#ifndef TARN_TESTS_TOY_PLAYER_H
#define TARN_TESTS_TOY_PLAYER_H

#include "support/fixture.h"
#include "toy/toy.h"

#define PLAYER_WIDTH 96
#define PLAYER_HEIGHT 48

#define STILL                                                                                 \
    "[fluid]\ngrid = 32 16\ndye_grid = 64 32\nvelocity_fade = 1000\ndye_fade = 0\npalette = " \
    "ember\n"
#define FLOWING "[fluid]\ngrid = 32 16\ndye_grid = 64 32\ndye_fade = 0\nvorticity = 0\n"
#define PLAIN_STAGE "[stage]\nplants = no\nantialias = no\nshadows = no\n"
#define POOL                                                                                      \
    "[fluid]\ngrid = 32 16\ndye_grid = 32 16\n[water]\ngrid = 32 16\ncaustics = no\n" PLAIN_STAGE \
    "[camera]\npitch = 60\n[ball]\nradius = 0.15\n"

#define LAKE                                                                                   \
    "[water]\nterrain = lake\nsize = 32 24\ndepth = 2.5\ngrid = 48 36\ncaustics = no\nmode = " \
    "simple\n" PLAIN_STAGE "[camera]\npitch = 90\n[body boat]\nshape = boat\nposition = 16 12\n"

/* Its file is empty, and appears when it is finished. */
typedef struct played_video {
    char path[CLIP_NAME_SIZE];
    image frames[48];
    int count;
} played_video;

typedef struct player_state {
    struct toy *toy;
    double now;
    frame_result frame; /* the latest */
    char title[64];
    played_video videos[4];
    int video_count;

    /* Of the latest frame that had controls. */
    char captions[4][2048]; /* by ui_place; a dialog's title is in the middle */
    bool shows_bar;
    int lines, pictures;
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

/* Likewise in the bar or a dialog. */
void use_widget(const char *label, const char *text);

/* What the window shows at a point, from 0 to 1 in each channel. */
const double *shown_at(float x, float y);

/* Starts the toy on a scene of that text, in a new folder. */
void play(const char *text, toy_options options);

/* As with --record played.ini; and then that file's text. */
toy_options recording(void);
const char *save_recording(void);

void drop(const char *path);

grid field_of(struct world *world, const char *name);
double sum_of(const char *field); /* in the toy's world */

#endif
