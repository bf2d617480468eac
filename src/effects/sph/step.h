/* The passes over the particles. */
#ifndef TARN_EFFECTS_SPH_STEP_H
#define TARN_EFFECTS_SPH_STEP_H

#include "effects/sph/state.h"

/* Particles that were put in the arrays since the last sort. */
typedef struct sph_additions {
    bool replace_all; /* `bound` of them are in the place of the old */
    int count;        /* or this many are in the normals' array, with what follows */
    float clearance;  /* spacings from the liquid that is there */
    uint32_t first_id;
    vec3s velocity, color;
    bool has_motions; /* each has a second entry: a velocity in place of that one, and its foam */
} sph_additions;

/* Sorts the particles, transformed by `shift`, and recomputes their density and anisotropy. */
void tarn_sph_rebuild_grid(tarn_sph *sph, mat4s shift, const sph_additions *additions);

/* Runs the substeps of a step, in which the tank moves to its goal. */
void tarn_sph_advance(tarn_sph *sph, double seconds);

/* Call when the sound speed has risen. The same compression would give more pressure, and the
 * liquid would jump, so this raises each particle's rest density to keep its pressure as it was. */
void tarn_sph_keep_pressure(tarn_sph *sph, float old_sound_speed);

/* For particles that are sorted already. It changes all but their positions. */
void tarn_sph_list_neighbors(tarn_sph *sph);

#endif
