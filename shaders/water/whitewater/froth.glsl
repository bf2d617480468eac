// What the kernels of froth share. Nothing is kept from one frame to the next: for each of its
// lives, a piece of froth tries the same random places in turn, and starts from the first that
// suits.
#include "common/noise.glsl"
#include "water/patch.glsl"

const int TRIES = 64;
const float GRAVITY = 9.81;

uniform float flights;     // since the start, modulo FLIGHTS
uniform float flight_time; // seconds
uniform float grain;       // metres: the width of a strand or a splash
uniform float density;     // the chance that a try in the best of places is taken

struct Life {
    ivec2 piece;
    int salt;
    float age; // from 0 to 1
};

// `span` is in flights, and divides FLIGHTS.
Life life_of(ivec2 piece, int span)
{
    float clock = flights / float(span) + hash(piece, 0).x;
    return Life(piece, int(clock) % (FLIGHTS / span) * (TRIES + 1) + 1, fract(clock));
}

// A point of the domain, and a number from 0 to 1 that its chance must exceed.
vec3 try_place(Life life, int attempt)
{
    return hash(life.piece, life.salt + 1 + attempt) * vec3(size, 1.0);
}

// It fades a piece whose place is about to stop suiting it.
float margin_of(float chance, vec3 tried)
{
    return smoothstep(0.0, 0.25, 1.0 - tried.z / max(chance, 1e-6));
}
