/* A stand-in for an engine's physics: one rigid body, which takes a force and a torque. */
#ifndef SDL_BOAT_H
#define SDL_BOAT_H

#include <cglm/cglm.h>

#include <stdint.h>

enum {
    BOAT_VERTICES = 10,
    BOAT_TRIANGLES = 13
};

/* An open skiff, about its centre of mass, with its bow toward x. */
extern const float BOAT_POSITIONS[BOAT_VERTICES][3];
extern const uint32_t BOAT_INDICES[BOAT_TRIANGLES][3];

typedef struct boat {
    vec3 position, velocity, spin;
    versor orientation;
} boat;

void boat_matrix(const boat *skiff, mat4 matrix);

/* Under its weight, that load, and its motor and rudder, which are each from -1 to 1. */
void boat_step(boat *skiff, const float force[3], const float torque[3], float motor, float rudder,
               float dt);

#endif
