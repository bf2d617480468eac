/* The state of the bodies, shared by the files that move them. */
#ifndef TARN_EFFECTS_WATER_BODIES_BODY_H
#define TARN_EFFECTS_WATER_BODIES_BODY_H

#include "effects/water/probes.h"
#include "geometry/rigid_body/contacts.h"

/* The ground near a body, as a square of nodes along the world's x and z. */
typedef struct ground_patch {
    vec3s centre;
    float reach; /* half its side; 0 if there is none */
    float heights[GROUND_SIDE * GROUND_SIDE], highest;
    bool has_walls;
    float wall_distances[GROUND_SIDE * GROUND_SIDE]; /* from obstacles; negative inside */
} ground_patch;

typedef struct water_body {
    tarn_body spec; /* as the host sees it */
    hull own;       /* of a box or a sphere */
    const hull *shape;
    vec3s center_of_mass; /* in its own frame */
    rigid_body rigid;
    spatial_vector host_force; /* by the host, in the coming step */

    uint32_t serial;
    bool has_sample;
    surface_sample sample; /* the latest, or the one that it fell asleep in */
    ground_patch ground;

    bool has_stepped, has_floated;
    float displaced;
    float eased_immersion[HULL_MAX_CELLS]
                         [2]; /* each cell's wet fraction, after one lag and after two */
    bool is_settling;         /* those are still changing */
    float calm_time;
} water_body;

#define WAKE_ROW 128 /* splats */
#define MAX_WAKE_SPLATS (WAKE_ROW * WAKE_ROW)

struct water_bodies {
    water_body *slots[TARN_WATER_MAX_BODIES];
    int end; /* past the last slot in use */
    uint32_t serials;

    hull *meshes[TARN_WATER_MAX_MESHES];
    gpu_pool pool;
    gpu_field profiles; /* of the meshes, one above another */

    contact_list contacts;
    float splats[MAX_WAKE_SPLATS][4];
};

#define EACH_BODY(bodies, body)                                  \
    for (int slot = 0; (bodies) && slot < (bodies)->end; slot++) \
        for (water_body * (body) = (bodies)->slots[slot]; (body); (body) = NULL)

#define SLEEP_TIME 0.5f /* seconds of calm */

static inline bool body_is_asleep(const water_body *body)
{
    return body->calm_time >= SLEEP_TIME;
}

/* Whether the library is moving it. */
static inline bool body_is_free(const water_body *body)
{
    return body->spec.density > 0 && !body_is_asleep(body);
}

/* From its own frame to the world. */
static inline pose body_frame(const water_body *body)
{
    const pose place = body->rigid.place;
    return (pose){pose_point(place, glms_vec3_negate(body->center_of_mass)), place.rotation};
}

static inline vec3s body_middle(const water_body *body)
{
    return pose_point(body_frame(body), body->shape->centre);
}

/* The most that any point of it moves in a second. */
static inline float body_speed(const water_body *body)
{
    return glms_vec3_norm(body->rigid.velocity.linear) +
           glms_vec3_norm(body->rigid.velocity.angular) *
               glms_vec3_distance(body_middle(body), body->rigid.place.position) +
           glms_vec3_norm(body->rigid.velocity.angular) * body->shape->radius;
}

/* It would take minutes to go its own radius at this. */
static inline float body_calm_speed(const water_body *body)
{
    return 5e-3f * body->shape->radius;
}

#endif
