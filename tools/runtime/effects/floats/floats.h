/* What floats on the water: [body], [ball] and [petals]. Each is a body of the library's, in the
 * slot that is its index here. */
#ifndef TARN_RUNTIME_EFFECTS_FLOATS_FLOATS_H
#define TARN_RUNTIME_EFFECTS_FLOATS_FLOATS_H

#include "runtime/effects/water/water.h"
#include "scene/mesh_keys.h"

#define MAX_PETALS 200
#define SINKING_DENSITY 1000.0f /* kg/m³, above which a body is drawn as stone */

typedef struct ball_params {
    uint32_t struct_size;
    float position[2], radius, velocity[2], color[3], density;
} ball_params;

typedef struct petal_params {
    uint32_t struct_size;
    int32_t count;
    float size, color[3];
} petal_params;

typedef enum body_shape {
    BODY_BOX,
    BODY_SPHERE,
    BODY_MESH,
    BODY_BOAT
} body_shape;

typedef struct body_params {
    uint32_t struct_size;
    int32_t shape; /* a body_shape */
    float size[3], radius, density;
    float position[2], height, rotation[3];
    float velocity[2], vertical_velocity;
    float center_of_mass[3], drag[3], friction, restitution, wake;
    float color[3];
} body_params;

/* Of a [grab], which has no speed, and of a [steer]. */
typedef struct goal_params {
    uint32_t struct_size;
    float position[2], speed;
} goal_params;

typedef struct ball_section {
    struct section base;
    ball_params params;
} ball_section;

typedef struct petal_section {
    struct section base;
    petal_params params;
} petal_section;

typedef struct body_section {
    event_section event;
    body_params params;
    mesh_frame frame;
    section_text mesh, mesh_object;
} body_section;

typedef struct goal_section {
    event_section event;
    goal_params params;
    section_text target;
} goal_section;

/* sections.c */
extern const section_kind BALL_SECTION, PETAL_SECTION, BODY_SECTION, GRAB_SECTION, STEER_SECTION;

/* Sets the keys that were not given, from its shape and its density. */
void body_set_defaults(body_section *body);

typedef struct floater {
    const section_kind *kind;
    char *name; /* of a [body]; else NULL */
    prop_shape shape;
    vec3s scale; /* of the prop */
    float reach; /* half its length */
    float color[3];
    const gpu_mesh *model;
    bool is_recyclable; /* it came after the start, and gives way to a newer one if there is no room
                         */
} floater;

/* A hull that bodies share. Its index is its slot. */
typedef struct float_hull {
    const body_section *first;
    gpu_mesh model; /* a boat has none */
    float reach;
} float_hull;

typedef struct float_state {
    floater items[TARN_WATER_MAX_BODIES]; /* the ball is first, if there is one */
    int count, next_replaced;
    float_hull hulls[TARN_WATER_MAX_MESHES];
    int hull_count;
} float_state;

/* floats.c: gives the library's body all but its motion, and returns how it is drawn. */
floater floats_shape_body(const float_state *floats, const body_section *section, tarn_body *body);

/* keys.c. The second changes how a petal is drawn, and returns whether it is. */
tarn_status floats_follow_keys(struct effect *effect);
bool floats_apply_petal_keys(const struct effect *effect, int slot, floater *shown);

/* hulls.c. The second returns the slot, or -1. */
bool floats_make_hulls(struct effect *effect, problem *why);
int floats_find_hull(const float_state *floats, const body_section *body);

/* motion.c: the events, and the stirring of the fluid by what moves through it. */
tarn_status floats_hold(struct effect *effect, const event_section *event);
tarn_status floats_steer(struct effect *effect, const event_section *event);
tarn_status floats_stir(struct effect *effect);

/* archive.c */
void floats_archive(struct effect *effect, archive *stream);

/* pointer.c */
extern const effect_tool FLOAT_TOOLS[];
bool floats_grab(struct effect *effect, const struct gesture *gesture, struct grip *grip);
bool floats_drag(struct effect *effect, struct gesture *gesture, problem *why);
bool floats_autoplay(struct effect *effect, int turn, float seconds, problem *why);

static inline tarn_body float_body(struct world *world, int slot)
{
    tarn_body body = tarn_body_defaults();
    tarn_water_get_body(world_water(world), slot, &body);
    return body;
}

static inline vec3s float_centre(const tarn_body *body)
{
    return vector_load(&body->transform[12]);
}

/* The first boat's slot, or -1. */
static inline int floats_find_boat(const float_state *floats)
{
    for (int i = 0; i < floats->count; i++) {
        if (floats->items[i].shape == PROP_BOAT)
            return i;
    }
    return -1;
}

#endif
