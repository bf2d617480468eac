/* The water's sections and state, as its own files, other effects and the tests see them. */
#ifndef TARN_RUNTIME_EFFECTS_WATER_WATER_H
#define TARN_RUNTIME_EFFECTS_WATER_WATER_H

#include "runtime/world.h"

#include <tarn/water_bodies.h>

typedef struct ground_params {
    uint32_t struct_size;
    int32_t terrain; /* a landscape_kind */
    float bed_range[2];
} ground_params;

typedef struct water_section {
    struct section base;
    tarn_water_params params;
    ground_params ground;
    section_text normal_map, bed;
} water_section;

typedef struct drop_section {
    event_section event;
    tarn_drop params;
} drop_section;

typedef struct spring_section {
    event_section event;
    tarn_spring params;
} spring_section;

typedef struct bed_params {
    uint32_t struct_size;
    float range[2];
} bed_params;

typedef struct bed_section {
    event_section event;
    bed_params params;
    section_text file;
} bed_section;

/* sections.c. A [dig] has a drop's struct. */
extern const section_kind WATER_SECTION, DROP_SECTION, SPRING_SECTION, DIG_SECTION, BED_SECTION;

/* Whether it is drawn with its bed, in place of a pool. */
bool scene_has_land(const struct scene *scene);

typedef struct water_state {
    bool is_on_land, is_dug;
    landscape land;
    bool needs_bed; /* the scene's, at the next reset */

    tarn_spring springs[TARN_WATER_MAX_SPRINGS]; /* of the coming step */
    int spring_count;

    /* The surface, or the bed where that is dry, for the pointer. */
    npy_array heights;
    int64_t heights_step;
} water_state;

/* bed.c */
bool water_reset_bed(struct effect *effect, problem *why);
tarn_status water_dig(struct effect *effect, const event_section *event);
tarn_status water_replace_bed(struct effect *effect, const event_section *event);
bool water_take_height_map(struct effect *effect, const char *path, bool *is_taken, problem *why);

/* pointer.c. The height is of the surface, or of the bed where that is dry. */
extern const effect_tool WATER_TOOLS[];
float water_height_at(struct effect *effect, const float point[2]);
bool water_pick(void *effect, const tarn_view *view, const float screen[2], float height,
                float position[2]);
bool water_brush(struct effect *effect, const struct gesture *gesture, problem *why);
bool water_autoplay(struct effect *effect, int turn, float seconds, problem *why);

/* In m³/s, of what the pointer pours; and how wide that is. */
float water_pouring_flow(const struct world *world, const brush_params *brush, float *radius);

static inline tarn_water *world_water(struct world *world)
{
    return world_object(world, &WATER_SECTION);
}

static inline bool water_has_bed_model(const water_section *water)
{
    return water->params.ripples && water->params.model != TARN_WATER_RIPPLES;
}

static inline void water_mark_bed_changed(struct effect *effect)
{
    effect->world->bed_version++;
}

/* Metres: about the size of what a hand throws or digs. It grows more slowly than the domain. */
static inline float water_hand_size(const struct world *world)
{
    return 0.022f * powf(scene_shorter_side(&world->live), 0.75f);
}

#endif
