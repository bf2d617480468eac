/* The toy's state, shared by its files. */
#ifndef TARN_TOY_STATE_H
#define TARN_TOY_STATE_H

#include "runtime/pointer.h"
#include "scene/settings.h"
#include "toy/screen.h"
#include "toy/toy.h"

#define MAX_TIMINGS 48
#define MAX_SHIPPED_SCENES 32
#define MAX_TRAIL 3000
#define LATEST_PHASE \
    (1 - STEP_SLACK / 2) /* of a clock: what is drawn then is the end of the last step */
#define LOCKED_MESSAGE "the scene cannot change while it is recorded, or with --load or --dump"

/* Copies of the events that drew walls and placed emitters. Those from `first` on are in force. */
struct toy_drawing {
    struct section **events;
    int first, count, capacity;
};

/* A recording that a key started. */
struct toy_take {
    bool is_running;
    file_bytes start; /* the world's state */
};

/* What the player has kept, to come back to. */
struct toy_moment {
    file_bytes state; /* it has no bytes if there is none */
    bool has_overlay;
    int first_drawn, drawn_count;
    int64_t posted_ever;
};

/* A scene that is open, and its world. */
struct toy_scene {
    char *name; /* as it was asked for: a scene, a picture or a mesh */
    const char *const *user_overrides;
    char *file_overrides[MAX_FILE_OVERRIDES]; /* that put a picture or a mesh in a shipped scene */
    char *light_override;                     /* for a dropped panorama; or NULL */
    const char **overrides;                   /* all of those */
    struct scene source;
    file_stamp stamp;
    bool is_shipped;

    struct world *world;
    tarn_clock clock;
    bool is_fitted; /* its grids or its particles are not those that the scene asks for */
    struct toy_drawing drawing;
    struct toy_moment moment;
    bool has_overlay;        /* an effect that the toy added */
    bool has_edits;          /* from the panel or by drawing, since it was last saved */
    const effect_tool *tool; /* NULL for the hand */
    int view;                /* 0 for the scene itself */
};

/* What input has asked for, and the next frame does. */
typedef struct toy_commands {
    const char *scene;
    char *dropped;
    bool is_announced; /* a frame has said which of those is opening */
    bool reset, screenshot, save, quit, clip, film, keep, go_back, save_moment, record;
    int next_views; /* presses, of which a slow frame may see several */
} toy_commands;

/* An effect that a key lays over any scene. */
typedef struct toy_overlay {
    const char *section;
    preset settings;
} toy_overlay;

/* A finger, a pen or the mouse. */
struct finger {
    struct pointer pointer;
    float cursor[2], pressure;
    toy_button button; /* that is down, if the pointer or the orbit has it */
    bool is_orbiting;
    bool has_moved; /* since events were last posted */
};

/* A scene on its way to being shown. */
struct toy_arrival {
    char title[96];          /* "" if there is none */
    struct toy_scene *scene; /* NULL until it has been read */
    int shaders, shaders_left;
    bool awaits_notice; /* a frame must say that it is opening, in place of the question */
    bool is_allowed;    /* to replace edits */
};

typedef enum toy_asking {
    ASKS_NOTHING,
    ASKS_TO_OPEN,
    ASKS_TO_QUIT
} toy_asking;

struct toy {
    toy_options options;
    toy_host host;
    tarn_view view;
    double now, last_frame, last_posted;
    toy_totals totals;

    struct toy_scene *shown;
    char *awaited; /* a dropped scene that was broken, and opens when it is mended; or NULL */
    file_stamp awaited_stamp;
    const toy_overlay *overlay; /* that is wanted; or NULL */

    struct toy_arrival arrival;
    toy_asking asking;
    bool is_done;

    struct finger fingers[TOY_MAX_FINGERS];
    brush_params brush;
    int64_t last_input; /* the world's step */
    toy_commands commands;
    int frames_wanted; /* though paused */
    bool is_resting;   /* the last frame was not drawn, because nothing moved */
    bool is_paused, shows_help, shows_panel, shows_picker, shows_bar;
    double bar_until;
    int picked; /* in the picker, by the arrow keys */
    gpu_pool thumbnail_pool;
    uint32_t thumbnails[MAX_SHIPPED_SCENES];
    touch trail[MAX_TRAIL]; /* on the screen, of the strokes that wait while it is paused */
    int trail_count;

    bool is_ambient;
    float usual_max_fps; /* for when it is no longer */
    struct clip clip;
    struct toy_take take;
    struct screen screen;
    double quality_changed_at;

    char notice[sizeof((problem *)0)->text], error[sizeof((problem *)0)->text];
    double notice_until;
    gpu_timing timings[MAX_TIMINGS];
    int timing_count;
    double timed_at;
    bool wants_timings;
};

static inline bool toy_is_locked(const struct toy *toy)
{
    return toy->options.is_locked || toy->take.is_running;
}

/* Ink that is drawn in place of a pool hides the camera that the pool has. */
static inline bool toy_has_camera(const struct toy *toy)
{
    return toy->shown->world->builder.frame.camera != NULL;
}

/* The effect that has other views, or NULL. */
static inline struct effect *effect_with_views(struct world *world)
{
    EACH_PRESENT_EFFECT (effect, world) {
        if (effect->type->views)
            return effect;
    }
    return NULL;
}

#endif
