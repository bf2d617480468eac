/* Contacts between rigid bodies, solved by sequential impulses (Catto 2005). Contacts are
 * speculative: one is made while there is still a gap, and lets only that gap close, so nothing
 * tunnels. */
#ifndef TARN_GEOMETRY_RIGID_BODY_CONTACTS_H
#define TARN_GEOMETRY_RIGID_BODY_CONTACTS_H

#include "geometry/rigid_body/hull.h"
#include "geometry/rigid_body/rigid_body.h"

#define MAX_CONTACTS 2048 /* any more are left out */

typedef struct contact_point {
    vec3s position, normal; /* in the world; the normal points toward the first body */
    float gap;              /* negative for an overlap */
} contact_point;

/* The contact points of two shapes: the nearest in each octant of the first. Start with zeros
 * and `reach`. */
typedef struct manifold {
    float reach; /* the widest gap that counts */
    contact_point points[8];
    float scores[8];
    unsigned octants;
} manifold;

/* A hull in the world. */
typedef struct placed_hull {
    const hull *shape;
    pose frame;
} placed_hull;

/* The signed distance of a point in the world from a shape, and the outward normal. */
typedef float (*distance_function)(const void *geometry, vec3s point, vec3s *normal);

/* Adds where a hull touches a shape that is given by its distance function. */
void tarn_manifold_find(manifold *found, const placed_hull *first, distance_function distance,
                        const void *geometry);

/* Adds where a hull's faces touch a sphere that is too small for its points to find. */
void tarn_manifold_find_sphere(manifold *found, const placed_hull *first, vec3s centre,
                               float radius);

/* A distance_function for a placed_hull. */
float tarn_placed_hull_distance(const void *geometry, vec3s point, vec3s *normal);

typedef struct contact {
    rigid_body *bodies[2];
    spatial_vector rows[3][2],
        responses[3][2]; /* along the normal and two tangents, on each body */
    float mass[3], impulse[3];
    float target_speed, bias_speed, bias_impulse; /* along the normal */
    float friction;
} contact;

typedef struct contact_list {
    contact items[MAX_CONTACTS];
    int count;
} contact_list;

typedef struct contact_material {
    float friction, restitution;
    float slop; /* the overlap that is left alone */
} contact_material;

/* The bodies' inverse inertias must be set, and they must last until the list is solved. */
void tarn_contacts_add(contact_list *list, const manifold *found, rigid_body *first,
                       rigid_body *second, contact_material material, float dt);

/* Changes the bodies' velocities and pseudo-velocities, and empties the list. */
void tarn_contacts_solve(contact_list *list);

#endif
