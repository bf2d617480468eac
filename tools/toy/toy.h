/* The toy: a world that is played with. It has no loop and no window of its own. A platform starts
 * it, passes on input as events, and asks it for each frame. */
#ifndef TARN_TOY_TOY_H
#define TARN_TOY_TOY_H

#include "runtime/world.h"

/* A number that was not chosen is negative. */
typedef struct toy_options {
    double time; /* simulated seconds after which it is done */
    double scale, max_fps;
    bool is_scripted; /* it must give what `tarn render` would, so is not fitted to the machine */
    bool is_locked;   /* the scene and its parameters may not change */
    bool full_quality, quiet;
    const char *record; /* where the recording goes; or NULL */
    int record_size[2];
} toy_options;

/* What the toy needs of its platform, which also implements toy/ui.h. */
typedef struct toy_host {
    tarn_context *context;
    uint32_t framebuffer;
    int refresh_rate;
    void *user;
    void (*set_title)(void *user, const char *scene);
    void (*toggle_full_screen)(void *user);
    /* Called when the first world has started, and after each reset. */
    bool (*prepare_world)(void *user, struct world *world, problem *why);
} toy_host;

typedef enum toy_event_type {
    TOY_RESIZE, /* to 0 by 0 while it cannot be seen */
    TOY_REDRAW,
    TOY_PRESS,
    TOY_MOVE,
    TOY_RELEASE,
    TOY_SCROLL,
    TOY_KEY,
    TOY_DROP
} toy_event_type;

typedef enum toy_button {
    TOY_LEFT,
    TOY_RIGHT,
    TOY_MIDDLE
} toy_button;

/* Keys that are not characters. They follow Unicode's last code point. */
enum {
    TOY_KEY_LEFT = 0x110000,
    TOY_KEY_RIGHT,
    TOY_KEY_UP,
    TOY_KEY_DOWN,
    TOY_KEY_TAB,
    TOY_KEY_ESCAPE,
    TOY_KEY_F1,
    TOY_KEY_F11
};

typedef struct toy_event {
    toy_event_type type;
    int size[2];       /* in pixels */
    float position[2]; /* of a press or a move: from 0 0 at the bottom left to 1 1 */
    toy_button button;
    bool shift;
    float notches;
    unsigned key;     /* a character as it is typed, or one of the above */
    const char *path; /* of the file that is dropped */
} toy_event;

typedef struct frame_result {
    bool drew;      /* so the platform should present the framebuffer */
    bool is_done;   /* the user has quit, or the time is up */
    double wake_at; /* the next frame is due then */
    bool is_idle;   /* and as soon as there is an event */
} frame_result;

typedef struct toy_totals {
    int64_t frames, steps;
} toy_totals;

struct toy;
struct toy_scene;

/* Reads a scene, a picture or a mesh, which needs no GL. `overrides` is as for scene_load. */
struct toy_scene *toy_scene_load(const char *name, const char *const *overrides, problem *why);
const struct scene *toy_scene_source(const struct toy_scene *opened);
void toy_scene_close(struct toy_scene *opened);

/* Takes over `first`, even if it fails and returns NULL. */
struct toy *toy_start(const toy_options *options, const toy_host *host, struct toy_scene *first,
                      problem *why);

/* It only notes what is wanted, and makes no GL call. The next frame does it. */
void toy_handle_event(struct toy *toy, const toy_event *event);

/* `now` is in seconds, from any fixed moment. */
bool toy_frame(struct toy *toy, double now, frame_result *result, problem *why);

/* Takes one more step if the pointer has done something that no step has seen. */
bool toy_finish(struct toy *toy, problem *why);

/* Saves a scene that ends where the toy is, and says so. It makes no GL call. */
bool toy_save_recording(struct toy *toy, problem *why);

struct world *toy_world(struct toy *toy);
toy_totals toy_get_totals(const struct toy *toy);
void toy_destroy(struct toy *toy);

/* The controls, as lines of two columns. */
extern const char TOY_HELP[];

#endif
