/* The toy: a world in a window, and what the pointer and the keys do to it. */
#ifndef TARN_TOY_TOY_H
#define TARN_TOY_TOY_H

#include "cli/options.h"
#include "platform/desktop/window.h"
#include "runtime/world.h"
#include "toy/ui.h"

#define MAX_TOUCHES 1024
#define MOST_TIMINGS 48

typedef enum pointer_tool {
    TOOL_NONE,
    TOOL_DYE, /* and it wipes the glass */
    TOOL_STIR,
    TOOL_BALL,
    TOOL_ORBIT,
    TOOL_CARRY,
    TOOL_TILT,
    TOOL_PUSH
} pointer_tool;

/* The pointer at one moment, on a flat liquid. */
typedef struct touch {
    pointer_tool tool;
    bool lands; /* it has just come down, or back onto the liquid */
    float position[2];
} touch;

/* What the pointer has hold of, among bottles or at the tank. */
typedef struct grasp {
    const moving_body *held;
    vec3s point;    /* where it was taken, or where it last pushed */
    vec3s forward;  /* the way that the eye looked then */
    float start[2]; /* on the screen */
    float degrees;  /* of tilt, from the wheel */
    bool is_new;
} grasp;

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

    bool on_glass, owes_wipe;
    float wiped_to[2];
    grasp grasp;
    int64_t last_used; /* the world's step */
} pointer;

/* One or two 4-byte numbers of a scene that were fitted to the machine, as the scene had them. */
typedef struct fitting {
    void *member;
    size_t size;
    int32_t bits[2];
} fitting;

/* A scene that is open, and its world. */
typedef struct exhibit {
    char *name;
    const char *const *overrides;
    char *own_override[2];
    bool is_shipped;
    scene source;
    int own_sections; /* those after them are the pointer's */
    fitting fittings[4];
    int fitting_count;
    bool has_laid_rain;
    world *running;
    tarn_clock clock;
    file_stamp stamp;
    tarn_ink *viewer; /* draws a field in place of the scene; or NULL */
    int field_view;   /* 0 for the scene itself */
} exhibit;

/* What the controls have asked for. The main loop does it. */
typedef struct wishes {
    const char *scene;
    char *dropped;
    bool reset, screenshot, save;
    int views_on; /* presses, of which a slow frame may see several */
    int frames;   /* to draw, though paused */
} wishes;

typedef struct screen {
    gpu_pool pool;
    gpu_field picture;
    gpu_program *stretch;
    float scale, max_fps;
    bool adapts;
    double frame_seconds, level_since, patience;
} screen;

typedef struct toy {
    const options *chosen;
    window window;
    exhibit *shown;
    char *awaited; /* a dropped scene that was broken, and opens when it is mended; or NULL */
    file_stamp awaited_stamp;
    pointer pointer;
    wishes wants;
    screen screen;
    bool paused, is_raining, shows_help, shows_panel;

    char notice[sizeof((problem *)0)->text], error[sizeof((problem *)0)->text];
    double notice_until;
    gpu_timing timings[MOST_TIMINGS];
    int timing_count;
    double timed_at;
    bool wants_timings;
} toy;

/* exhibit.c. `toy_open` keeps what is shown if it fails. `override` may be NULL, and is taken over.
 */
exhibit *exhibit_load(const char *name, const char *const *overrides, char *override, problem *why);
bool exhibit_start(toy *it, exhibit *fresh, problem *why);
void exhibit_close(exhibit *it);
void toy_open(toy *it, const char *name, const char *const *overrides, char *override);
void toy_take_drop(toy *it, const char *path);
void toy_watch_file(toy *it);
void toy_toggle_rain(toy *it);
void toy_follow_weather(toy *it);
void toy_choose_view(toy *it, int field_view);

/* Whether the scene may change. It says why not, if the command line has tied the run to it. */
bool toy_may_change(toy *it);

/* controls.c */
extern const char *const TOY_SCENES[], *const TOY_VIEWS[];
void toy_listen(toy *it);
tarn_view toy_view(const toy *it);
bool toy_cursor(const toy *it, float screen_point[2]);

/* brush.c, hand.c and idle.c add events for the coming step, at the end of the scene.
 * `toy_add_event` returns the section or NULL; its `to` is NULL unless it is a stroke. */
section *toy_add_event(toy *it, section_type type, const float *to, problem *why);
bool toy_add_touches(toy *it, problem *why);
pointer_tool toy_take_hold(toy *it, bool tilts);
bool toy_add_hold(toy *it, const moving_body *held, vec3s offset, vec3s degrees, problem *why);
bool toy_add_grasp(toy *it, problem *why);
bool toy_stir_itself(toy *it, problem *why);

/* quality.c: makes the world, with grids that the machine can step in time. */
bool toy_fit_world(const toy *it, exhibit *fresh, problem *why);

/* Puts the scene's own numbers in place of the fitted ones. A second call undoes that. */
void exhibit_swap_fittings(exhibit *it);

/* screen.c */
bool screen_create(toy *it, problem *why);
bool screen_draw(toy *it, const tarn_view *view, problem *why);
void screen_adapt(toy *it, double frame_seconds);

/* keep.c. A failure of these is reported, and the toy goes on. */
void toy_save_screenshot(toy *it, const tarn_view *view);
void toy_save_scene(toy *it);
bool toy_save_recording(toy *it, problem *why);

/* captions.c: over the picture for a while, and on standard error. An error stays until it is put
 * right. */
void toy_say(toy *it, const char *format, ...) PRINTF_LIKE(2, 3);
void toy_complain(toy *it, const problem *why);
void toy_show_wait(toy *it);
void toy_show_hint(toy *it);
void toy_draw_captions(toy *it);

/* panel.c */
void toy_draw_panel(toy *it);

#endif
