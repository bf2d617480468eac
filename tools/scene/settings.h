/* The sections that belong to no effect: the run, the camera, the stage, and a test's limits. */
#ifndef TARN_SCENE_SETTINGS_H
#define TARN_SCENE_SETTINGS_H

#include "renderer/settings.h"
#include "scene/scene.h"

#define MAX_PICTURE_SIDE 8192
#define MAX_CHECKPOINTS 256
#define MAX_CHECKPOINT_NAME 60

/* Of each tarn_backend. It ends with NULL. */
extern const char *const BACKEND_NAMES[];

typedef struct scene_settings {
    uint32_t struct_size;
    int32_t seed;
    double duration, step, clock;
    int32_t backend;
    int32_t size[2];
    int32_t memory_limit_mb;
    int32_t adaptive;
} scene_settings;

/* How far two pictures may differ, in 8-bit levels. */
typedef struct picture_limits {
    uint32_t struct_size;
    double tolerance; /* for each channel of a pixel */
    double share;     /* of the pixels, that may pass the tolerance */
    double mean;
    bool exact; /* colour counts in full even where alpha hides it */
} picture_limits;

const tarn_param_table *picture_limits_table(void);

typedef struct settings_section {
    struct section base;
    scene_settings params;
} settings_section;

typedef struct camera_section {
    struct section base;
    camera_params params;
} camera_section;

typedef struct stage_section {
    struct section base;
    stage_params params;
    section_text tiles, background;
} stage_section;

typedef struct test_section {
    struct section base;
    picture_limits params;
} test_section;

typedef struct checkpoint_params {
    uint32_t struct_size;
    double at;
} checkpoint_params;

typedef struct checkpoint_section {
    struct section base;
    checkpoint_params params;
    picture_limits limits; /* those that it does not give are the [test] section's */
} checkpoint_section;

extern const section_kind SETTINGS_SECTION, CAMERA_SECTION, STAGE_SECTION, TEST_SECTION,
    CHECKPOINT_SECTION;

/* Every complete scene has them. */
static inline const scene_settings *settings_of(const struct scene *scene)
{
    return section_params(scene_first(scene, &SETTINGS_SECTION));
}

/* Whether it has no set, but a picture or nothing. */
static inline bool stage_is_bare(const stage_section *stage)
{
    return stage && (stage->params.transparent || stage->background.text);
}

/* A section's `seed` is the scene's, unless it gives one. */
void inherit_seed(const struct scene *scene, const struct section *section, int32_t *seed);

/* Refuses a section that means nothing unless something is drawn in 3D. */
bool require_3d(struct scene *scene, struct section *section, problem *why);

#endif
