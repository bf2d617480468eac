/* The toy: a world that is played with. It has no loop and no window of its own. A platform starts
 * it, passes on input as events, and asks it for each frame. */
#ifndef TARN_TOY_TOY_H
#define TARN_TOY_TOY_H

#include "runtime/world.h"
#include "toy/clip.h"

#define TOY_MAX_FINGERS 10

/* A number that was not chosen is negative. */
typedef struct toy_options {
    double time; /* simulated seconds after which it is done */
    double scale, max_fps;
    bool is_scripted; /* it must give what `tarn render` would, so is not fitted to the machine */
    bool is_locked;   /* the scene and its parameters may not change */
    bool full_quality, quiet;
    bool guards_edits; /* it asks before edits that were not saved are lost: see toy_question */
    bool no_autoplay;
    bool is_ambient;     /* it starts in the ambient mode: no controls, slow, and few frames */
    double clip_seconds; /* that are kept for a clip, if the host writes video */
    const char *record;  /* where the recording goes; or NULL */
    int record_size[2];
} toy_options;

struct toy;

/* Controls and captions that are drawn over the picture. */
typedef struct toy_interface {
    void (*draw)(struct toy *toy);
    bool (*has_pointer)(const float position[2]);
    bool (*has_keys)(void);
} toy_interface;

/* The toy's own, in toy/interface, for a platform that implements toy/ui.h. */
extern const toy_interface TOY_INTERFACE;

/* What the toy needs of its platform. */
typedef struct toy_host {
    tarn_context *context;
    uint32_t framebuffer;
    int refresh_rate;
    const toy_interface *controls; /* or NULL */
    const video_writer *video;     /* or NULL */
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
    TOY_DROP,
    TOY_CLOSE /* the user asks to quit */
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
    TOY_KEY_F11,
    TOY_KEY_ENTER
};

typedef struct toy_event {
    toy_event_type type;
    int size[2];       /* in pixels */
    float position[2]; /* of the pointer: from 0 0 at the bottom left to 1 1 */
    int finger;        /* that presses, moves or lifts: below TOY_MAX_FINGERS, and 0 for a mouse */
    float pressure;    /* of a pen, up to 1, which sizes the brush; or 0 */
    toy_button button;
    bool shift;
    float notches;
    unsigned key;     /* a character as it is typed, or one of the above */
    const char *path; /* of the file that is dropped */
} toy_event;

typedef struct frame_result {
    bool drew; /* so the platform should present the framebuffer */
    bool hides_cursor;
    bool is_done;   /* the user has quit, or the time is up */
    double wake_at; /* the next frame is due then */
    bool is_idle;   /* and as soon as there is an event */
} frame_result;

typedef struct toy_totals {
    int64_t frames, steps;
} toy_totals;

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

/* Ends the videos and the recording that are under way, and says so. It makes no GL call. */
bool toy_save_recording(struct toy *toy, problem *why);

struct world *toy_world(struct toy *toy);
toy_totals toy_get_totals(const struct toy *toy);
void toy_destroy(struct toy *toy);

/* ---- For a platform's own controls. Only toy_edit makes GL calls. ---------------------------- */

typedef struct toy_listing {
    const char *name, *summary;
} toy_listing;

/* The shipped scenes, then zeros. Each has a small picture, thumbnails/NAME.jpg. */
extern const toy_listing TOY_SCENES[];

/* The next frames open it, while the last scene runs on. `name` must last until then. */
void toy_choose_scene(struct toy *toy, const char *name);

/* The name of what is being opened, or NULL; and the share of its shaders that are compiled. */
const char *toy_loading(const struct toy *toy, float *progress);

/* The tools that the scene offers now, from the hand at 0. Zeros past the last. */
toy_listing toy_tool(struct toy *toy, int index);
int toy_chosen_tool(struct toy *toy);
void toy_choose_tool(struct toy *toy, int index); /* one past the last is the hand again */

/* Its keys are in brush_table(). It stays from one scene to the next. */
brush_params toy_brush(const struct toy *toy);
bool toy_set_brush(struct toy *toy, const brush_params *brush, problem *why);

/* Whether a key of the brush does anything, with the tool that is chosen. */
bool toy_brush_heeds(struct toy *toy, const char *key);

/* Takes the values of `edited`, a copy of a live section. An edge that has become periodic, or
 * ceased to be, takes the opposite one with it. A failure changes nothing. */
bool toy_edit(struct toy *toy, struct section *edited, problem *why);

/* Writes the live parameters as a scene. */
bool toy_write_scene(struct toy *toy, const char *path, problem *why);

typedef enum toy_reply {
    TOY_SAVE,
    TOY_DISCARD,
    TOY_CANCEL
} toy_reply;

/* What the toy is waiting to be told, or NULL. */
const char *toy_question(const struct toy *toy);
void toy_answer(struct toy *toy, toy_reply reply);

/* The controls, as lines of two columns. It is a part of TOY_INTERFACE. */
extern const char TOY_HELP[];

#endif
