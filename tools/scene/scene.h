/* A scene: what a scene file says, checked, with its defaults filled in and its files loaded. Once
 * it is loaded it never changes. What runs it works on a fork. */
#ifndef TARN_SCENE_SCENE_H
#define TARN_SCENE_SCENE_H

#include "io/image.h"
#include "io/mesh.h"
#include "scene/section.h"

#include <math.h>

#define MAX_SECTIONS 2000000
#define MAX_SECTION_KINDS 64

/* The kinds of section that a scene may have. */
typedef struct scene_schema {
    const section_kind *kinds[MAX_SECTION_KINDS];
    int count;
} scene_schema;

/* A picture or a mesh. It is loaded once, however many sections name it. */
typedef struct scene_file {
    char *path;     /* absolute, as it was when the scene was loaded */
    text_kind kind; /* TEXT_NAME for a file that a mesh refers to, which has only its path */
    image picture;
    triangle_mesh mesh;
    struct scene_file *next;
} scene_file;

/* One line of a [key] section: a parameter's value at a time. */
typedef struct keyframe {
    const struct section *frame;
    const section_kind *target;
    char *target_name;
    section_key key;
    double numbers[4];
    int place;
} keyframe;

struct scene {
    char *path;
    const char *const *overrides; /* the caller's */
    scene_schema schema;

    struct section **sections; /* in the file's order */
    int count, capacity;
    int *by_name; /* the places there of the first `indexed_count`, by kind and then by name */
    int indexed_count;
    struct {
        struct section *first, *last;
        bool is_keyed;
    } lists[MAX_SECTION_KINDS]; /* for each kind of the schema */

    keyframe *keyframes; /* in tracks, one for each parameter, in order of time */
    int keyframe_count, keyframe_capacity;
    scene_file *files;
    float domain[2]; /* the size of what 2D effects cover; zeros if there are none */

    const struct scene *origin; /* of a fork; else NULL */
};

/* Safe on a scene that is zeros, or that failed to load. */
void scene_free(struct scene *scene);

/* A scene with its own copy of each section that can change while it runs. It shares everything
 * else with `origin`, which must outlive it. Free it even after a failure. */
bool scene_fork(struct scene *fork, const struct scene *origin, problem *why);

/* Adds a section with its defaults. Returns its struct, or NULL. */
void *scene_add(struct scene *scene, const section_kind *kind, const char *name, problem *why);

/* Undoes the addition of the only section of its kind, which was the last to be added. */
void scene_remove_last(struct scene *scene);

/* Refuses a repeated name, and lets the sections so far be found by theirs in logarithmic time. */
bool scene_index_names(struct scene *scene, problem *why);

/* Notes that a section of the kind has keyframes, so that a fork copies them all. */
void scene_mark_keyed(struct scene *scene, const section_kind *kind);

/* The struct of the first section of a kind, or NULL. */
const void *scene_first(const struct scene *scene, const section_kind *kind);
void *scene_edit(struct scene *scene, const section_kind *kind);

/* Likewise by name, in any letter case. */
const void *scene_find(const struct scene *scene, const section_kind *kind, const char *name);
void *scene_edit_named(struct scene *scene, const section_kind *kind, const char *name);

int scene_count(const struct scene *scene, const section_kind *kind);

/* The first section of the first kind that is drawn in 3D, or NULL. */
const struct section *scene_first_3d(const struct scene *scene);

/* Whether the picture has holes. */
bool scene_is_transparent(const struct scene *scene);

/* Whether `path`, which may be NULL, is the scene's file or one that it names. */
bool scene_reads(const struct scene *scene, const char *path);

/* The kind of that name, in any letter case, or NULL. */
const section_kind *schema_find(const scene_schema *schema, const char *name);

/* The kinds for which `matches` holds, as "[a], [b] or [c]", or without the brackets. */
void schema_list(const scene_schema *schema, bool (*matches)(const section_kind *kind),
                 bool in_brackets, char *text, size_t capacity);

static inline float scene_shorter_side(const struct scene *scene)
{
    return fminf(scene->domain[0], scene->domain[1]);
}

/* What a picture key names, or NULL. */
static inline const image *text_picture(const section_text *text)
{
    return text->file ? &text->file->picture : NULL;
}

/* Puts a place before the problem's text, and returns false. */
bool scene_blame(const struct scene *scene, int place, problem *why);

/* Likewise with the place of a key, or of its section if the key was left out. */
bool scene_blame_key(const struct scene *scene, const struct section *section, const char *key,
                     problem *why);

/* A line on standard error, about what stands at a place. */
void scene_warn(const struct scene *scene, int place, const char *format, ...) PRINTF_LIKE(3, 4);

#define REFUSE(scene, section, key, why, ...) \
    (problem_set(why, EXIT_INPUT, __VA_ARGS__), scene_blame_key(scene, section, key, why), false)

#endif
