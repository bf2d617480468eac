// Ripples that spread over level liquid, from where it is churned and from the solids in it. Each
// function gives a slope along the tank's x and z.
#define MESHES 1
#include "common/constants.glsl"
#include "common/noise.glsl"
#include "sph/draw/traced/bulk.glsl"
#include "sph/solids/shapes.glsl"

const int RING_SIZES = 5;
const float MIN_RING_RADIUS = 9.0, RING_RATIO = 1.45; // its last radius, in spacings
const float RING_SLOPE = 0.26;
const float SOLID_REACH = 13.0, SOLID_SLOPE = 0.32; // spacings
const float MENISCUS_WIDTH = 0.7, MENISCUS_SLOPE = 1.2;

uniform float spacing, ripples, ripple_phase;

// Waves that the pixels cannot show are left out. `pixel` is its size in spacings.
float resolved(float wavenumber, float pixel)
{
    return 1.0 - smoothstep(1.0, 2.5, wavenumber * pixel);
}

// Each square of a grid starts a ring a whole number of times in a turn of the phase, if there is
// foam where it would start. Short capillary waves outrun long ones.
vec2 rings_of_size(vec3 place, int size, float pixel)
{
    float reach = MIN_RING_RADIUS * pow(RING_RATIO, float(size)),
          starts = float((RING_SIZES + 1 - size) / 2);
    vec2 at = place.xz / (spacing * reach), slope = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 square = ivec2(floor(at)) + ivec2(i % 3, i / 3) - 1;
        float time = starts * fract(ripple_phase / TAU + hash(square, size).x), age = fract(time);
        vec3 own = hash(square, RING_SIZES * (int(time) + 1) + size);
        vec2 centre = vec2(square) + own.xy, away = at - centre;
        float radius = length(away) + 1e-4, fraction = radius / (0.12 + 0.88 * age);
        if (fraction > 1.0)
            continue;
        centre *= spacing * reach;
        float foam = foam_and_agitation(voxel_of(vec3(centre.x, place.y, centre.y))).x;
        float turns =
            1.1 * sqrt(reach) * (0.4 + age) * fraction * (0.5 + 0.5 * fraction) - 2.0 * age;
        float wavenumber =
            TAU * 1.1 * (0.4 + age) * (0.5 + fraction) * fraction / (sqrt(reach) * radius);
        slope += away / radius * sin(TAU * turns) * resolved(wavenumber, pixel) *
                 smoothstep(0.0, 0.008, foam - 0.05 * own.z * own.z) *
                 smoothstep(0.15, 0.5, fraction) * (1.0 - fraction * fraction) *
                 smoothstep(0.0, 0.1, age) * sqrt(1.0 - age) * (1.0 - age * age);
    }
    return RING_SLOPE * slope;
}

// Liquid climbs each solid, and waves run out from the waterline.
vec2 slope_beside(int collider, vec3 place, float agitation, float pixel)
{
    Body body = body_of(collider);
    if (distance(place, body.position) > radius_of(collider) + SOLID_REACH * spacing)
        return vec2(0.0);
    vec4 surface = shape_distance(collider, unrotate(body.rotation, place - body.position));
    vec2 outward = rotate(body.rotation, surface.xyz).xz,
         wander = sin(0.11 * place.xz / spacing + ripple_phase);
    float gap = max(surface.w / spacing, 0.0), left = max(1.0 - gap / SOLID_REACH, 0.0);
    float waves = sin(gap * (1.5 + 0.07 * gap) + 1.5 * (wander.x + wander.y) - 9.0 * ripple_phase) *
                  resolved(1.5 + 0.14 * gap, pixel) * left * (is_free(collider) ? 1.0 : 0.4 * left);
    return outward * (SOLID_SLOPE * ripples * sqrt(agitation) * waves +
                      MENISCUS_SLOPE * exp(-gap / MENISCUS_WIDTH) * left);
}

vec2 ring_slope(vec3 place, float pixel)
{
    float agitation = foam_and_agitation(voxel_of(place)).y;
    vec2 slope = vec2(0.0);
    for (int size = 0; size < RING_SIZES && ripples > 0.0; size++)
        slope += ripples * rings_of_size(place, size, pixel);
    for (int collider = 0; collider < collider_count; collider++)
        slope += slope_beside(collider, place, agitation, pixel);
    return slope;
}
