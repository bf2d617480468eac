/* A scene: what a scene file says, checked, with its defaults filled in and its pictures loaded. */
#ifndef TARN_SCENE_SCENE_H
#define TARN_SCENE_SCENE_H

#include "io/files.h"
#include "io/image.h"
#include "io/obj.h"
#include "scene/sections.h"

#define MAX_SCENE_FILE ((size_t)256 << 20)
#define MAX_SECTIONS 2000000

typedef struct section_text {
    char *text; /* NULL if it was not given */
    image picture;
    triangle_mesh mesh;
} section_text;

typedef struct section {
    section_type type;
    char *name; /* "" if it has none */
    void *parts[2];
    section_text texts[MAX_SECTION_TEXTS];
    const struct section *target; /* of a pose or a hold */
    /* Where the header and each key were given: a line of the file, -1 - N for --set number N, or
     * 0 for nowhere. */
    int place;
    int key_places[];
} section;

/* One line of a [key] section. */
typedef struct keyed_value {
    const section *frame;
    section_type target;
    char *target_name;
    const tarn_param *row;
    double numbers[4];
    int place;
} keyed_value;

typedef struct scene {
    char *path;
    const char *const *overrides; /* the caller's */
    section **sections;           /* in the file's order */
    int count, capacity;
    keyed_value *keyed; /* in tracks, one for each parameter, in order of time */
    int keyed_count;
    int obstacle_count, bottle_count;
    section *single[FIRST_NAMED_SECTION]; /* NULL if absent, which [scene] never is */
} scene;

/* `name` is a file or a shipped scene. `overrides` is a list of "section.key=value" that ends with
 * NULL, or NULL; it must outlive the scene. Free the scene even after a failure. */
bool scene_load(scene *it, const char *name, const char *const *overrides, problem *why);

/* Likewise, from a file's bytes. */
bool scene_parse(scene *it, const char *path, file_bytes *file, const char *const *overrides,
                 problem *why);

void scene_free(scene *it);

/* Adds a section with its defaults. */
section *scene_add(scene *it, section_type type, const char *name, problem *why);

/* Drops all but the first `count` sections. Those that go must be events, or the rain. */
void scene_truncate(scene *it, int count);

/* The first struct of a section that there is at most one of, or NULL. */
static inline void *scene_params(const scene *it, section_type type)
{
    return it->single[type] ? it->single[type]->parts[0] : NULL;
}

/* The section of that kind and name, in any letter case, or NULL. */
section *scene_find(const scene *it, section_type type, const char *name);

/* Whether `path`, which may be NULL, is the scene's file or one that it names. */
bool scene_reads(const scene *it, const char *path);

/* Where a key was given, or 0. */
int section_place(const section *it, const char *key);

/* Puts a place before the problem's text, and returns false. */
bool scene_blame(const scene *it, int place, problem *why);

static inline bool section_gives(const section *it, const char *key)
{
    return section_place(it, key) != 0;
}

/* Fails at the key, or at its section if the key was left out. */
#define REFUSE(owner, it, key, why, ...)        \
    (problem_set(why, EXIT_INPUT, __VA_ARGS__), \
     scene_blame(owner, section_gives(it, key) ? section_place(it, key) : (it)->place, why))

/* complete.c: checks how the sections fit together, and sets the defaults that follow from others.
 */
bool scene_complete(scene *it, problem *why);

/* Adds a [rain] section to a scene that is complete and has none. */
section *scene_add_rain(scene *it, problem *why);

/* complete_flat.c: its part for the fluid, the water, the ink and their obstacles. */
bool scene_complete_flat(const scene *it, problem *why);

/* complete_solid.c: and its part for the bottles, the tank and their poses. */
bool scene_complete_solid(const scene *it, problem *why);

/* Where a bottle, a collider or the tank is if it has no poses. */
placement section_placement(const section *it);

/* memory.c: with the keyframes at that time, or with none if it is negative. */
bool scene_check_memory(const scene *it, double seconds, problem *why);

/* save.c: whole or not at all. */
bool scene_save(const scene *it, const char *path, problem *why);

static inline bool scene_has_solids(const scene *it)
{
    return it->bottle_count > 0 || it->single[SECTION_SPH];
}

/* Whether there is anything for the rain to be in front of, and whether the picture has holes. */
bool scene_has_liquid(const scene *it);
bool scene_is_transparent(const scene *it);

/* The width and height of what the fluid and the water cover. */
void scene_domain(const scene *it, float size[2]);

/* The shipped scenes' names, sorted, as "a, b or c". */
void scene_list_shipped(char *text, size_t capacity);

#endif
