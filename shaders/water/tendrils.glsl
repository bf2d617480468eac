// Dye that sinks as ink does: in thin sheets, which are faint where they face the eye and dark
// where they fold. Places are in the domain, with z down from the surface, and in units of
// dye_depth.
#include "common/color.glsl"
#include "lighting/lights.glsl"
#include "water/dye.glsl"
#include "water/medium.glsl"
#include "water/surface.glsl"

const int TENDRIL_STEPS = 14;
const float EDDIES = 5.0;      // radians of the largest, to a unit
const float EDDY_REACH = 0.15; // how far they take the dye sideways
// Each size of eddy is turned from the one before.
const mat3 NEXT_EDDIES = mat3(0.36, 0.8, 0.48, -0.8, 0.0, 0.6, 0.48, -0.6, 0.64);
const float SHEETS_PER_DOUBLING = 0.55; // of the amount
const float FAINT_DYE = 0.03;           // under this there are no more sheets
const float SHEET_WIDTH = 0.18;         // of the gap between two
const float GATHERED = 0.7;             // the fraction of the dye that is in them
const float TURBID = 0.3;               // of the usual scattering: a sheet is nearly clear

uniform float dye_depth, dye_tendrils;

// The flat dye, stirred by eddies of three sizes. It sinks further where they go down.
vec4 dye_in_volume(vec3 place, vec3 roll)
{
    vec3 angles = EDDIES * place + roll, eddy = vec3(0.0);
    float fraction = 1.0;
    for (int i = 0; i < 3; i++) {
        angles = NEXT_EDDIES * angles;
        vec3 wave = sin(angles.yzx);
        eddy += fraction * wave;
        angles = 2.1 * angles + 1.6 * wave;
        fraction *= 0.5;
    }
    float level = 3.2 * place.z - 1.2 + 0.55 * eddy.z;
    return 2.0 * exp2(-2.0 * level * level) *
           dye_at((place.xy + EDDY_REACH * (0.3 + place.z) * eddy.xy) * dye_depth);
}

// The sheets lie on the dye's contours. This is how many have been crossed, from no dye at all.
float sheets_under(float contour)
{
    return floor(contour) + smoothstep(0.5 - SHEET_WIDTH, 0.5 + SHEET_WIDTH, fract(contour));
}

// Between two contours. It is 1 over many sheets, and large along one.
float mean_density(float from, float to)
{
    float middle = 0.5 * (from + to), reach = 0.5 * abs(to - from) + 0.01;
    return (sheets_under(middle + reach) - sheets_under(middle - reach)) / (2.0 * reach);
}

// `way` is how far the ray goes sideways in sinking by 1, and `bottom` is the floor's depth.
vec3 through_tendrils(vec3 behind, vec2 point, vec2 way, float bottom, vec3 irradiance)
{
    // The eddies drift round a circle, so that they do not jump when the bumps' scroll wraps.
    vec2 turn = 6.2831853 * bump_frame[0].xy;
    vec3 roll = EDDIES * vec3(followed / dye_depth, 0.0) + vec3(sin(turn), cos(turn.x));
    vec3 start = vec3(point / dye_depth, 0.0), ray = vec3(way, 1.0);
    float stride = min(1.0, bottom / dye_depth) / float(TENDRIL_STEPS), last_contour = 0.0;
    vec4 last = vec4(0.0), hit = vec4(0.0);
    for (int i = 0; i <= TENDRIL_STEPS; i++) {
        vec4 dye = dye_in_volume(start + stride * float(i) * ray, roll);
        float contour = SHEETS_PER_DOUBLING * log2(dye.a + FAINT_DYE);
        if (i > 0)
            hit += 0.5 * stride * (last + dye) *
                   mix(1.0, mean_density(last_contour, contour), GATHERED * dye_tendrils);
        last = dye;
        last_contour = contour;
    }
    vec3 extinction = dye_absorption(hit) + TURBID * DYE_SCATTERING * hit.a + 1e-6;
    vec3 light = through_water(irradiance + luminance(behind), 0.5 * dye_depth, irradiance);
    return mix(light * TURBID * DYE_SCATTERING * hit.rgb / extinction, behind, exp(-extinction));
}
