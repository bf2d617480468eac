/* Rigid bodies on a water: boxes, spheres and meshes that float, roll, drift, run aground, bump
 * walls and each other, and make waves. Everything here is in the world's coordinates.
 *
 * A body with a density is moved by tarn_water_step: get it to see where to draw it. One with none
 * is moved by your own physics: set it before each step, and apply its load.
 *
 * Bodies feel the water through probes, so nothing waits for the GPU, and runs are repeatable. */
#ifndef TARN_WATER_BODIES_H
#define TARN_WATER_BODIES_H

#include <tarn/water.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_WATER_MAX_BODIES 256
#define TARN_WATER_MAX_MESHES 16
#define TARN_WATER_MAX_TRIANGLES 2000000
#define TARN_WATER_MAX_DRY_HULLS 16 /* the largest in view, of those that keep the water out */

typedef enum tarn_body_shape {
    TARN_BODY_BOX = 0,
    TARN_BODY_SPHERE = 1,
    TARN_BODY_MESH = 2
} tarn_body_shape;

/* Defaults, ranges and units are in tarn_body_table(), and in docs/parameters.md. */
typedef struct tarn_body {
    uint32_t struct_size;
    int32_t shape; /* a tarn_body_shape */
    float size[3]; /* of a box, about its origin */
    float radius;  /* of a sphere */
    int32_t mesh;  /* the slot of tarn_water_set_mesh */

    float density;           /* its mass over the whole hull's volume. 0: you move it */
    float center_of_mass[3]; /* from the hull's centroid, along its own axes */
    float drag[3];           /* coefficients along its own axes: a boat's is low along its keel */
    float damping;
    float friction, restitution;
    float wake;              /* how hard it pushes the water back; 1 is true to life */
    int32_t collides;        /* with other bodies */
    int32_t keeps_water_out; /* the surface is not drawn inside it */

    float transform[16];       /* from its own frame to the world; it may only turn and move */
    float velocity[3];         /* of its origin */
    float angular_velocity[3]; /* rad/s, about the world's axes */
} tarn_body;

/* tarn_body_defaults(), tarn_body_table() */
TARN_DECLARE_DEFAULTS(tarn_body, tarn_body)

/* What the water does to a body: buoyancy and drag. Its weight is not included. */
typedef struct tarn_body_load {
    float force[3];          /* N */
    float torque[3];         /* N m, about the body's origin */
    float displaced;         /* m³ */
    tarn_water_sample water; /* round it, averaged over its size */
} tarn_body_load;

/* Makes a hull from a model in metres, with y up: three floats a vertex, and three indices a
 * triangle. The arrays are not kept. The hull is all that has the model below it and on four sides,
 * so an open boat counts as decked, and winding does not matter. Bodies that use the slot take the
 * new shape. */
TARN_API tarn_status tarn_water_set_mesh(tarn_water *water, int slot, const float *positions,
                                         int vertex_count, const uint32_t *indices,
                                         int triangle_count);

/* Puts a body in a slot, from 0 to TARN_WATER_MAX_BODIES - 1, or changes the one that is there. */
TARN_API tarn_status tarn_water_set_body(tarn_water *water, int slot, const tarn_body *body);

/* As it was set, with its transform and velocities as they are now. */
TARN_API tarn_status tarn_water_get_body(const tarn_water *water, int slot, tarn_body *body);

/* Moves and turns it by its velocities, over `seconds`. To draw it where the water is drawn,
 * that is the fraction given to tarn_water_interpolate, less 1, times the step. */
TARN_API void tarn_body_extrapolate(tarn_body *body, double seconds);

/* Does nothing if there is none. */
TARN_API void tarn_water_remove_body(tarn_water *water, int slot);

/* Adds a force through its centre of mass, and a torque, for the next step. Either may be NULL. */
TARN_API tarn_status tarn_water_push_body(tarn_water *water, int slot, const float force[3],
                                          const float torque[3]);

/* The load on a body where it is now. Until its first probe comes back, which takes
 * TARN_WATER_PROBE_LATENCY + 1 steps, the water is taken to be at rest. */
TARN_API tarn_status tarn_water_get_load(const tarn_water *water, int slot, tarn_body_load *load);

#ifdef __cplusplus
}
#endif

#endif
