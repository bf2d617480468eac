/* A spout's jet: where it starts, and the eddies in it. All is in the tank's frame. */
#ifndef TARN_EFFECTS_SPH_JET_H
#define TARN_EFFECTS_SPH_JET_H

#include "effects/sph/state.h"

typedef struct spout_jet {
    vec3s mouth, velocity, sides[2];
    vec3s gravity;     /* that acts on it as it leaves */
    float strain_rate; /* 1/s: the axial strain rate that gravity gives it */
    float speed, radius, aeration;
    float eddy_size, eddy_speed;
    random_stream random; /* of its eddies, which depend only on how much has been poured */
} spout_jet;

/* Of one layer: the velocity that they add at its middle, and how that changes toward each side;
 * and its foam, which they gather into slugs. */
typedef struct jet_eddies {
    vec3s mean, shears[2];
    float foam;
} jet_eddies;

/* It has no gravity. */
spout_jet tarn_jet_of(const tarn_spout *spout, const tarn_sph_params *params, float speed);

void tarn_jet_set_gravity(spout_jet *jet, vec3s gravity);

/* `length` is of all the jet that has left the mouth. */
jet_eddies tarn_jet_eddies(const spout_jet *jet, double length);

/* Of a particle that is `across` from the jet's axis, along its sides. */
vec3s tarn_jet_velocity(const spout_jet *jet, const jet_eddies *eddies, vec2s across,
                        random_stream *random);

#endif
