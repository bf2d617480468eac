// Dye that sinks as ink does: billows where it is dense, in a haze of sheets where it is thin.
#include "common/color.glsl"
#include "lighting/lights.glsl"
#include "water/billows.glsl"
#include "water/medium.glsl"

const int CLOUD_STEPS = 10;
const float CLOUD_BOTTOM = 0.8;    // of dye_depth
const float BILLOW_DENSITY = 24.0; // optical depths in that depth, well inside
const float HAZE_DYE = 0.4;        // the most that stays out of the billows
const float SKIN = 0.12;           // how far inside a billow its light is taken
const float FLOOR_LIGHT = 0.7;     // the share of what the floor sends up that dye scatters on

uniform float dye_tendrils;

// Thin dye rolls up into sheets, which are dark where they are seen edge on. Here they follow its
// contours, which the puffs disturb.
float haze_amount(Cloud cloud)
{
    float amount = cloud.dye.a,
          fold = 0.5 + 0.5 * sin(3.0 * log2(amount + 0.06) + 5.0 * cloud.crease);
    return amount * mix(1.0, (0.3 + 2.6 * fold * fold) / (1.0 + amount / HAZE_DYE), dye_tendrils);
}

// The mean of the positive part of a line between two values.
float mean_inside(float from, float to)
{
    float high = max(max(from, to), 0.0), low = max(min(from, to), 0.0);
    return min(from, to) >= 0.0 ? 0.5 * (high + low) : 0.5 * high * high / (abs(to - from) + 1e-6);
}

// The share of the light on the water that a billow sends back from `place`, if it is white.
float billow_light(vec3 place, vec3 to_sun)
{
    Cloud cloud = cloud_at(place, to_sun, 3);
    float shadow = smoothstep(-0.2, 0.35, cloud_at(place + 0.16 * to_sun, to_sun, 1).inside);
    float open = exp(-1.3 * cloud.crease * cloud.crease - 1.2 * place.z);
    return open * (0.1 + 1.15 * smoothstep(-0.45, 0.8, cloud.facing) * (1.0 - 0.9 * shadow));
}

// `way` is how far the ray goes sideways in sinking by 1, and `bottom` is the floor's depth.
vec3 through_tendrils(vec3 behind, vec2 point, vec2 way, float bottom, vec3 irradiance)
{
    vec3 to_sun = normalize(vec3(to_domain(sun_direction), -sun_direction.y - 0.2));
    vec3 start = vec3(point / dye_depth, 0.0), ray = vec3(way, 1.0);
    float stride = min(CLOUD_BOTTOM, bottom / dye_depth) / float(CLOUD_STEPS);
    float before = -1.0, deepest = -1.0, entry = 0.0;
    vec4 met = vec4(0.0), seen = vec4(0.0); // all the dye along the ray, and what is not hidden
    for (int i = 0; i < CLOUD_STEPS && met.a < 5.0; i++) {
        float depth = stride * (float(i) + 0.5);
        Cloud cloud = cloud_at(start + depth * ray, to_sun, 2);
        // Where it first gets under the skin; or if it only grazes, where it gets nearest to that.
        if (deepest < SKIN && cloud.inside > deepest)
            entry = depth - stride * clamp((cloud.inside - SKIN) / max(cloud.inside - before, 1e-6),
                                           0.0, 1.0);
        float amount = stride * (dye_tendrils * BILLOW_DENSITY * mean_inside(before, cloud.inside) +
                                 6.0 * haze_amount(cloud));
        vec4 sheet = cloud.dye * (amount / max(cloud.dye.a, 1e-6));
        seen += sheet / (1.0 + 4.0 * met.a * met.a);
        met += sheet;
        deepest = max(deepest, cloud.inside);
        before = cloud.inside;
    }
    float light =
        mix(0.22, billow_light(start + entry * ray, to_sun), smoothstep(-0.3, SKIN, deepest));
    vec3 albedo = mix(seen.rgb / max(seen.a, 1e-6), vec3(1.0), 0.03);
    vec3 own = through_water((irradiance * light + FLOOR_LIGHT * luminance(behind)) * albedo,
                             entry * dye_depth * (1.0 + length(ray)), irradiance);
    return own * (1.0 - exp(-met.a)) +
           behind * exp(-0.4 * dye_absorption(met) - DYE_SCATTERING * met.a);
}
