/* The particle liquid, as its own files and the tests see it. */
#ifndef TARN_RUNTIME_EFFECTS_SPH_SPH_H
#define TARN_RUNTIME_EFFECTS_SPH_SPH_H

#include "renderer/meshes/finishes.h"
#include "runtime/models.h"
#include "scene/environment.h"
#include "scene/mesh_keys.h"

#include <tarn/sph.h>

typedef struct sph_section {
    struct section base;
    tarn_sph_params params;
} sph_section;

/* The finishes come first. */
typedef enum collider_material {
    MATERIAL_OWN = FINISH_COUNT,
    MATERIAL_NONE
} collider_material;

typedef struct collider_look {
    uint32_t struct_size;
    int32_t material; /* a collider_material */
    float color[3];
} collider_look;

typedef struct collider_section {
    struct section base;
    tarn_collider params;
    collider_look look;
    mesh_frame frame;
    section_text mesh, mesh_object, height_map;
} collider_section;

typedef struct block_section {
    event_section event;
    tarn_block params;
} block_section;

typedef struct spout_section {
    event_section event;
    tarn_spout params;
} spout_section;

typedef struct drain_section {
    event_section event;
    tarn_drain params;
} drain_section;

typedef struct push_section {
    event_section event;
    tarn_push params;
} push_section;

extern const section_kind SPH_SECTION, COLLIDER_SECTION, BLOCK_SECTION, SPOUT_SECTION,
    DRAIN_SECTION, PUSH_SECTION;

/* Sets the spacing at which the scene's blocks have about that many particles. */
void sph_set_resolution(struct scene *live, double particles);

typedef struct sph_state {
    struct body *tank;
    tarn_collider colliders[TARN_SPH_MAX_COLLIDERS]; /* as they were last set */
    cached_model models[TARN_SPH_MAX_COLLIDERS];
    int mesh_slots[TARN_SPH_MAX_COLLIDERS];
    int collider_count;
    finish_maps finishes;
} sph_state;

static inline const tarn_sph_params *sph_params_of(const struct effect *effect)
{
    return &((const sph_section *)effect->section)->params;
}

/* Whether it is lit by more than a plain sky. */
static inline bool sph_has_environment(const struct effect *effect)
{
    const environment_section *environment =
        scene_first(&effect->world->live, &ENVIRONMENT_SECTION);
    return environment->params.sky != SKY_PLAIN || environment->file.file;
}

/* colliders.c. `extent` is grown to hold those that are not free, in the tank's frame. */
bool colliders_start(struct effect *effect, aabb *extent, problem *why);
tarn_status colliders_follow_bodies(struct effect *effect);
void colliders_archive(struct effect *effect, archive *stream);
void colliders_draw(const struct effect *effect, frame_builder *builder);
void colliders_add_stats(const struct effect *effect, struct stats_line *line);

/* pointer.c */
bool sph_grab(struct effect *effect, const struct gesture *gesture, struct grip *grip);
bool sph_drag(struct effect *effect, struct gesture *gesture, problem *why);
bool sph_autoplay(struct effect *effect, int turn, float seconds, problem *why);

#endif
