/* What is drawn on the 2D domain, and stays until it is erased: walls and nozzles. */
#ifndef TARN_RUNTIME_EFFECTS_DRAWING_DRAWING_H
#define TARN_RUNTIME_EFFECTS_DRAWING_DRAWING_H

#include "runtime/world.h"

#include <tarn/fluid.h>

#define WALL_TEXELS 512 /* along the domain's longer side */
#define MAX_NOZZLES 32

typedef struct mark_params {
    uint32_t struct_size;
    float position[2], radius;
} mark_params;

/* [wall] or [erase]. */
typedef struct mark_section {
    event_section event;
    mark_params params;
} mark_section;

typedef struct nozzle_flow {
    uint32_t struct_size;
    float flow;
} nozzle_flow;

typedef struct nozzle_section {
    event_section event;
    tarn_splat params;
    nozzle_flow water;
} nozzle_section;

typedef struct nozzle {
    tarn_splat splat;
    float flow;
} nozzle;

typedef struct drawing_state {
    /* A signed distance in each channel but alpha: over a half in a wall. It has no pixels until
     * the first is drawn. */
    image walls;
    bool is_stale; /* the texture is behind it */
    gpu_field texture;
    int64_t version; /* of the texture */

    nozzle nozzles[MAX_NOZZLES]; /* the oldest first */
    int32_t nozzle_count;

    float next_color[3]; /* of the one that the pointer is aiming */
} drawing_state;

extern const section_kind WALL_SECTION, ERASE_SECTION, NOZZLE_SECTION;

bool has_free_obstacle_slot(const struct scene *scene);

/* pointer.c */
extern const effect_tool DRAWING_TOOLS[];

static inline const drawing_state *world_drawing(struct world *world)
{
    return world_effect(world, &WALL_SECTION)->state;
}

#endif
