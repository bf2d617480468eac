/* A section of a scene file, and the description of a kind of section.
 *
 * Each kind has a struct of its own that starts with a `struct section`, and holds its values as
 * named members. The kind says which parameter table or text key fills which member. */
#ifndef TARN_SCENE_SECTION_H
#define TARN_SCENE_SECTION_H

#include "io/problem.h"

#define LATEST_TIME 1e9 /* seconds; as an `until`, it means never */
#define MAX_SECTION_TABLES 3
#define MAX_SECTION_TEXTS 4
#define MAX_SECTION_KEYS 96

struct scene;
struct scene_file;

struct section {
    const struct section_kind *kind;
    char *name;  /* "" if it has none */
    void *next;  /* the next section of its kind, or NULL */
    int ordinal; /* among those of its kind */
    int place;   /* a line of the file, -1 - N for --set number N, or 0 for nowhere */
    int first_keyframe, keyframe_count; /* its range of the scene's keyframes */
};

typedef enum text_kind {
    TEXT_PICTURE,
    TEXT_PANORAMA,
    TEXT_MESH,
    TEXT_MODEL, /* a mesh with its materials */
    TEXT_NAME   /* of something else; the others are paths */
} text_kind;

/* The value of a key that is not numbers. */
typedef struct section_text {
    char *text;                    /* NULL if it was not given */
    const struct scene_file *file; /* what a path names, once the scene is complete */
} section_text;

typedef struct text_key {
    const char *key;
    size_t offset;
    text_kind kind;
    const char *help;
} text_key;

/* The key has the name of its member. */
#define TEXT_KEY(type, member, kind, help)          \
    {                                               \
#member, offsetof(type, member), kind, help \
    }

typedef struct section_table {
    const tarn_param_table *(*get)(void);
    size_t offset;
} section_table;

#define SECTION_TABLE(type, member, table) \
    {                                      \
        table, offsetof(type, member)      \
    }

typedef enum event_timing {
    NOT_AN_EVENT,
    EVENT_BRIEF,  /* it acts for one step, unless it has an `until` */
    EVENT_LASTING /* it acts for ever, unless it has an `until` */
} event_timing;

/* A key whose default follows another key of the same section. */
typedef struct derived_key {
    const char *key, *source;
} derived_key;

typedef struct placement {
    uint32_t struct_size;
    float position[3], rotation[3]; /* degrees about x, then y, then z */
} placement;

/* Lists of keys are separated by blanks. Any list or function may be NULL. */
typedef struct section_kind {
    const char *name, *help;
    size_t size; /* of its struct */
    section_table tables[MAX_SECTION_TABLES];
    text_key texts[MAX_SECTION_TEXTS];
    const char *hidden_keys; /* in its tables, but not in scenes */

    bool is_named; /* a scene may have many, each with a name */
    int limit;     /* on how many; 0 for none */
    const struct section_kind *needs;
    const char *mistaken_for; /* the name of a kind that people write in its place */
    event_timing timing;      /* an event's struct starts with an event_section */
    bool is_drawing;          /* an event of the toy's tools, which a scene that it saves keeps */

    bool is_drawn; /* it can be a scene by itself */
    /* Set for what is drawn in 3D, which gives the scene a camera and is lit by its environment:
     * the default for camera.pitch. */
    float camera_pitch;
    bool (*is_opaque)(const struct scene *scene, const struct section *section);
    const char *excludes_stage_keys; /* those that mean nothing, since it fills the picture */

    /* Set for what poses and holds can move: where it is without them. */
    placement (*rest_placement)(const struct section *section);
    const char *target_name; /* what a pose calls it, if it is not named */
    bool stands;             /* on the floor, which lifts it as it turns */
    bool is_attached;        /* to another body, so that it is never a pose's default target */

    /* Keyframes may change any real number or colour of any kind, but for its times. */
    bool is_timeless;        /* or none, since it is not a thing in the scene */
    bool is_live;            /* they and the panel may change every key of its first table */
    const char *fixed_keys;  /* but not these, which are built into something at the start */
    const char *sizing_keys; /* and the panel leaves these, which set its shape or its cost */

    /* Checks it against the rest of the scene, and sets the defaults that follow from that. Kinds
     * are completed in the schema's order. */
    bool (*complete)(struct scene *scene, struct section *section, problem *why);

    /* Sets the defaults in `derived`, which ends with zeros. It runs before `complete`, and again
     * whenever a key changes. */
    void (*derive)(const struct scene *scene, struct section *section);
    const derived_key *derived;

    /* Checks a copy of the scene's section that has a keyframe's values. */
    bool (*check_keyed)(const struct scene *scene, const struct section *keyed, problem *why);

    /* Bytes of GPU memory, as the library gives them. */
    uint64_t (*memory)(const struct scene *scene, const struct section *section);
} section_kind;

static inline bool kind_is_3d(const section_kind *kind)
{
    return kind->camera_pitch > 0;
}

typedef struct section_key {
    const char *name;
    int index;             /* among the kind's keys */
    size_t offset;         /* of the struct that `row` describes, or of a section_text */
    const tarn_param *row; /* NULL for a text */
    const text_key *text;
} section_key;

/* Returns how many. */
int section_keys(const section_kind *kind, section_key keys[MAX_SECTION_KEYS]);

/* In any letter case. The problem suggests the nearest key. */
bool section_find_key(const section_kind *kind, const char *name, section_key *found, problem *why);

bool key_is_listed(const char *list, const char *key);

/* With its defaults. These return NULL if there is no memory. */
struct section *section_create(const section_kind *kind, const char *name);
void section_destroy(struct section *section);

/* A copy shares its name and texts with the original. Release it with free(). */
struct section *section_copy(const struct section *section);
void section_assign(struct section *target, const struct section *source);

/* The member at a key's offset. */
static inline const void *section_member(const struct section *section, size_t offset)
{
    return (const char *)section + offset;
}

static inline void *section_edit_member(struct section *section, size_t offset)
{
    return (char *)section + offset;
}

/* The struct of its first table. */
static inline const void *section_params(const struct section *section)
{
    return section_member(section, section->kind->tables[0].offset);
}

static inline bool key_is_in_first_table(const section_kind *kind, const section_key *key)
{
    return key->row && key->offset == kind->tables[0].offset;
}

/* Between two keys of one type. */
void section_copy_value(struct section *target, const section_key *to, const struct section *source,
                        const section_key *from);
bool section_values_match(const struct section *a, const section_key *a_key,
                          const struct section *b, const section_key *b_key);

/* Where a key was given, as in `place`. */
int section_key_place(const struct section *section, const char *key);
int section_place_at(const struct section *section, int index);
void section_set_place(struct section *section, int index, int place);

/* For a value that comes from no file. */
static inline void section_mark_given(struct section *section, int index)
{
    section_set_place(section, index, section->place > 0 ? section->place : 1);
}

/* Sets keys of its tables from at most `count` pairs of a key and its text, which may end sooner
 * with zeros. They then count as given. */
bool section_set_keys(struct section *section, const char *const pairs[][2], int count,
                      problem *why);

static inline bool section_gives(const struct section *section, const char *key)
{
    return section_key_place(section, key) != 0;
}

static inline void set_default(const struct section *section, const char *key, float *member,
                               float value)
{
    if (!section_gives(section, key))
        *member = value;
}

#endif
