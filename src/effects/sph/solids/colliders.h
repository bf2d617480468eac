/* The colliders as a host sets them, and their copy on the GPU: see sph/solids/colliders.glsl. */
#ifndef TARN_EFFECTS_SPH_SOLIDS_COLLIDERS_H
#define TARN_EFFECTS_SPH_SOLIDS_COLLIDERS_H

#include "effects/sph/state.h"

/* Columns of a collider's state. */
enum {
    STATE_POSITION,
    STATE_ROTATION,
    STATE_VELOCITY,
    STATE_SPIN,
    STATE_IMPULSE,
    STATE_ANGULAR_IMPULSE
};

/* A failure is the pool's error. */
void tarn_colliders_create(tarn_sph *sph);
void tarn_colliders_destroy(sph_solids *solids);

/* Call after the parameters or the colliders change. It tunes the liquid for them. */
void tarn_colliders_update(tarn_sph *sph);

/* Puts the free bodies back where they were set. */
void tarn_colliders_restart(sph_solids *solids);

/* Compiles the passes for meshes or for loads, if they are not in use already. A failure is the
 * context's error, and changes nothing. */
tarn_status tarn_colliders_compile(tarn_sph *sph, bool for_meshes, bool for_loads);

/* Refuses storage in which loads cannot be measured. */
tarn_status tarn_colliders_check_storage(const tarn_sph *sph, const sph_storage *storage,
                                         const tarn_sph_params *params);

/* Puts them on the GPU as they are at the start of a step of that length. */
void tarn_colliders_place(tarn_sph *sph, float seconds);

/* The plane, in the tank's frame, beyond which what falls can meet nothing more. */
vec4s tarn_colliders_fall_limit(const tarn_sph *sph);

static inline bool collider_is_free(const tarn_collider *collider)
{
    return collider->density > 0;
}

static inline bool collider_is_measured(const tarn_collider *collider)
{
    return collider_is_free(collider) || collider->measure_load;
}

/* In its own frame. One that the host moves turns about its position. */
static inline vec3s collider_centre_of_mass(const sph_solids *solids, const tarn_collider *collider)
{
    return collider->shape == TARN_COLLIDER_MESH && collider_is_free(collider)
               ? solids->meshes[collider->mesh].centroid
               : GLMS_VEC3_ZERO;
}

#endif
