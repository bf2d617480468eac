/* Bottles, as their files and the tests see them. */
#ifndef TARN_RUNTIME_EFFECTS_BOTTLE_BOTTLE_H
#define TARN_RUNTIME_EFFECTS_BOTTLE_BOTTLE_H

#include "io/npy.h"
#include "runtime/world.h"
#include "scene/mesh_keys.h"

#include <tarn/bottle_spill.h>

#define MAX_BOTTLES 1024

typedef struct bottle_section {
    struct section base;
    tarn_bottle_params params;
    placement place;
    mesh_frame frame;
    section_text mesh, mesh_object, foam_texture;
    float left, right; /* how far it reaches along x, from its origin */
} bottle_section;

typedef struct cork_params {
    uint32_t struct_size;
    int32_t open;
} cork_params;

typedef struct cork_section {
    event_section event;
    cork_params params;
    section_text target;
    int target_ordinal;
} cork_section;

extern const section_kind BOTTLE_SECTION, CORK_SECTION;

typedef enum cork_state {
    CORK_AS_GIVEN,
    CORK_IN,
    CORK_OUT
} cork_state;

/* A gesture of the tool that pours. */
typedef struct pouring_hand {
    struct grip grip;
    float degrees;
    float volume; /* that the bottle held a step ago */
} pouring_hand;

typedef struct bottles_state {
    pouring_hand hand;
    uint8_t corks[MAX_BOTTLES]; /* each a cork_state */
    tarn_spill *spill;          /* NULL until a bottle is open */

    /* The surface of water that lies on land, as it was when liquid first fell on this bed. */
    npy_array land;
    int64_t land_version;
} bottles_state;

static inline struct body *bottle_body(const struct effect *effect, int ordinal)
{
    return bodies_find(&effect->world->bodies, &BOTTLE_SECTION, ordinal);
}

static inline bool bottle_is_open(const struct effect *effect, const bottle_section *bottle)
{
    uint8_t cork = ((const bottles_state *)effect->state)->corks[bottle->base.ordinal];
    return cork == CORK_AS_GIVEN ? bottle->params.open : cork == CORK_OUT;
}

/* spill.c */
tarn_status bottles_start_spill(struct effect *effect);
tarn_status bottles_step_spill(struct effect *effect);
void bottles_archive_spill(struct effect *effect, archive *stream);
tarn_status bottles_interpolate_spill(struct effect *effect);
void bottles_draw_spill(struct effect *effect, frame_builder *builder);
tarn_bottle_inputs bottle_inputs_of(const render_background *behind);

/* pointer.c */
extern const effect_tool BOTTLE_TOOLS[];
bool bottle_grab(struct effect *effect, const struct gesture *gesture, struct grip *grip);
bool bottle_drag(struct effect *effect, struct gesture *gesture, problem *why);
bool bottle_autoplay(struct effect *effect, int turn, float seconds, problem *why);

/* sections.c. A cork is a cylinder about the bottle's axis; its radius is 0 if it has none.
 */
typedef struct cork_shape {
    float radius, low, high;
} cork_shape;

cork_shape bottle_cork(const bottle_section *bottle);

#endif
