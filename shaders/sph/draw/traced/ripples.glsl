// Waves that are too short for the particles, on any part of the level set, in the eye's frame.
#include "sph/draw/normals.glsl"
#include "sph/draw/traced/bulk.glsl"
#include "sph/draw/traced/level_set.glsl"

const vec3 FINER_RIPPLES = vec3(3.4, 0.7, 3.4);
const float FROTH_SCALE = 4.0, FROTH_SLOPE = 1.4;
const float CRESTS = 70.0; // radians of phase, from no liquid to its full density
const float CREST_SLOPE = 0.2;

// Capillary waves run beside rims, crests and necks. So do the contours of the blurred density,
// which is therefore their phase. `pixel` is its size in spacings.
vec3 capillary_slope(vec3 voxel, float density, vec3 normal, float pixel)
{
    vec3 first = normalize(cross(normal, vec3(0.71, 0.02, 0.7)) + 1e-6),
         second = cross(normal, first), gradient = vec3(0.0);
    for (int i = 0; i < 3; i++) {
        vec3 offset = cos(2.0944 * float(i)) * first + sin(2.0944 * float(i)) * second;
        gradient += offset * bulk_at(voxel + 2.0 * offset).x / 3.0;
    }
    float wavenumber = CRESTS * length(gradient) * spacing / voxel_size;
    return CREST_SLOPE * normalize(gradient + 1e-9) * smoothstep(0.6, 3.0, wavenumber) *
           (1.0 - smoothstep(1.0, 2.5, wavenumber * pixel)) *
           sin(CRESTS * density + 7.0 * ripple_phase);
}

// Long ripples are on what is level. Fine ones are everywhere, and a fall draws them into streaks.
// Foam roughens it.
vec3 with_ripples(vec3 normal, vec3 point)
{
    if (ripples == 0.0)
        return normal;
    vec3 position = (to_world * vec4(point, 1.0)).xyz, voxel = voxel_at(point),
         sums = bulk_at(voxel);
    float foam = sums.y / max(sums.x, 0.01), agitation = sums.z / max(sums.x, 0.01);
    float level = pow(abs((mat3(to_world) * normal).y), 4.0),
          pixel = 1.0 / (pixels_per_metre(-point.z) * spacing);
    vec3 slope = 0.6 * level * ripple_slope(position) +
                 (0.7 - 0.55 * level) * ripple_slope(FINER_RIPPLES * position);
    if (foam > 0.1)
        slope += FROTH_SLOPE * (foam - 0.1) * ripple_slope(FROTH_SCALE * position.zxy);
    slope = mat3(to_eye) * slope +
            (1.0 - 0.85 * level) *
                capillary_slope(voxel, sums.x, mat3(eye_to_tank) * normal, pixel) *
                mat3(eye_to_tank);
    // A sheet shivers even at the top of its flight.
    return normalize(
        normal + ripples * sqrt(max(agitation, min(1.0 - 3.0 * sums.x, 20.0 * agitation))) * slope);
}
