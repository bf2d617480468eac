/* All that the tools know of an effect, as one table. Each effect fills one in, in
 * runtime/effects/, and effects.c lists them. Any member but `sections` may be zero. */
#ifndef TARN_RUNTIME_EFFECT_H
#define TARN_RUNTIME_EFFECT_H

#include "core/archive.h"
#include "gpu/gpu.h"
#include "runtime/frame.h"
#include "runtime/gesture.h"
#include "runtime/stats.h"
#include "scene/event.h"

struct world;

/* An effect in a running world. It is there if the scene has any of its sections. */
struct effect {
    const struct effect_type *type;
    struct world *world;
    const void *section; /* the live struct of its first kind of section, or NULL */
    void **objects;      /* the library's, one for each section of that kind */
    int object_count;
    void *state;       /* `state_size` bytes of its own, which start as zeros */
    gpu_pool pictures; /* for textures that it keeps */
};

/* The calls that every effect of the library has. */
typedef struct library_calls {
    tarn_status (*precompile)(tarn_context *context, const void *params);
    void *(*create)(tarn_context *context, const void *params, tarn_error *error);
    void (*destroy)(void *object);
    tarn_status (*set_params)(void *object, const void *params);

    tarn_shape (*shape)(void *object, int field);
    tarn_status (*read)(void *object, int field, float *values, size_t count);
    tarn_status (*write)(void *object, int field, const float *values, size_t count);

    tarn_status (*interpolate)(void *object, double fraction);
    size_t (*save)(void *object, void *data, size_t capacity);
    tarn_status (*restore)(void *object, const void *data, size_t size);
} library_calls;

typedef struct event_handler {
    const section_kind *kind;
    tarn_status (*perform)(struct effect *effect, const event_section *event);
} event_handler;

/* A field for --load and --dump. */
typedef struct field_kind {
    const char *name;                              /* after the section's */
    int field;                                     /* the library's */
    bool is_list;                                  /* it may have any number of rows */
    const char *switch_key;                        /* it exists only while this key is not 0 */
    tarn_status (*refresh)(struct effect *effect); /* for one that is drawn, and not stepped */
    void (*loaded)(struct effect *effect);
} field_kind;

/* A button of the panel. */
typedef struct preset {
    const char *name;
    const char *values[8][2]; /* keys of the effect's section, and their texts */
} preset;

#define MAX_FILE_OVERRIDES 8

/* What the toy does with a picture or a mesh: it opens a shipped scene with some overrides. */
typedef struct file_handler {
    text_kind kind;
    const char *scene;
    /* Fills in "section.key=value" strings, for the caller to free. */
    bool (*overrides)(const char *path, char *overrides[MAX_FILE_OVERRIDES], problem *why);
} file_handler;

/* Something that the pointer may do in place of grabbing and brushing. It gets each step of a
 * gesture. */
typedef struct effect_tool {
    const char *name, *hint;
    bool (*is_offered)(struct effect *effect); /* NULL if it always is */
    bool (*use)(struct effect *effect, const struct gesture *gesture, problem *why);
    const char *brush_keys; /* those of the brush that it uses */
    /* What it does depends on the pointer's path, and not on how long it is held. */
    bool is_stroke;
} effect_tool;

/* A grid that the toy may halve on a slow machine. */
typedef struct coarsenable_grid {
    const char *key;
    int min_cells; /* cells along its shorter side */
} coarsenable_grid;

/* Lists end with zeros. A function that returns a status leaves the reason in the context. */
typedef struct effect_type {
    /* ---- The scene ---- */
    const section_kind *const *sections;
    const section_kind *companion_of[2]; /* it is there with either of these too, for its tools */

    /* ---- Running. Each stage runs for every effect before the next begins. ---- */
    const library_calls *library; /* with it, each section of the first kind becomes an object */
    size_t state_size;
    bool (*start)(struct effect *effect, problem *why); /* once its objects exist */
    void (*stop)(struct effect *effect);
    bool (*reset)(struct effect *effect, problem *why);
    const event_handler *events;
    tarn_status (*before_step)(struct effect *effect); /* gives other effects their inputs */
    tarn_status (*step)(struct effect *effect);
    /* Whether its picture stays as it is until the next input. Without this, one that steps never
     * does. */
    bool (*is_still)(struct effect *effect);
    /* Lists what steps and events change in `state`. Its objects are loaded afterwards. */
    void (*archive)(struct effect *effect, archive *stream);

    /* ---- Output ---- */
    tarn_status (*interpolate)(struct effect *effect); /* what is not among its objects */
    /* Makes both draw one picture, `fraction` of the way from the same effect a loop later to
     * itself. Without this, a loop blends their pictures. */
    tarn_status (*crossfade)(struct effect *effect, struct effect *from, double fraction);
    void (*draw)(struct effect *effect, frame_builder *builder); /* it makes no GL call */
    /* What `draw` will ask for, so that the renderer's shaders can compile with the effects'. */
    set_kind (*default_set)(const struct scene *scene);
    bool has_volumes;
    /* Tells the user if that many steps will be very slow, and what would be quicker. */
    void (*warn_of_cost)(const struct effect *effect, int64_t steps, FILE *stream);
    const field_kind *fields;
    bool (*add_stats)(struct effect *effect, struct stats_line *line, problem *why);

    /* ---- The pointer, which acts only by posting events ---- */
    /* Whether a press takes hold of something of the effect's. The nearest then gets `drag` in each
     * step. If nothing is held, every effect gets `brush`. */
    bool (*grab)(struct effect *effect, const struct gesture *gesture, struct grip *grip);
    bool (*drag)(struct effect *effect, struct gesture *gesture, problem *why);
    bool (*brush)(struct effect *effect, const struct gesture *gesture, problem *why);
    bool is_in_front;       /* so it gets `brush` even while something behind it is held */
    const char *brush_keys; /* those of the brush that `drag` and `brush` use */
    const effect_tool *tools;
    /* Plays by itself, `seconds` into gesture number `turn`. */
    bool (*autoplay)(struct effect *effect, int turn, float seconds, problem *why);

    /* ---- The toy ---- */
    const char *hint; /* what the pointer does */
    const preset *presets;
    const file_handler *opens;
    /* May take a dropped picture into the running world, as an event, before any effect opens it.
     */
    bool (*take_picture)(struct effect *effect, const char *path, bool *is_taken, problem *why);
    const char *const *views; /* other ways to show it, after "the scene" */
    void (*set_view)(struct effect *effect, int view);
    const coarsenable_grid *grids;
    /* Sets a live scene's keys so that it has about that many elements. */
    void (*set_resolution)(struct scene *live, double elements);
    const char *resolution_key; /* unless the user has set this one */
} effect_type;

/* Wrappers that give the library's calls the types above, and the initialisers that name them. */
#define DEFINE_OBJECT_CALLS(name)                                                            \
    static tarn_status precompile_object(tarn_context *context, const void *params)          \
    {                                                                                        \
        return tarn_##name##_precompile(context, params, NULL);                              \
    }                                                                                        \
    static void *create_object(tarn_context *context, const void *params, tarn_error *error) \
    {                                                                                        \
        return tarn_##name##_create(context, params, error);                                 \
    }                                                                                        \
    static void destroy_object(void *object)                                                 \
    {                                                                                        \
        tarn_##name##_destroy(object);                                                       \
    }                                                                                        \
    static tarn_status set_object_params(void *object, const void *params)                   \
    {                                                                                        \
        return tarn_##name##_set_params(object, params);                                     \
    }

#define OBJECT_CALLS                                                                     \
    .precompile = precompile_object, .create = create_object, .destroy = destroy_object, \
    .set_params = set_object_params

/* Defines LIBRARY, for an effect that has fields. */
#define DEFINE_LIBRARY_CALLS(name)                                                              \
    DEFINE_OBJECT_CALLS(name)                                                                   \
    static tarn_shape object_shape(void *object, int field)                                     \
    {                                                                                           \
        return tarn_##name##_shape(object, (tarn_##name##_field)field);                         \
    }                                                                                           \
    static tarn_status read_object(void *object, int field, float *values, size_t count)        \
    {                                                                                           \
        return tarn_##name##_read(object, (tarn_##name##_field)field, values, count);           \
    }                                                                                           \
    static tarn_status write_object(void *object, int field, const float *values, size_t count) \
    {                                                                                           \
        return tarn_##name##_write(object, (tarn_##name##_field)field, values, count);          \
    }                                                                                           \
    static tarn_status interpolate_object(void *object, double fraction)                        \
    {                                                                                           \
        return tarn_##name##_interpolate(object, fraction);                                     \
    }                                                                                           \
    static size_t save_object(void *object, void *data, size_t capacity)                        \
    {                                                                                           \
        return tarn_##name##_save(object, data, capacity);                                      \
    }                                                                                           \
    static tarn_status restore_object(void *object, const void *data, size_t size)              \
    {                                                                                           \
        return tarn_##name##_restore(object, data, size);                                       \
    }                                                                                           \
    static const library_calls LIBRARY = {OBJECT_CALLS, FIELD_CALLS};

#define FIELD_CALLS                                                    \
    .shape = object_shape, .read = read_object, .write = write_object, \
    .interpolate = interpolate_object, .save = save_object, .restore = restore_object

#endif
