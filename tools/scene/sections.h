/* The kinds of section that a scene can have, and the struct that each one fills. */
#ifndef TARN_SCENE_SECTIONS_H
#define TARN_SCENE_SECTIONS_H

#include "io/problem.h"
#include "renderer/settings.h"

#include <tarn/bottle.h>
#include <tarn/fluid.h>
#include <tarn/ink.h>
#include <tarn/rain.h>
#include <tarn/sph.h>
#include <tarn/water.h>

#include <stdbool.h>

#define LATEST_TIME 1e9 /* seconds; as an `until`, it means never */
#define MAX_PICTURE_SIDE 8192
#define MAX_PETALS 200
#define MAX_BOTTLES 1024

typedef struct scene_settings {
    uint32_t struct_size;
    int32_t seed;
    double duration, step, clock;
    int32_t backend;
    int32_t size[2];
    int32_t memory_limit_mb;
} scene_settings;

/* When an event acts, and where it is dragged to. */
typedef struct event_span {
    uint32_t struct_size;
    float to[2];
    double at, until;
    bool is_stroke; /* `to` was given */
} event_span;

typedef struct obstacle_motion {
    uint32_t struct_size;
    float swing[2];
    double at, until, period;
} obstacle_motion;

typedef struct rain_view {
    uint32_t struct_size;
    int32_t street;
} rain_view;

typedef struct placement {
    uint32_t struct_size;
    float position[3], rotation[3]; /* degrees about x, then y, then z */
} placement;

typedef struct ball_params {
    uint32_t struct_size;
    float position[2], radius, velocity[2], color[3];
} ball_params;

typedef struct petal_params {
    uint32_t struct_size;
    int32_t count;
    float size, color[3];
} petal_params;

typedef struct grab_params {
    uint32_t struct_size;
    float position[2];
} grab_params;

typedef enum key_ease {
    EASE_LINEAR,
    EASE_SMOOTH
} key_ease;

typedef struct key_params {
    uint32_t struct_size;
    int32_t ease;
    double at;
} key_params;

/* How far two pictures may differ, in 8-bit levels. */
typedef struct picture_limits {
    uint32_t struct_size;
    double tolerance; /* for each channel of a pixel */
    double share;     /* of the pixels, that may pass the tolerance */
    double mean;
    bool exact; /* colour counts in full even where alpha hides it */
} picture_limits;

const tarn_param_table *picture_limits_table(void);

typedef enum section_type {
    SECTION_SCENE,
    SECTION_FLUID,
    SECTION_WATER,
    SECTION_INK,
    SECTION_RAIN,
    SECTION_SPH,
    SECTION_CAMERA,
    SECTION_STAGE,
    SECTION_BALL,
    SECTION_PETALS,
    SECTION_TEST,
    /* From here on there may be many, each with a name. */
    SECTION_BOTTLE,
    SECTION_OBSTACLE,
    SECTION_COLLIDER,
    SECTION_POSE,
    SECTION_SPLAT,
    SECTION_EMITTER,
    SECTION_DROP,
    SECTION_WIPE,
    SECTION_BLOCK,
    SECTION_SPOUT,
    SECTION_DRAIN,
    SECTION_PUSH,
    SECTION_HOLD,
    SECTION_GRAB,
    SECTION_KEY,
    SECTION_TYPE_COUNT
} section_type;

#define FIRST_NAMED_SECTION SECTION_BOTTLE

/* An event's second struct is an event_span. */
static inline bool section_is_event(section_type type)
{
    return type >= SECTION_SPLAT && type <= SECTION_GRAB;
}

#define MAX_SECTION_TEXTS 4

typedef enum text_kind {
    TEXT_PICTURE,
    TEXT_MESH,
    TEXT_NAME /* of another section; the others are paths */
} text_kind;

/* A key whose value is not numbers. */
typedef struct text_key {
    const char *key, *help;
    text_kind kind;
} text_key;

/* A section's values are up to two structs, each with its table, and some texts. */
typedef struct section_kind {
    const char *name;
    const char *help;
    const tarn_param_table *(*tables[2])(void);
    text_key texts[MAX_SECTION_TEXTS];
    const char *hidden[2]; /* keys of its tables that scenes do not have */
    section_type needs;    /* what it acts on; SECTION_SCENE for nothing */
    bool pours;            /* an event that lasts for ever, unless it has an `until` */
} section_kind;

extern const section_kind SECTION_KINDS[SECTION_TYPE_COUNT];

typedef struct section_key {
    const char *name;
    int part;              /* which of the two structs it is in, or which of the texts it is */
    const tarn_param *row; /* NULL for a text */
} section_key;

#define MAX_SECTION_KEYS 80

/* Returns how many. A key's place in the list is its index everywhere else. */
int section_keys(section_type type, section_key keys[MAX_SECTION_KEYS]);

/* Returns the index of a key in any letter case, or -1 and a problem that suggests the nearest. */
int section_find_key(section_type type, const char *name, section_key *found, problem *why);

#endif
