// What is on the outside of the glass: the marks of age, and condensation.
#include "common/constants.glsl"
#include "common/noise.glsl"

const vec3 DEW_CELLS = vec3(0.0085, 0.0037, 0.0017); // metres; each may hold one drop
const float DEW_SLOPE = 0.75;                        // at a drop's edge
const float WAVE_LENGTH = 0.03, WAVE_SLOPE = 0.024;  // of blown glass
const float SMUDGE_SIZE = 0.012, SPECK_CELL = 0.0016;

uniform float wear, condensation;

struct Patina {
    vec3 tilt;  // of the normal
    float haze; // the fraction of the light that it scatters
    float rim;  // 1 on the dark edge of a drop
};

// The hash of the cell that `place` is in, and the way to `place` from a point near its middle.
vec3 offset_from_seed(vec3 place, int salt, out vec3 own)
{
    ivec3 cell = ivec3(floor(place));
    own = hash(cell.xz + 512 * cell.y, salt);
    return fract(place) - 0.5 - 0.3 * (own - 0.5);
}

// Smooth, irregular, and from -1 to 1.
vec3 waviness(vec3 angles)
{
    return sin(angles.yzx + 1.4 * sin(0.63 * angles.zxy + 1.0) + 0.9 * sin(1.7 * angles));
}

// Dust settles on what faces up, and hands leave smudges.
void add_wear(inout Patina patina, vec3 point, vec3 normal, float pixel)
{
    vec3 waves = waviness(TAU / WAVE_LENGTH * point * vec3(0.45, 1.0, 0.45));
    patina.tilt += wear * WAVE_SLOPE * waves;
    vec3 smudges = waviness(point / SMUDGE_SIZE + 0.25 * waviness(9.0 * point / SMUDGE_SIZE)), own;
    float grime = smoothstep(0.0, 0.8, smudges.x * smudges.y) + 1.5 * max(normal.y, 0.0);
    float away = SPECK_CELL * length(offset_from_seed(point / SPECK_CELL, 7, own)),
          speck = step(fourth_random(own), 0.015 + 0.07 * grime) *
                  (1.0 - smoothstep(0.0, 0.3 * SPECK_CELL, away)) *
                  min(0.3 * SPECK_CELL / pixel, 1.0);
    patina.haze += wear * (0.011 * grime * (0.6 + 0.8 * own.y) + 0.4 * speck);
}

// A mist, and drops of three sizes that have cleared it. `cold` is 1 where the liquid is behind.
void add_dew(inout Patina patina, vec3 point, vec3 normal, float cold, float pixel)
{
    vec3 patches = waviness(point * vec3(130.0, 45.0, 130.0));
    float amount = condensation * cold * (0.8 + 0.3 * patches.x), mist = 0.1 * amount;
    for (int i = 0; i < 3; i++) {
        vec3 own, offset = offset_from_seed(point / DEW_CELLS[i] * vec3(1.0, 0.85, 1.0) +
                                                0.22 * waviness(1.3 * point / DEW_CELLS[i]),
                                            8 + i, own);
        float depth = dot(offset, normal), soft = pixel / DEW_CELLS[i];
        float radius = sqrt(max(0.125 - 0.6 * depth * depth, 0.0)) * (0.55 + 0.45 * own.y) *
                       step(fourth_random(own), amount * (0.55 + 0.3 * float(i)));
        vec3 outward = (offset - depth * normal) / max(radius, 1e-4);
        float inside = clamp((1.0 - length(outward)) * radius / soft, 0.0, 1.0);
        if (inside > 0.0) {
            patina.tilt += inside * DEW_SLOPE * outward;
            patina.rim = inside * smoothstep(0.35, 0.9, length(outward)) * (0.6 + 0.5 * outward.y);
            mist *= 1.0 + inside * (3.0 * smoothstep(0.1, 0.8, -outward.y) - 0.9);
            break;
        }
    }
    patina.haze += mist;
}

Patina patina_at(vec3 point, vec3 normal, float cold, float pixel)
{
    Patina patina = Patina(vec3(0.0), 0.0, 0.0);
    if (wear > 0.0)
        add_wear(patina, point, normal, pixel);
    if (condensation * cold > 0.0)
        add_dew(patina, point, normal, cold, pixel);
    patina.tilt -= normal * dot(patina.tilt, normal);
    return patina;
}
